"""Cuts a raw log of keys into entries."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from authbook.data import key_logs
from authbook.models.authenticators import raw


class Entry(NamedTuple):
    keys: tuple[str, ...]
    values: np.ndarray  # a row for each key: press and release in ms from the first press, then its touch


def entries(log: pd.DataFrame, touch: Sequence[str], whole: bool = False) -> list[Entry]:
    """`log` has a row for each key, or for each press and each release. With `whole`, it is one entry."""
    keys = np.array([str(key) for key in log[raw.named(log, "key", required=True)].tolist()], dtype=object)
    touches = [raw.numbers(log, raw.named(log, role, required=True)) for role in touch]
    runs = np.zeros(len(log), int) if whole else raw.runs(log, "user", "session", "entry")
    if raw.named(log, "direction") and not raw.named(log, "release"):
        time = raw.numbers(log, raw.named(log, "time", required=True))
        order = np.lexsort([time, runs])
        is_press = key_logs.presses(log[raw.named(log, "direction")].to_numpy()[order], runs[order])
        presses, releases = key_logs.paired(
            list(zip(runs[order], map(str.casefold, keys[order]), strict=True)), is_press
        )
        rows = order[presses]
        times = [time[rows], np.where(releases < 0, np.nan, time[order[releases]])]
    else:
        press, release = (raw.numbers(log, raw.named(log, role, required=True)) for role in ("press", "release"))
        rows = np.lexsort([press, runs])
        times = [press[rows], release[rows]]
    keys, runs, values = keys[rows], runs[rows], np.column_stack([*times, *(column[rows] for column in touches)])
    if len(rows) and not whole and not raw.named(log, "entry"):
        runs = key_logs.entries_by_timing(keys, values[:, 0], runs)
    starts = np.flatnonzero(np.diff(runs)) + 1
    return [
        Entry(tuple(k), _in_ms(v))
        for k, v in zip(np.split(keys, starts), np.split(values, starts), strict=True)
        if len(k)
    ]


def _in_ms(values: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):  # whatever is not finite afterwards is not judged
        values[:, :2] = (values[:, :2] - values[0, 0]) * key_logs.milliseconds_per_tick(np.diff(values[:, 0]))
    return values
