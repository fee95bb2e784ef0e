"""What the readers of keystrokes and of motion share: who each row is from, and the account of what was read."""

from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import pandas as pd

from authbook.data.own import files
from authbook.data.own.columns import MOST_USERS, Columns, Layout

FEWEST_USERS = 3  # an owner, a background user and an unseen impostor
Data = TypeVar("Data")


@dataclass(frozen=True, eq=False)
class Read(Generic[Data]):
    """The data, in which users are numbered from 0, and an account of how they were read."""

    data: Data
    names: list[str]  # of the users, by number
    has_sessions: bool
    facts: dict[str, object]
    columns: pd.DataFrame
    left_out: pd.DataFrame


class Rows:
    """An opened table, with each row's user and session."""

    def __init__(self, path: str | Path, layout: Layout) -> None:
        mark = {"point": ".", "comma": ",", None: None}[layout.decimal]
        self.table = files.read(Path(path).expanduser(), mark, layout.sheet)
        self.columns = Columns(self.table, layout)
        self.user_column = str(self.columns.find("user", required=True))
        self.session_column = self.columns.find("session")
        self.table.drop(_is_summary(self.table.cells), "a total or an average")
        self.users, self.names = self.columns.labels(self.user_column)
        if not FEWEST_USERS <= len(self.names) <= MOST_USERS:
            raise self.table.error(
                f"it names {len(self.names):,} user(s), the first being {self.names[0]!r}. Give from {FEWEST_USERS} "
                f"(an owner, a background user and an unseen impostor) to {MOST_USERS:,}.",
                self.user_column,
            )
        self.sessions = np.ones(len(self.users), dtype=int)
        if self.session_column:
            self.sessions = self.columns.sessions(self.session_column, self.users)

    def complete(self, values: pd.DataFrame) -> np.ndarray:
        """Which rows have all their values. The others are noted as left out."""
        gaps = values.isna().any(axis=1)
        if gaps.any():
            self.table.note(gaps, f"a value is missing, first in {values[gaps].iloc[0].isna().idxmax()}")
        return ~gaps.to_numpy()

    def with_enough(self, amounts: pd.Series, fewest: float, unit: str) -> list[int]:
        """The users whose `amounts` suffice. The others are noted as left out."""
        amounts = amounts.reindex(range(len(self.names)), fill_value=0)
        short = amounts.index[amounts < fewest]
        if len(amounts) - len(short) < FEWEST_USERS:
            raise self.table.error(
                f"too few samples. {self.names[short[0]]!r} has {amounts[short[0]]:g} usable {unit}, and "
                f"{FEWEST_USERS} users must have {fewest:g} or more."
                + "".join(f" Left out: {what} ({why})." for what, why in self.table.notes),
                self.user_column,
                pd.Series(self.users == short[0], self.table.cells.index),
            )
        if len(short):
            self.table.notes.append(
                (f"User(s) {', '.join(self.names[u] for u in short)}", f"fewer than {fewest:g} {unit}")
            )
        return list(amounts.index.difference(short))

    def result(self, data: Data, facts: dict[str, object]) -> Read[Data]:
        facts = {
            "Source": self.table.name,
            "Files or sheets": len(self.table.decimal),
            "Rows": len(self.users),
            **facts,
        }
        left_out = pd.DataFrame(self.table.notes, columns=["What", "Why"])
        return Read(data, self.names, bool(self.session_column), facts, self.columns.summary(), left_out)


def _is_summary(cells: pd.DataFrame) -> pd.Series:
    """Is this the last row of a file, and headed "Total" or the like, as no other row is?"""
    files_of_rows = cells.index.get_level_values(0)
    last = np.append(files_of_rows[1:] != files_of_rows[:-1], True)
    first = cells.iloc[:, 0]
    headed = first[last].astype(str).str.fullmatch(r"(?i)\s*((grand )?totals?|sum|mean|average):?\s*")
    return headed.reindex(cells.index, fill_value=False) & (first != first.shift())
