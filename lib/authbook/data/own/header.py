"""Finds a table's header under any title rows."""

from itertools import takewhile
from statistics import median_high

from authbook.data.own import cells
from authbook.errors import InputError

HEAD_ROWS = 200


def header_row(rows: list[list[str]], name: str) -> int:
    """The widest row of words that comes before the first row of numbers."""
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    width = median_high([len(row) for row in filled if len(row) > 1] or [2])
    wide = [place for place, row in enumerate(filled) if len(row) >= max(2, 0.6 * width)]
    numbers = {place: sum(map(cells.looks_numeric, filled[place])) for place in wide}
    usual = median_high(list(numbers.values()) or [0])
    words = list(takewhile(lambda place: numbers[place] < max(1, usual / 2), wide))
    # A row that mostly repeats one word holds units, not names.
    words = [place for place in words if len(set(filled[place])) > len(filled[place]) / 2] or words
    if words:
        return max(words[::-1], key=lambda place: len(filled[place]))
    if wide and _counts_up(filled[wide[0]]):
        return wide[0]
    raise InputError(f"{name} has no row of column names above its numbers, within its first {HEAD_ROWS} rows.")


def _counts_up(row: list[str]) -> bool:
    """Are these column names such as user, 0, 1, 2?"""
    numbers = [int(cell) for cell in row if cell.strip().isdecimal()]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
