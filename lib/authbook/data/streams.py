"""Timestamped sensor readings, at any rate, brought to the book's."""

from collections.abc import Iterator

import numpy as np
from scipy.interpolate import PchipInterpolator

from authbook.data.motionsense import RATE

SLOWEST_RATE, FASTEST_RATE = 2, 2000
LONGEST_GAP = 0.5  # seconds between two readings of one recording
# What gravity reads in each usual unit of acceleration.
GRAVITY = {"g": 1.0, "m/s²": 9.80665, "mg": 1000.0}


def seconds_per_tick(steps: np.ndarray) -> float:
    """The clock's unit, from the steps between readings. Units are a thousand apart, so only one is a phone's."""
    steps = steps[steps > 0]
    usual = np.median(steps) if len(steps) else np.nan
    return next((unit for unit in (1, 1e-3, 1e-6, 1e-9) if 1 / FASTEST_RATE < unit * usual <= 1 / SLOWEST_RATE), np.nan)


def gravity_unit(size: np.ndarray) -> np.ndarray:
    """What one g reads, for each size of a mean acceleration. NaN if no usual unit makes that size gravity's."""
    return np.select([np.abs(size / one - 1) < 0.5 for one in GRAVITY.values()], list(GRAVITY.values()), np.nan)


def sampled(seconds: np.ndarray, values: np.ndarray, at: np.ndarray) -> np.ndarray:
    """The signal at these moments. `seconds` rise strictly. Each value depends only on the readings around it."""
    at, half = at.clip(seconds[0], seconds[-1]), 0.5 / RATE
    curve = PchipInterpolator(seconds, values)
    found = curve(at)
    # Where readings come faster than we keep them, their mean stands for them. Picking one would alias.
    early, late = (at - half).clip(seconds[0]), (at + half).clip(None, seconds[-1])
    fast = np.searchsorted(seconds, at + 4.25 * half) - np.searchsorted(seconds, at - 4.25 * half) > 6
    if fast.any():
        area = curve.antiderivative()
        found[fast] = (area(late[fast]) - area(early[fast])) / (late - early)[fast, None]
    return found


def moments(seconds: float) -> np.ndarray:
    """Those at which we keep readings, within a recording of this length."""
    return np.arange(int(seconds * RATE + 0.01) + 1) / RATE


def unbroken(seconds: np.ndarray, values: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The times and the readings of each stretch without a gap. `seconds` never fall."""
    seconds, values = without_ties(seconds, values)
    longest = max(LONGEST_GAP, 3 * np.median(np.diff(seconds))) if len(seconds) > 1 else 0
    breaks = np.flatnonzero(np.diff(seconds) > longest) + 1
    yield from (
        piece for piece in zip(np.split(seconds, breaks), np.split(values, breaks), strict=True) if len(piece[0]) > 1
    )


def without_ties(seconds: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    first = np.diff(seconds, prepend=-np.inf) > 0
    return seconds[first], values[first]
