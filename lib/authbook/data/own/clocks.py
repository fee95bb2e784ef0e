"""Turns one stream's clock, with its faults, into rising seconds."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from authbook.data import streams

_UNITS = {"s": 1, "sec": 1, "seconds": 1, "ms": 1e-3, "millis": 1e-3, "us": 1e-6, "µs": 1e-6, "ns": 1e-9, "nanos": 1e-9}


def unit_in_name(column: str) -> float | None:
    return _UNITS.get(re.split(r"[\W_]+", column.lower().strip(" )]"))[-1])


def strays(times: np.ndarray) -> np.ndarray:
    """Which times are far from those on either side, as when a logger now and then writes zero."""
    steps = np.abs(np.diff(times))
    if len(times) < 10 or not steps.any():
        return np.zeros(len(times), bool)
    around = pd.Series(times).rolling(7, center=True, min_periods=1).median().to_numpy()
    far = np.abs(times - around) > 200 * np.median(steps[steps > 0])
    return far if far.mean() < 0.2 else np.zeros(len(times), bool)


def stretches(times: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The places and the rising times of each stretch in which the clock does not start again."""
    steps = np.diff(times)
    usual = np.median(np.abs(steps[steps != 0])) if steps.any() else 0
    # Rows that are shuffled or newest first go back all the time. Sorting two recordings would interleave them.
    restarts = np.flatnonzero((steps < -25 * usual) & ((steps < 0).mean() < 0.1)) + 1
    for places in np.split(np.arange(len(times)), restarts):
        places = places[np.argsort(times[places], kind="stable")]
        if len(places) > 1:
            yield places, _spread(times[places])


def _spread(times: np.ndarray) -> np.ndarray:
    """Readings that a coarse clock or a batch gives nearly one time were taken evenly up to the next."""
    steps = np.diff(times)
    mean = pd.Series(steps.clip(None, 5 * np.quantile(steps, 0.995))).rolling(201, center=True, min_periods=1).mean()
    firsts = np.flatnonzero(np.append(True, steps > 0.2 * mean))
    if len(firsts) > 0.8 * len(times) or len(firsts) < 3:
        return times
    lengths, counts = np.diff(times[firsts]), np.diff(firsts)
    usual = np.median(lengths / counts)
    each = np.append(np.where(lengths / counts > 1.5 * usual, usual, lengths / counts), usual)  # a gap stays a gap
    batch = np.searchsorted(firsts, np.arange(len(times)), "right") - 1
    return times[firsts][batch] + (np.arange(len(times)) - firsts[batch]) * each[batch]


def seconds_per_tick(times: np.ndarray, known: float | None, rate: float | None) -> float:
    """NaN if the clock does not tell."""
    steps = np.diff(times)
    steps = steps[steps > 0]
    if rate and len(steps):
        return 1 / rate / steps[steps < 25 * np.median(steps)].mean()
    if not known and len(steps) and 1e12 < times[0] < 2.2e12 and np.median(steps) < 2000:
        return 1e-3  # a calendar's milliseconds, though a slow logger's steps would pass for microseconds
    # Steps of exactly 1 are more likely a count of readings than milliseconds.
    return known or (np.nan if not len(steps) or np.median(steps) == 1 else streams.seconds_per_tick(steps))
