"""Channels and statistics of inertial windows, which have the shape (windows, rows, channels)."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy import fft
from scipy.spatial.transform import Rotation

_QUANTILES = np.array([0, 0.05, 0.25, 0.5, 0.75, 0.95, 1])
_BANDS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 29, 36, 48]
_LAGS = (0, 2, 5, 10)
_CHUNK = 2048


def orientation_free(windows: np.ndarray, vectors: Sequence[Sequence[int]]) -> np.ndarray:
    """Channels that stay the same however the phone is turned: lengths, and products between sensors.

    Each window's mean of the first sensor stands in for a missing second, which for an accelerometer is gravity.
    """
    sensors = [windows[:, :, list(axes)] for axes in vectors[:3]]
    if len(sensors) in (1, 2):
        sensors.append(np.broadcast_to(sensors[0].mean(axis=1, keepdims=True), sensors[0].shape))

    def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1] + a[..., 2] * b[..., 2]

    def root(product: np.ndarray) -> np.ndarray:
        return np.sign(product) * np.sqrt(np.abs(product))

    changes = [np.gradient(sensor, axis=1) for sensor in sensors[: len(vectors)]]
    found = [np.sqrt(dot(vector, vector)) for vector in (*sensors, *changes)]
    found += [root(dot(a, b)) for a, b in combinations(sensors, 2)]
    if len(sensors) == 3:
        found.append(root(dot(np.cross(sensors[0], sensors[1]), sensors[2])))
    return np.stack(found, axis=2) if found else windows[:, :, :0]


def statistics(windows: np.ndarray) -> np.ndarray:
    """Each channel's quantiles, moments and spectrum, and the correlations between channels at a few lags."""
    return np.vstack([_statistics(windows[start : start + _CHUNK]) for start in range(0, len(windows), _CHUNK)])


def _statistics(windows: np.ndarray) -> np.ndarray:
    signals = np.ascontiguousarray(windows.transpose(0, 2, 1), dtype=np.float32)
    count, channels, rows = signals.shape
    mean, spread = signals.mean(axis=2, keepdims=True), signals.std(axis=2, keepdims=True) + 1e-6
    standard = (signals - mean) / spread
    squared = standard * standard
    power = np.abs(fft.rfft(standard * np.hanning(rows).astype(np.float32))) ** 2
    bands = np.add.reduceat(power, [band for band in _BANDS if band < power.shape[2]], axis=2)
    parts = [
        np.sort(signals)[:, :, np.rint(_QUANTILES * (rows - 1)).astype(int)],
        mean,
        np.log(spread),
        (squared * standard).mean(axis=2),
        np.log1p((squared * squared).mean(axis=2)),
        np.log1p(bands),
    ]
    for lag in (lag for lag in _LAGS if lag < rows):
        products = standard[:, :, lag:] @ standard[:, :, : rows - lag].transpose(0, 2, 1) / rows
        parts.append(products if lag else products[:, *np.triu_indices(channels, 1)])
    return np.hstack([part.reshape(count, -1) for part in parts])


def turn(windows: np.ndarray, vectors: Sequence[Sequence[int]], degrees: float, rng: np.random.Generator) -> np.ndarray:
    """Each window as if the phone had sat at another angle, typically `degrees` away."""
    angles = rng.normal(0, np.radians(degrees) / np.sqrt(3), (len(windows), 3))
    rotations = Rotation.from_rotvec(angles).as_matrix().astype(np.float32)
    turned = windows.copy()
    for axes in vectors:
        turned[:, :, list(axes)] = windows[:, :, list(axes)] @ rotations
    return turned


def body_frame(windows: np.ndarray, vectors: Sequence[Sequence[int]]) -> np.ndarray:
    """The sensors along axes that each window finds for itself: up, the axis of the leg's swing, and the third.

    The first sensor gives gravity, and the second (if any) the swing. A leg swings forward faster than back,
    which settles the swing's sign.
    """
    sensors = [windows[:, :, list(axes)] for axes in vectors]
    up = sensors[0].mean(axis=1)
    up /= np.linalg.norm(up, axis=1, keepdims=True) + 1e-9
    moving = sensors[min(1, len(sensors) - 1)]
    level = moving - (moving @ up[:, :, None]) * up[:, None]
    swing = np.linalg.eigh(level.transpose(0, 2, 1) @ level)[1][:, :, -1]
    along = (level @ swing[:, :, None])[..., 0]
    along -= along.mean(axis=1, keepdims=True)
    swing[(along * along * along).sum(axis=1) < 0] *= -1
    frame = np.stack([up, swing, np.cross(up, swing)], axis=2)
    return np.concatenate([sensor @ frame for sensor in sensors], axis=2)


def warp(windows: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A random seven eighths of each window, played up to 12% faster or slower."""
    count, rows, _ = windows.shape
    speed = rng.uniform(0.88, 1.12, (count, 1))
    times = speed * np.arange(rows * 7 // 8)
    times += rng.random((count, 1)) * (rows - 1.01 - times[:, -1:])
    before, each = times.astype(int), np.arange(count)[:, None]
    share = (times - before).astype(np.float32)[..., None]
    return windows[each, before] * (1 - share) + windows[each, before + 1] * share
