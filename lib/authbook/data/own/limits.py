"""How much can be read. Each limit is checked before the work that it guards."""

from authbook.errors import InputError

MOST_BYTES = 8 * 10**9
MOST_UNPACKED_BYTES = 2 * 10**9  # of a workbook, a zip file or a compressed file
MOST_COLUMNS = 2000
MOST_CELLS = 10**9  # of a Parquet file
MOST_SHEET_CELLS = 5 * 10**7
MOST_FILES = 50_000
MOST_USERS = 5000


def within(name: str, size: int, most: int, unit: str) -> None:
    if size > most:
        raise InputError(f"{name} is over the limit of {most:,} {unit}. Use a part of it.")
