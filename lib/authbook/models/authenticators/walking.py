"""Cuts a raw sensor stream into windows of walking, in g and rad/s at the book's rate."""

import re
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import fft
from scipy.ndimage import gaussian_filter1d

from authbook.data import streams
from authbook.data.axes import vectors_among
from authbook.data.motionsense import RATE
from authbook.errors import InputError
from authbook.models.authenticators import raw
from authbook.models.authenticators.base import Samples

CHANNELS = [f"{sensor}_{axis}" for sensor in ("acceleration", "rotation") for axis in "xyz"]
WINDOW = 128
WINDOW_SECONDS, STEP_SECONDS = WINDOW / RATE, 0.5
STILL, TOO_LITTLE = "the phone is still", "too little signal"
_FEWEST_READINGS_A_SECOND, _LONGEST_GAP = 15, 0.3
# Chosen within MotionSense's long trials.
_STILL_BELOW_G, _FAINTEST_RHYTHM, _UNEVENEST = 0.08, 0.3, 3.0
_FASTEST_TURN = 12  # in rad/s. A walking leg turns at about 2, which is 115 in degrees.
_SMOOTHING_ROWS = 1.0  # evens out what a faster sensor shows and a slower one cannot
_KINDS = {
    "other": r"mag|compass|orient|attitude|euler|quat|uncalib",
    "rotation": r"gyr|rot|angular",
    "gravity": r"grav",
    "linear": r"user|lin",
    "total": "",
}


@lru_cache(64)
def _sensors(columns: tuple[str, ...]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for axes in vectors_among([str(column) for column in columns]):
        name = str(columns[axes[0]])
        kind = next(kind for kind, words in _KINDS.items() if re.search(words, name, re.IGNORECASE))
        if kind in found and kind != "other":
            raise InputError(f"{found[kind][0]} and {name} both look like one kind of sensor. Leave one out.")
        found[kind] = [columns[axis] for axis in axes]
    return found


def has_gyroscope(log: pd.DataFrame) -> bool:
    return "rotation" in _sensors(tuple(log.columns))


def readings(log: pd.DataFrame, gyroscope: bool) -> np.ndarray:
    """A row for each complete reading, in the log's own units: time, acceleration with gravity, and rotation."""
    sensors = _sensors(tuple(log.columns))
    parts = ["gravity", "linear"] if {"gravity", "linear"} <= set(sensors) else ["total"]
    if parts[0] not in sensors or (gyroscope and "rotation" not in sensors):
        wanted = "acc_x, acc_y and acc_z (with gravity)" + (", and gyro_x, gyro_y and gyro_z" if gyroscope else "")
        raise InputError(f"The stream needs columns such as {wanted}. It has: {', '.join(map(str, log.columns))}.")
    with np.errstate(all="ignore"):
        columns = [sum(raw.numbers(log, sensors[part][axis]) for part in parts) for axis in range(3)]
    columns += [raw.numbers(log, name) for name in (sensors["rotation"] if gyroscope else [])]
    rows = np.column_stack([raw.numbers(log, raw.named(log, "time", required=True)), *columns])
    return rows[(np.abs(rows) < [1e30, *[1e9] * len(columns)]).all(axis=1)]


def windows_of(log: pd.DataFrame, gyroscope: bool) -> Samples:
    """Of one recording or several. A clock that falls back by over a second starts another."""
    rows = readings(log, gyroscope)
    tick = streams.seconds_per_tick(np.diff(rows[:, 0]))
    found = [Samples(np.empty((0, WINDOW, rows.shape[1] - 1), np.float32), [])]
    for recording in np.split(rows, np.flatnonzero(np.diff(rows[:, 0]) * tick < -1) + 1) if tick > 0 else []:
        recording = recording[np.argsort(recording[:, 0], kind="stable")]
        seconds, values = streams.without_ties((recording[:, 0] - recording[0, 0]) * tick, recording[:, 1:])
        starts = complete_starts(seconds)
        found += [windows_at(seconds, values, some) for some in np.split(starts, range(2000, len(starts), 2000))]
    doubts = [doubt for one in found for doubt in one.doubts]
    return Samples(np.concatenate([one.usable for one in found]), doubts or [TOO_LITTLE])


def complete_starts(seconds: np.ndarray, margin: float = -1 / RATE) -> np.ndarray:
    """Each multiple of the step that readings follow, up to the last whose window ends `margin` before they do."""
    starts = np.unique(seconds // STEP_SECONDS) * STEP_SECONDS
    return starts[starts + WINDOW_SECONDS + margin <= seconds[-1] + 1e-6]


def windows_at(seconds: np.ndarray, values: np.ndarray, starts: np.ndarray) -> Samples:
    if not len(starts):
        return Samples(np.empty((0, WINDOW, values.shape[1]), np.float32), [])
    near = slice(*np.searchsorted(seconds, [starts[0] - 1, starts[-1] + WINDOW_SECONDS + 1]))
    seconds, values, at = seconds[near], values[near], starts[:, None] + np.arange(WINDOW) / RATE
    if len(seconds) < 2:
        return Samples(np.empty((0, WINDOW, values.shape[1]), np.float32), [TOO_LITTLE] * len(starts))
    after = np.searchsorted(seconds, at)
    gaps = np.abs(seconds[np.stack([after - 1, after]).clip(0, len(seconds) - 1)] - at).min(axis=0).max(axis=1)
    sparse = (2 * gaps > _LONGEST_GAP) | (
        after[:, -1] - after[:, 0] < _FEWEST_READINGS_A_SECOND * (at[0, -1] - at[0, 0]) - 1
    )
    windows = streams.sampled(seconds, values, at.ravel()).reshape(len(starts), WINDOW, -1)
    one_g = streams.gravity_unit(np.linalg.norm(windows[..., :3].mean(axis=1), axis=1))
    windows[..., :3] /= np.nan_to_num(one_g, nan=1)[:, None, None]
    turning = np.sqrt(np.square(windows[..., 3:]).sum(axis=2).mean(axis=1))
    windows[turning > _FASTEST_TURN, :, 3:] *= np.pi / 180
    windows = gaussian_filter1d(windows, _SMOOTHING_ROWS, axis=1, mode="nearest").astype(np.float32)
    thirds = np.sqrt(windows[:, :126, :3].reshape(len(windows), 3, 42, 3).var(axis=2).sum(axis=2))
    doubts = {
        TOO_LITTLE: sparse,
        f"the acceleration lacks gravity, or is not in {' or '.join(streams.GRAVITY)}": np.isnan(one_g),
        STILL: thirds.max(axis=1) < _STILL_BELOW_G,
        "the movement is not a steady walk": (thirds.max(axis=1) > _UNEVENEST * thirds.min(axis=1))
        | (_rhythm(windows[..., :3]) < _FAINTEST_RHYTHM),
    }
    why = np.select(list(doubts.values()), list(doubts), "")
    return Samples(windows[why == ""], why.tolist())


def _rhythm(windows: np.ndarray) -> np.ndarray:
    """The highest autocorrelation at the lag of a step or a stride."""
    power = np.square(np.abs(fft.rfft(windows - windows.mean(axis=1, keepdims=True), 2 * WINDOW, axis=1))).sum(axis=2)
    lags, covariance = np.arange(RATE // 4, 3 * RATE // 2), fft.irfft(power)
    return (covariance[:, lags] * WINDOW / (WINDOW - lags)).max(axis=1) / (covariance[:, 0] + 1e-12)
