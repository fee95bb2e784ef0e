"""Tells the columns that measure behaviour from those that only say whose row it is."""

import re

import numpy as np
import pandas as pd

from authbook.data.own.columns import Columns
from authbook.errors import InputError

_BOOKKEEPING = {
    "act", "activity", "attempt", "block", "class", "code", "counter", "date", "datetime", "day", "epoch", "frame",
    "label", "no", "nr", "num", "number", "order", "participant", "person", "recording", "rep", "repetition", "row",
    "sample", "seq", "sequence", "session", "subject", "trial", "unnamed", "user", "userid", "visit",
}  # fmt: skip
_CLOCK = {"t", "time", "ts", "start", "end", "created", "at", "ms", "s", "seconds", "elapsed"}
_CIRCUMSTANCES = {"lat", "latitude", "lon", "lng", "longitude", "altitude", "gps", "battery", "accuracy"}
_OF_LOGGING = {"dt", "delta", "interval", "long"}  # in typing, these may well be timings


def features(columns: Columns, users: np.ndarray, runs: np.ndarray, rows: np.ndarray | None = None) -> pd.DataFrame:
    """`runs` are stretches within which a counter would only rise. `rows` are one sensor's, if this is motion."""
    table, (chosen, included, excluded) = columns.table, columns.wishes()
    wanted, keep = chosen | included, slice(None) if rows is None else rows
    if taken := wanted & set(columns.uses) - set(columns.used_as("feature")):
        raise table.error(f"it is the {columns.uses[min(taken)]}, and cannot be a feature too.", min(taken))
    found = {}
    for column in table.cells:
        use = columns.uses.get(column, "feature")
        if not use.startswith(("feature", "left out")) or (rows is not None and table.cells[column][keep].isna().all()):
            continue
        why = ""
        if column in excluded or (chosen and column not in wanted):
            why = "as asked"
        elif column not in wanted:
            values, is_text = (part[keep] for part in columns.parsed(column))
            why = _by_name(column, rows is not None) or _by_values(
                values, is_text, users[keep], runs[keep], rows is None
            )
        if why:
            columns.uses.setdefault(column, f"left out: {why}")
        else:
            columns.uses[column], found[column] = "feature", columns.numbers(column)[keep]
    if not found and rows is None:
        raise no_features(columns)
    return pd.DataFrame(found)


def no_features(columns: Columns) -> InputError:
    reasons = "; ".join(f"{column} ({use})" for column, use in list(columns.uses.items())[:12])
    return InputError(
        f"{columns.table.name} has no column left to use as a feature. Name some with features=. {reasons}"
    )


def _by_name(column: str, of_motion: bool) -> str:
    words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", column)]
    is_id = {"id", "index", "idx", "timestamp"} & set(words[-1:]) or "timestamp" in words
    # "t" and "s" alone are clocks, but "t1" and "s2" may well be timings.
    is_clock = words and set(words) <= _CLOCK and not re.search(r"\d", column)
    is_label = set(words) & _BOOKKEEPING and set(words) <= _BOOKKEEPING | _CLOCK
    if is_id or is_clock or is_label:
        return "its name is that of an index, a label or a clock"
    if set(words) & _CIRCUMSTANCES or (of_motion and set(words) & _OF_LOGGING and not set(words) & set("xyz")):
        return "it tells of the place or the logger, not of behaviour"
    return ""


def _by_values(values: pd.Series, is_text: pd.Series, users: np.ndarray, runs: np.ndarray, of_typing: bool) -> str:
    if is_text.sum() > 4 * values.count():  # a column with more numbers than that is a feature with mistakes
        return "it holds text or dates"
    if values.count() < len(values) / 2:
        return "it is mostly empty"
    by_user = values.groupby(users)
    if not (by_user.max() > by_user.min()).any():
        return "it never changes within a user"
    steps = values.groupby(runs).diff().dropna()
    if len(steps) >= 12:
        if not steps.any():
            return "it never changes within a session"
        # A counter that starts again now and then still rises nearly always.
        if max((steps > 0).mean(), (steps < 0).mean()) > 0.97 or not (steps < 0).any() or (steps == 1).mean() > 0.7:
            return "it counts up, as a counter or a clock does"
        # Measurements rise about as often as they fall. A sensor's signal need not, so this is for typing alone.
        if of_typing and len(steps) >= 40 and (steps > 0).mean() > 0.85:
            return "it grows with the clock, and starts again now and then"
    low, high = values.min(), values.max()
    if high - low < 1.01 * len(values) and (values % 1 == 0).all() and values.is_unique and len(values) >= 20:
        return "it numbers the rows"
    if low > 1e9 and high < 1.2 * low:
        return "its values look like clock times"
    return ""
