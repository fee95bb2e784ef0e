"""Finds what each column of a table is for."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from authbook.data import roles
from authbook.data.own import cells, limits
from authbook.data.own.layout import Layout
from authbook.data.own.table import Table
from authbook.errors import InputError
from authbook.settings.kinds import choose_from

__all__ = ["Columns", "Layout"]
_LIST = "a list, with a column for each place"


class Columns:
    """Hands out a table's columns, and remembers what became of each."""

    def __init__(self, table: Table, layout: Layout) -> None:
        self.table, self.layout = table, layout
        self.uses: dict[str, str] = {}
        self._parsed: dict[str, tuple[pd.Series, pd.Series]] = {}
        self._from_names = {}  # the column for each role that the files' names fill
        for part in next(iter(table.files.values())).labels:
            column = self._from_names[part] = f"{{{part}}}"
            table.cells[column] = table.by_file({label: file.labels[part] for label, file in table.files.items()})

    def named(self, name: str, parameter: str) -> str:
        known = {cells.fold(column): column for column in self.table.cells}
        if found := known.get(cells.fold(name)) or self._from_names.get(name.lower()):
            return found
        if name in ("file", "folder") and parameter in ("user", "session", "activity", "sensor", "entry"):
            names = {
                label: f.path.stem if name == "file" else f.path.parent.name for label, f in self.table.files.items()
            }
            self.table.cells[name] = self.table.by_file(names)
            return name
        raise InputError(
            f"{self.table.name} has no column {name!r}, given as {parameter}. {choose_from(name, known.values())}"
        )

    def is_given(self, *roles: str) -> bool:
        return any(getattr(self.layout, role) for role in roles)

    def wishes(self) -> tuple[set[str], ...]:
        """The columns that features=, include= and exclude= name. A list's name stands for all its parts."""
        return tuple(
            {
                part
                for name in getattr(self.layout, parameter) or []
                for part in self._parts(self.named(name, parameter))
            }
            for parameter in ("features", "include", "exclude")
        )

    def _parts(self, column: str) -> list[str]:
        is_list = self.uses.get(column) == _LIST
        return [one for one in self.table.cells if one.rpartition("_")[0] == column] if is_list else [column]

    def free(self) -> list[str]:
        return [column for column in self.table.cells if column not in self.uses]

    def used_as(self, use: str) -> list[str]:
        return [column for column, own in self.uses.items() if own == use]

    def candidates(self, role: str, given: bool = True) -> list[str]:
        """The column given for a role, or else the part of the files' names, or else those with its usual names."""
        if given and (name := getattr(self.layout, role, None)):
            return [self.named(name, role)]
        if self._from_names.get(role) in self.free():
            return [self._from_names[role]]
        excluded = {cells.fold(name) for name in self.layout.exclude or []}
        return roles.usually(role, (column for column in self.free() if cells.fold(column) not in excluded))

    def find(
        self, role: str, required: bool = False, by_name: bool = True, prefer: Callable[[str], bool] = bool
    ) -> str | None:
        found = self.candidates(role) if by_name or self.is_given(role) or role in self._from_names else []
        found = list(filter(prefer, found)) or found
        if len(found) == 1:
            if found[0] in self.uses:
                raise self.table.error(f"it cannot be both the {self.uses[found[0]]} and the {role}.", found[0])
            self.uses[found[0]] = role
            return found[0]
        if found or required:
            choices = ", ".join(found or self.table.cells)
            hint = " If the files' names say it, give user=file, user=folder or pattern=." * (
                role == "user" and len(self.table.files) > 1
            )
            raise InputError(
                f"{self.table.name}: say which column is the {role}, with {role}=. Choose from: {choices}.{hint}"
            )
        return None

    def lists(self, column: str) -> pd.Series | None:
        """Each cell's numbers, if the column's cells hold several."""
        values = self.table.cells[column]
        if (
            values.dtype != object
            or not np.mean([cells.is_list(str(cell)) for cell in values.dropna()[:50]] or [False]) > 0.5
        ):
            return None
        return values.map(cells.list_items, na_action="ignore")

    def stack_lists(self) -> None:
        """If each row lists an entry's press times and its release times, give each key a row."""
        times = [*self.candidates("press"), *self.candidates("release")]
        if len(times) != 2 or any(self.lists(column) is None for column in times):
            return
        lists = {column: found for column in self.free() if (found := self.lists(column)) is not None}
        lengths = pd.DataFrame({column: found.str.len() for column, found in lists.items()})
        self.table.cells = self.table.cells.assign(**lists, **{"entry": np.arange(len(lengths))})
        self.table.drop(lengths.nunique(axis=1, dropna=False) > 1, "its lists differ in length")
        self.table.cells = self.table.cells.explode(list(lists))

    def spread_lists(self, as_axes: bool = False) -> None:
        """Give each place in a list a column. A list that is shorter or longer than most leaves its row with gaps."""
        for column in self.free():
            if (lists := self.lists(column)) is not None:
                lengths = lists.str.len()
                length = int(lengths.mode()[0])
                limits.within(self.table.name, self.table.cells.shape[1] + length, limits.MOST_COLUMNS, "columns")
                parts = "xyz" if as_axes and length == 3 else range(1, length + 1)
                usual = lists[lengths == length]
                spread = pd.DataFrame(usual.tolist(), usual.index, [f"{column}_{part}" for part in parts])
                self.table.cells, self.uses[column] = self.table.cells.join(spread), _LIST

    def labels(self, column: str) -> tuple[np.ndarray, list[str]]:
        """Each row's code, and the names in natural order. Spellings that differ only in letter case are one name."""
        texts = cells.labels(self.table.cells[column])
        if (texts == "").any():
            raise self.table.error("the cell is empty. Fill it in on every row.", column, texts == "")
        codes, spellings = pd.factorize(texts)
        names = {cells.fold(spelling): spelling for spelling in spellings[::-1]}
        if len(names) < len(spellings):
            self.table.notes.append(
                (
                    f"{cells.counted(len(spellings) - len(names), 'spelling')} in {column}",
                    "merged with another letter case",
                )
            )
        place = {name: position for position, name in enumerate(sorted(names, key=cells.natural))}
        return np.array([place[cells.fold(spelling)] for spelling in spellings])[codes], [names[name] for name in place]

    def parsed(self, column: str) -> tuple[pd.Series, pd.Series]:
        """The numbers, with NaN for the rest; and which cells are text."""
        if column not in self._parsed:
            values, marks = self.table.cells[column], self.table.decimal
            found = {mark: cells.numbers(values, mark) for mark in set(marks.values())}
            if len(found) > 1:
                points = self.table.by_file(marks) == "."
                found = {"": (found["."][0].where(points, found[","][0]), found["."][1].where(points, found[","][1]))}
            self._parsed[column] = found.popitem()[1]
        return self._parsed[column]

    def varies(self, column: str, users: np.ndarray) -> bool:
        """Does it hold numbers that change within a user?"""
        values = self.parsed(column)[0]
        return values.count() > len(values) / 2 and (values.groupby(users).nunique() > 1).any()

    def numbers(self, column: str) -> pd.Series:
        values, is_text = self.parsed(column)
        if is_text.any():
            problem = f"{str(self.table.cells[column][is_text].iloc[0])[:40]!r} is not a number."
            raise self.table.error(f"{problem} Correct it, or leave the column out with exclude=.", column, is_text)
        return values

    def clock(self, column: str, groups: np.ndarray) -> tuple[pd.Series, bool]:
        """A column of numbers or dates as floats, and whether they are known to be seconds."""
        if self.parsed(column)[1].mean() > 0.5 and (dates := self._dates(column, groups)) is not None:
            return dates, True
        return self.numbers(column), False

    def _dates(self, column: str, groups: np.ndarray) -> pd.Series | None:
        texts = cells.labels(self.table.cells[column])
        codes, unique = pd.factorize(texts.where(texts != ""))
        is_date = np.append(cells.look_like_dates(pd.Series(unique, dtype=str)), True)[codes]
        if is_date.mean() > 0.5 and not is_date.all() and is_date[codes >= 0].any():
            stray = texts[~is_date].iloc[0][:40]
            raise self.table.error(f"{stray!r} is not a date or a time, as the other cells are.", column, ~is_date)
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

    def summary(self) -> pd.DataFrame:
        uses = pd.Series({column: self.uses.get(column, "left out: not needed") for column in self.table.cells})
        return (
            uses.groupby(uses, sort=False)
            .agg(lambda same: ", ".join(same.index))
            .rename_axis("Use")
            .to_frame("Columns")
        )
