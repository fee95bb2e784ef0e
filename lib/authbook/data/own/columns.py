"""Finds what each column of a table is for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from authbook.data.own import cells
from authbook.data.own.files import Table
from authbook.errors import InputError
from authbook.settings.kinds import choose_from

MOST_USERS = 5000
# The names by which a column is found if its parameter is not given, without spaces or punctuation.
_USUAL_NAMES = {
    "user": r"(user|subject|participant|person)(id|name)?",
    "key": r"key(code|name)?|char(acter)?|letter",
    "press": r"(key)?(press(ed)?|down)(time|at|timestamp)?(ms|s|us|ns)?",
    "release": r"(key)?(released?|up)(time|at|timestamp)?(ms|s|us|ns)?",
    "entry": r"(sample|rep|repetition|attempt|entry)(id|no|number|index)?",
    "time": r"(t|time|timestamp|datetime|seconds|elapsed)(ms|s|us|ns)?",
    "activity": r"activity|act",
}
_BOOKKEEPING = {
    "act", "activity", "attempt", "block", "class", "code", "counter", "date", "datetime", "day", "epoch", "frame",
    "label", "no", "nr", "num", "number", "order", "participant", "person", "recording", "rep", "repetition", "row",
    "sample", "seq", "sequence", "session", "subject", "trial", "unnamed", "user", "userid", "visit",
}  # fmt: skip
_CLOCK = {"t", "time", "ts", "start", "end", "created", "at", "ms", "s", "seconds"}


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How to read the files. A column left at None is found by its usual names, except `session` and `order`."""

    user: str | None = None
    session: str | None = None
    order: str | None = None
    features: Sequence[str] | None = None
    include: Sequence[str] | None = None
    exclude: Sequence[str] | None = None
    decimal: str | None = None
    sheet: str | None = None
    # For a row per key
    key: str | None = None
    press: str | None = None
    release: str | None = None
    entry: str | None = None
    # For motion
    time: str | None = None
    activity: str | None = None
    rate: float | None = None


