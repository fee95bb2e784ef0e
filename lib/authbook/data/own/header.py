"""Finds a table's header under any title rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from statistics import median_high

import pandas as pd

from authbook.data.own import cells, limits
from authbook.errors import InputError

HEAD_ROWS = 200


def header_row(rows: list[list[str]], name: str, columns: Sequence[str] | None) -> int:
    """The widest row of words that comes before the first row of numbers. With `columns`, there need be none."""
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    width = median_high([len(row) for row in filled if len(row) > 1] or [2])
    wide = [place for place, row in enumerate(filled) if len(row) >= max(2, 0.6 * width)]
    numbers = {place: sum(cells.looks_numeric(cell) or cells.is_list(cell) for cell in filled[place]) for place in wide}
    usual = median_high(list(numbers.values()) or [0])
    words = list(takewhile(lambda place: numbers[place] < max(1, usual / 2), wide))
    if columns and wide:
        return min(set(wide) - set(words), default=0) - 1
    # A row that mostly repeats one word holds units, not names.
    words = [place for place in words if len(set(filled[place])) > len(filled[place]) / 2] or words
    if words:
        return max(words[::-1], key=lambda place: len(filled[place]))
    if wide and _counts_up(filled[wide[0]]):
        return wide[0]
    raise InputError(
        f"{name} has no row of column names above its numbers, within its first {HEAD_ROWS} rows. "
        f"Name its {width} columns in order, as in columns=user,time,x,y,z."
    )


def _counts_up(row: list[str]) -> bool:
    """Are these column names such as user, 0, 1, 2?"""
    numbers = [int(cell) for cell in row if cell.strip().isdecimal()]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def named(frame: pd.DataFrame, header: list[str], first_row: int, name: str) -> pd.DataFrame:
    limits.within(name, len(header), limits.MOST_COLUMNS, "columns")
    frame = frame.set_axis(range(first_row, first_row + len(frame))).set_axis(range(frame.shape[1]), axis=1)
    frame = frame.reindex(columns=range(max(len(header), frame.shape[1])))
    surplus = frame.iloc[:, len(header) :].notna().any(axis=1)
    if surplus.any():
        raise InputError(f"{name}, row {surplus.idxmax()}: there are more cells than the header's {len(header)} names.")
    names, seen = {}, Counter[str]()
    for place, cell in enumerate(header):
        if (title := " ".join(cell.split())) or frame[place].notna().any():
            title = title or "unnamed"
            seen[cells.fold(title)] += 1
            names[place] = title if seen[cells.fold(title)] == 1 else f"{title} ({seen[cells.fold(title)]})"
    return frame[list(names)].rename(columns=names)
