"""Reads motion: a row for each sensor reading."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import resample_poly

from authbook.data.motionsense import RATE
from authbook.data.own.columns import Layout
from authbook.data.own.people import Read, Rows
from authbook.data.recordings import Recordings
from authbook.errors import InputError

FEWEST_SECONDS = 20
SHORTEST_RECORDING_SECONDS = 2.56
_LONGEST_GAP_IN_READINGS = 25


def read(path: str | Path, layout: Layout) -> Read[Recordings]:
    """Recordings at the book's rate. A session is a trial."""
    rows = Rows(path, layout)
    columns = rows.columns
    activities, activity_names = np.zeros_like(rows.users), ["all"]
    if column := columns.find("activity"):
        activities, activity_names = columns.labels(column)
    labels = pd.DataFrame({"user": rows.users, "trial": rows.sessions, "activity": activities})
    labels["file"] = rows.table.cells.index.codes[0]
    run = labels.groupby(list(labels)).ngroup().to_numpy()
    time_column = columns.find("time")
    times, in_seconds = columns.clock(time_column, run) if time_column else (None, False)
    channels = columns.features(rows.users, run)
    usable = np.flatnonzero(rows.complete(channels if times is None else channels.assign(**{str(time_column): times})))
    pieces, tick = _pieces(usable, run, None if times is None else times.to_numpy())
    rate = layout.rate or _rate(tick, in_seconds, rows.table.name)

    values, parts = channels.to_numpy(), {}
    ratio = Fraction(RATE / rate).limit_denominator(200)
    long_enough = [piece for piece in pieces if len(piece) >= max(2, SHORTEST_RECORDING_SECONDS * rate)]
    if short := len(pieces) - len(long_enough):
        rows.table.notes.append((f"{short:,} recording(s)", f"shorter than {SHORTEST_RECORDING_SECONDS} s"))
    seconds = pd.Series([len(piece) / rate for piece in long_enough], dtype=float)
    seconds = seconds.groupby([rows.users[piece[0]] for piece in long_enough]).sum().round(1)
    kept = rows.with_enough(seconds, FEWEST_SECONDS, "seconds")
    for number, piece in enumerate(long_enough):
        user, trial, activity = rows.users[piece[0]], rows.sessions[piece[0]], activity_names[activities[piece[0]]]
        if user in kept:
            parts[user, trial, activity, number] = resample_poly(
                values[piece], *ratio.as_integer_ratio(), padtype="line"
            )
    recordings = Recordings.merge(parts, list(channels), RATE)
    facts = {
        "Users": len(kept),
        "Recordings": len(parts),
        "Channels": len(recordings.channels),
        "Readings a second": f"{rate:g}" + ("" if ratio == 1 else f", resampled to {RATE}"),
        "Seconds for each user": f"{seconds[kept].min():,.0f} to {seconds[kept].max():,.0f}",
    }
    return rows.result(recordings, facts)


def _pieces(usable: np.ndarray, run: np.ndarray, times: np.ndarray | None) -> tuple[list[np.ndarray], float]:
    """The rows of each unbroken recording, in time order; and the usual time from one reading to the next."""
    runs = [usable[rows] for rows in pd.Series(usable).groupby(run[usable]).indices.values()]
    if times is None or not runs:
        return runs, 0.0
    # A clock that repeats itself has started again, and sorting by it would interleave two recordings.
    runs = [rows[np.argsort(times[rows])] if len(np.unique(times[rows])) == len(rows) else rows for rows in runs]
    steps = np.concatenate([np.diff(times[rows]) for rows in runs])
    if not (steps > 0).any():
        return runs, 0.0
    longest = _LONGEST_GAP_IN_READINGS * np.median(steps[steps > 0])
    breaks = [np.flatnonzero((np.diff(times[rows]) < 0) | (np.diff(times[rows]) > longest)) + 1 for rows in runs]
    pieces = [piece for rows, at in zip(runs, breaks, strict=True) for piece in np.split(rows, at)]
    return pieces, float(steps[(steps >= 0) & (steps <= longest)].mean())


def _rate(tick: float, in_seconds: bool, name: str) -> float:
    """The units are a thousand apart, so at most one gives a rate that a phone would log at."""
    for per_second in [1] if in_seconds else [1, 1e3, 1e6, 1e9]:
        # Steps of exactly 1 are more likely a count of readings than milliseconds.
        if tick and tick != 1 and 2 <= per_second / tick < 2000:
            return float(f"{per_second / tick:.4g}")
    raise InputError(f"{name} has no time column that tells its rate. Give the readings a second, as in rate=50.")