class Columns:
    """Hands out a table's columns, and remembers what became of each."""

    def __init__(self, table: Table, layout: Layout) -> None:
        self.table, self.layout = table, layout
        self.uses: dict[str, str] = {}

    def named(self, name: str, parameter: str) -> str:
        known = {cells.fold(column): column for column in self.table.cells}
        if cells.fold(name) in known:
            return known[cells.fold(name)]
        if name in ("file", "folder") and parameter in ("user", "session", "activity"):
            files = self.table.cells.index.get_level_values(0)
            paths = {file: PurePosixPath(file) for file in files.unique()}
            self.table.cells[name] = files.map(
                {f: p.stem if name == "file" else p.parent.name for f, p in paths.items()}
            )
            return name
        raise InputError(
            f"{self.table.name} has no column {name!r}, given as {parameter}. {choose_from(name, known.values())}"
        )

    def _candidates(self, role: str) -> list[str]:
        if given := getattr(self.layout, role):
            return [self.named(given, role)]
        free = [column for column in self.table.cells if column not in self.uses and role in _USUAL_NAMES]
        return [column for column in free if re.fullmatch(_USUAL_NAMES[role], re.sub(r"[\W_]", "", column.lower()))]

    def could_find(self, *roles: str) -> bool:
        """Was any of these roles given, or do two of them have a column with a usual name?"""
        return any(getattr(self.layout, role) for role in roles) or sum(bool(self._candidates(r)) for r in roles) >= 2

    def find(self, role: str, required: bool = False) -> str | None:
        found = self._candidates(role)
        if len(found) == 1:
            if found[0] in self.uses:
                raise self.table.error(f"it cannot be both the {self.uses[found[0]]} and the {role}.", found[0])
            self.uses[found[0]] = role
            return found[0]
        if found or required:
            choices = ", ".join(found or self.table.cells)
            raise InputError(
                f"{self.table.name}: say which column is the {role}, with {role}=. Choose from: {choices}."
            )
        return None

    def labels(self, column: str) -> tuple[np.ndarray, list[str]]:
        """Each row's code, and the names in natural order. Spellings that differ only in letter case are one name."""
        texts = cells.labels(self.table.cells[column])
        if (texts == "").any():
            raise self.table.error("the cell is empty. Fill it in on every row.", column, texts == "")
        codes, spellings = pd.factorize(texts)
        names = {cells.fold(spelling): spelling for spelling in spellings[::-1]}
        if len(names) < len(spellings):
            self.table.notes.append(
                (f"{len(spellings) - len(names)} spelling(s) in {column}", "merged with another letter case")
            )
        place = {name: position for position, name in enumerate(sorted(names, key=cells.natural))}
        return np.array([place[cells.fold(spelling)] for spelling in spellings])[codes], [names[name] for name in place]

    def _parsed(self, column: str) -> tuple[pd.Series, pd.Series]:
        values, marks = self.table.cells[column], self.table.decimal
        parsed = {mark: cells.numbers(values, mark) for mark in set(marks.values())}
        if len(parsed) == 1:
            return parsed.popitem()[1]
        points = values.index.get_level_values(0).map(marks) == "."
        return parsed["."][0].where(points, parsed[","][0]), parsed["."][1].where(points, parsed[","][1])

    def numbers(self, column: str) -> pd.Series:
        values, is_text = self._parsed(column)
        if is_text.any():
            problem = f"{str(self.table.cells[column][is_text].iloc[0])[:40]!r} is not a number."
            raise self.table.error(f"{problem} Correct it, or leave the column out with exclude=.", column, is_text)
        return values

    def clock(self, column: str, groups: np.ndarray) -> tuple[pd.Series, bool]:
        """A column of numbers or dates as floats, and whether they are known to be seconds."""
        if self._parsed(column)[1].mean() > 0.5 and (dates := self._dates(column, groups)) is not None:
            return dates, True
        return self.numbers(column), False

    def _dates(self, column: str, groups: np.ndarray) -> pd.Series | None:
        texts = cells.labels(self.table.cells[column])
        codes, unique = pd.factorize(texts.where(texts != ""))
        found = cells.date_readings(pd.Series(unique, dtype=str))
        readings = [pd.Series(np.append(seconds, np.nan)[codes], texts.index) for seconds in found]
        if len({reading.groupby(groups).rank().to_numpy().tobytes() for reading in readings}) > 1:
            readings = [reading for reading in readings if not (reading.groupby(groups).diff() < 0).any()]
            if not readings:
                problem = f"dates such as {unique[0]} may have the day or the month first. Write them as 2024-12-31."
                raise self.table.error(problem, column)
        return readings[0] if readings else None

    def sessions(self, column: str, users: np.ndarray) -> np.ndarray:
        """Each row's session as 1, 2, ... for its user: by date or by number, or else as the file orders them."""
        codes, names = self.labels(column)
        if gaps := [code for code, name in enumerate(names) if cells.is_gap(name)]:
            where = pd.Series(codes == gaps[0], self.table.cells.index)
            raise self.table.error(f"{names[gaps[0]]!r} names no session. Fill it in on every row.", column, where)
        when = self._dates(column, users)
        if when is None and len({re.sub(r"\d+", "0", name.casefold()) for name in names}) == 1:
            when = pd.Series(codes)
        if when is None:
            when = pd.Series(np.arange(len(codes))).groupby([users, codes]).transform("min")
        return when.groupby(users).rank(method="dense").to_numpy(int)

    def features(self, users: np.ndarray, runs: np.ndarray) -> pd.DataFrame:
        """The columns that measure behaviour. `runs` are stretches of rows within which a counter would only rise."""
        chosen, included, excluded = (
            {self.named(name, parameter) for name in getattr(self.layout, parameter) or []}
            for parameter in ("features", "include", "exclude")
        )
        if taken := (chosen | included) & set(self.uses):
            raise self.table.error(f"it is the {self.uses[min(taken)]}, and cannot be a feature too.", min(taken))
        found = {}
        for column in (column for column in self.table.cells if column not in self.uses):
            why = ""
            if column in excluded or (chosen and column not in chosen | included):
                why = "as asked"
            elif column not in chosen | included:
                why = _bookkeeping(column) or self._not_behaviour(column, users, runs)
            self.uses[column] = f"left out: {why}" if why else "feature"
            if not why:
                found[column] = self.numbers(column)
        if not found:
            reasons = "; ".join(f"{column} ({use})" for column, use in self.uses.items())
            raise InputError(
                f"{self.table.name} has no column left to use as a feature. Name some with features=. {reasons}"
            )
        return pd.DataFrame(found)

    def _not_behaviour(self, column: str, users: np.ndarray, runs: np.ndarray) -> str:
        values, is_text = self._parsed(column)
        if is_text.sum() > 4 * values.count():  # a column with more numbers than that is a feature with mistakes
            return "it holds text or dates"
        if values.count() < len(values) / 2:
            return "it is mostly empty"
        by_user = values.groupby(users)
        if not (by_user.max() > by_user.min()).any():
            return "it never changes within a user"
        steps = values.groupby(runs).diff().dropna()
        if len(steps) >= 20:
            if not steps.any():
                return "it never changes within a session"
            # A counter that starts again now and then still rises nearly always.
            if max((steps > 0).mean(), (steps < 0).mean()) > 0.97 or not (steps < 0).any() or (steps == 1).mean() > 0.7:
                return "it counts up, as a counter or a clock does"
        low, high = values.min(), values.max()
        if high - low < 1.01 * len(values) and (values % 1 == 0).all() and values.is_unique and len(values) >= 20:
            return "it numbers the rows"
        if low > 1e9 and high < 1.2 * low:
            return "its values look like clock times"
        return ""

    def summary(self) -> pd.DataFrame:
        uses = pd.Series({column: self.uses.get(column, "left out: not needed") for column in self.table.cells})
        return (
            uses.groupby(uses, sort=False)
            .agg(lambda same: ", ".join(same.index))
            .rename_axis("Use")
            .to_frame("Columns")
        )


def _bookkeeping(column: str) -> str:
    words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", column)]
    is_id = {"id", "index", "idx", "timestamp"} & set(words[-1:]) or "timestamp" in words
    # "t" and "s" alone are clocks, but "t1" and "s2" may well be timings.
    is_clock = words and set(words) <= _CLOCK and not re.search(r"\d", column)
    is_label = set(words) & _BOOKKEEPING and set(words) <= _BOOKKEEPING | _CLOCK
    return "its name is that of an index, a label or a clock" if is_id or is_clock or is_label else ""
