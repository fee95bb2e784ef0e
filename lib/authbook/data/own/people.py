"""What the readers of keystrokes and of motion share: who each row is from, and the account of what was read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from authbook.data import roles
from authbook.data.own import cells, files, table
from authbook.data.own.columns import Columns
from authbook.data.own.layout import Layout
from authbook.data.own.limits import MOST_USERS
from authbook.errors import InputError

FEWEST_USERS = 3  # an owner, a background user and an unseen impostor


@dataclass(frozen=True, eq=False)
class Read[Data]:
    """The data, in which users are numbered from 0, and an account of how they were read."""

    data: Data
    names: list[str]  # of the users, by number
    has_sessions: bool
    facts: dict[str, object]
    columns: pd.DataFrame
    left_out: pd.DataFrame
    passwords: dict[str, Data] = field(default_factory=dict)  # if there are several. `data` is the first.

    def summary(self) -> str:
        """The account as plain text."""
        lines = [
            f"{fact + ':':<24}{value:,}" if isinstance(value, int) else f"{fact + ':':<24}{value}"
            for fact, value in self.facts.items()
        ]
        lines += ["", "Columns", *(f"  {use}: {names}" for use, names in self.columns["Columns"].items())]
        left_out = [f"  {what}: {why}" for what, why in self.left_out.itertuples(index=False)]
        lines += ["", "Left out or merged", *left_out] if left_out else ["", "No row and no user was left out."]
        return "\n".join("".join(one if one.isprintable() else "?" for one in line) for line in lines)


class Rows:
    """An opened table, with each row's user and session."""

    def __init__(self, path: str | Path, layout: Layout, choose: Callable[[list], list] = list) -> None:
        """`choose` may label the files by their sensors, and pass over those of none."""
        path = Path(path).expanduser()
        try:
            found, notes = files.find(path, layout.pattern)
        except table.UNREADABLE as error:
            raise InputError(f"{path.name} cannot be read: {error}") from error
        chosen = choose(found)
        if layout.user == "folder":
            _refuse_nested_folders(chosen, path.name)
        self.table = table.read(path.name, chosen, layout)
        self.table.notes[:0] = notes + files.passed_over(found, chosen, "its name is that of no motion sensor")
        self.table.drop(_is_summary(self.table.cells), "a total or an average")
        self.columns = Columns(self.table, layout)
        self.columns.stack_lists()
        self.user_column = str(self.columns.find("user", required=True))
        self.session_column = self.columns.find("session", by_name=False)
        self.users, self.names = self.columns.labels(self.user_column)
        if not FEWEST_USERS <= len(self.names) <= MOST_USERS:
            raise self.table.error(
                f"it names {cells.counted(len(self.names), 'user')}, the first being {self.names[0]!r}. Give from "
                f"{FEWEST_USERS} (an owner, a background user and an unseen impostor) to {MOST_USERS:,}.",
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
                (f"Users: {', '.join(self.names[u] for u in short)}", f"fewer than {fewest:g} {unit}")
            )
        return list(amounts.index.difference(short))

    @staticmethod
    def span(amounts: pd.Series) -> str:
        return " to ".join(dict.fromkeys(f"{one:,.0f}" for one in (amounts.min(), amounts.max())))

    def no_sessions(self) -> str:
        likely = roles.usually("session", self.table.cells)
        return "none given" + (f"; session={likely[0]} would make the test sounder" if likely else "")

    def result[Data](self, data: Data, facts: dict[str, object]) -> Read[Data]:
        facts = {
            "Source": self.table.name,
            "Files or sheets": len(self.table.decimal),
            "Rows": len(self.users),
            **facts,
        }
        left_out = pd.DataFrame(self.table.notes, columns=["What", "Why"])
        return Read(data, self.names, bool(self.session_column), facts, self.columns.summary(), left_out)


def _is_summary(rows: pd.DataFrame) -> pd.Series:
    """Is this the last row of a file, and headed "Total" or the like, as no other row is?"""
    files_of_rows = rows.index.get_level_values(0)
    last = np.append(files_of_rows[1:] != files_of_rows[:-1], True)
    first = rows.iloc[:, 0]
    headed = first[last].astype(str).str.fullmatch(r"(?i)\s*((grand )?totals?|sum|mean|average):?\s*")
    return headed.reindex(rows.index, fill_value=False) & (first != first.shift())


def _refuse_nested_folders(found: list[files.File], name: str) -> None:
    """With two levels of folders, either could be the people."""
    outer = {file.path.parent.parent for file in found}
    if len(outer) > 1 and not all(re.match(r"(?i)(user|subj|participant|person)", f.path.parent.name) for f in found):
        *_, above, inner, _ = ("", "", *found[0].path.parts)
        raise InputError(
            f"{name} has folders within folders, as in {found[0].name}. Say which are the people, in place of user=: "
            f"pattern='{{user}}/{{session}}/*' if {above} is one, or pattern='{{user}}/*' if {inner} is."
        )
