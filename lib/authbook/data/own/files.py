"""Reads CSV, TSV, Excel and Parquet files into one table, from the header row down."""

import csv
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path

import charset_normalizer
import clevercsv
import numpy as np
import pandas as pd
from pyarrow import ArrowException, parquet
from python_calamine import CalamineError

from authbook.data.own import cells
from authbook.data.own.header import HEAD_ROWS, header_row
from authbook.errors import InputError

MOST_BYTES = 8 * 10**9
MOST_WORKBOOK_BYTES = 2 * 10**9  # unpacked
MOST_COLUMNS = 2000
MOST_CELLS = 10**9
MOST_FILES = 50_000
_TEXT, _WORKBOOKS = (".csv", ".tsv", ".txt"), (".xlsx", ".xlsm", ".xls", ".ods")
_KINDS = (*_TEXT, *_WORKBOOKS, ".parquet")


@dataclass
class Table:
    """Cells as the files have them. The index is (file, row), with rows numbered as a spreadsheet numbers them."""

    name: str
    cells: pd.DataFrame
    decimal: dict[str, str]  # each file's decimal mark
    notes: list[tuple[str, str]] = field(default_factory=list)  # what was left out or merged, and why

    def error(self, problem: str, column: str, where: pd.Series | None = None) -> InputError:
        """Names the file and the column, and the first row at which `where` is true."""
        if where is None:
            return InputError(f"{self.name}, column {column!r}: {problem}")
        file, row = where.idxmax()
        return InputError(f"{file}, column {column!r}, row {row}: {problem}")

    def note(self, rows: pd.Series, why: str) -> None:
        if rows.any():
            file, row = rows.idxmax()
            self.notes.append((f"{rows.sum():,} row(s), the first at row {row} of {file}", why))

    def drop(self, rows: pd.Series, why: str) -> None:
        self.note(rows, why)
        if rows.any():
            self.cells = self.cells[~rows.to_numpy()].copy()


def read(path: Path, decimal: str | None = None, sheet: str | None = None) -> Table:
    """One file, or all such files under a folder, which must have the same columns."""
    parts, marks = {}, {}
    for file in _files(path):
        name = file.relative_to(path).as_posix() if path.is_dir() else file.name
        try:
            for label, part, mark in _tables_in(file, name, decimal, sheet):
                parts[label], marks[label] = part, mark
        except (pd.errors.ParserError, ArrowException, CalamineError, zipfile.BadZipFile, csv.Error) as error:
            raise InputError(f"{name} cannot be read as a table: {str(error).strip()}") from error
    first, *others = parts
    spelling = {cells.fold(column): column for column in parts[first]}
    for label in others:
        parts[label] = parts[label].rename(columns=lambda column: spelling.get(cells.fold(column), column))
        if odd := set(parts[label]) ^ set(parts[first]):
            raise InputError(
                f"{label} and {first} do not have the same columns: only one has {min(odd)!r}. "
                "Keep other files out of the folder, or choose a workbook's sheet with sheet=."
            )
    table = Table(path.name, pd.concat(parts), marks)
    _drop_rows_without_data(table)
    if table.cells.empty:
        raise InputError(f"{table.name} has no rows under its header.")
    return table


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    files = [path]
    if path.is_dir():
        visible = (f for f in path.rglob("*") if not any(p.startswith((".", "~$")) for p in f.relative_to(path).parts))
        tables = (file for file in visible if file.suffix.lower() in _KINDS and file.is_file())
        files = sorted(islice(tables, MOST_FILES + 1), key=lambda file: cells.natural(str(file)))
        # Beside other tables, a .txt file is a note.
        files = [file for file in files if file.suffix.lower() != ".txt"] or files
    if not files or files[0].suffix.lower() not in _KINDS:
        raise InputError(
            f"{path} is not a table, or a folder of them. The kinds that can be read: {', '.join(_KINDS)}."
        )
    _limit(path.name, len(files), MOST_FILES, "files")
    _limit(path.name, sum(file.stat().st_size for file in files), MOST_BYTES, "bytes")
    return files


def _limit(name: str, size: int, most: int, unit: str) -> None:
    if size > most:
        raise InputError(f"{name} is over the limit of {most:,} {unit}. Use a part of it.")


def _tables_in(
    file: Path, name: str, decimal: str | None, sheet: str | None
) -> Iterator[tuple[str, pd.DataFrame, str]]:
    if file.suffix.lower() in _TEXT:
        yield name, *_read_text(file, name, decimal)
    elif file.suffix.lower() in _WORKBOOKS:
        sheets = _read_sheets(file, name, sheet)
        for title, grid in sheets.items():
            label = name if len(sheets) == 1 else f"{name}, sheet {title}"
            head = grid[:HEAD_ROWS].fillna("")
            header = header_row(head.map(str).to_numpy().tolist(), label)
            typed = [cell for cell in head[header + 1 :].to_numpy().flat if isinstance(cell, str)]
            body = _named(grid[header + 1 :], list(map(str, head.iloc[header])), header + 2, label)
            yield label, body.infer_objects(), decimal or cells.decimal_mark(typed, label, point_is_usual=True)
    else:
        shape = parquet.read_metadata(file)
        _limit(name, shape.num_rows * shape.num_columns, MOST_CELLS, "cells")
        frame = pd.read_parquet(file)
        frame = frame.reset_index(drop=frame.index.names == [None], allow_duplicates=True)
        frame = frame.astype(dict.fromkeys(frame.select_dtypes("category"), object))
        yield name, _named(frame, list(map(str, frame.columns)), 1, name), decimal or "."


def _read_sheets(file: Path, name: str, sheet: str | None) -> dict[str, pd.DataFrame]:
    """The sheet asked for, or else all that hold numbers."""
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            _limit(name, sum(part.file_size for part in archive.infolist()), MOST_WORKBOOK_BYTES, "unpacked bytes")
    sheets = pd.read_excel(
        file, None, header=None, dtype=object, engine="calamine", keep_default_na=False, na_values=[""]
    )
    found = {
        title: grid
        for title, grid in sheets.items()
        if (cells.fold(title) == cells.fold(sheet) if sheet else grid.shape[1] > 1 and len(grid) > 2)
    }
    if not found:
        raise InputError(
            f"{name} has no sheet {repr(sheet) if sheet else 'with a table'}. Its sheets: {', '.join(sheets)}."
        )
    return found


def _read_text(file: Path, name: str, decimal: str | None) -> tuple[pd.DataFrame, str]:
    text = charset_normalizer.from_path(file, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise InputError(f"{name} is not a text file. Save it as CSV in UTF-8.")
    encoding = text.encoding
    del text  # a large file's bytes
    with file.open(encoding=encoding) as lines:
        head = [line.lstrip("\ufeff") for line in islice(lines, HEAD_ROWS)]
    _limit(name, max((len(line) for line in head), default=0), 100 * MOST_COLUMNS, "characters in a line")
    sample = "".join([line for line in head if re.search(r"\d", line)][-10:])
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(",;\t|")) if sample else None
    if dialect is None or not dialect.delimiter:
        raise InputError(f"{name} has no rows of numbers separated by commas, semicolons or tabs.")
    rows = list(csv.reader(head, delimiter=dialect.delimiter, skipinitialspace=True))
    header = header_row(rows, name)
    body = [cell for row in rows[header + 1 :] for cell in row]
    decimal = decimal or cells.decimal_mark(body, name, point_is_usual=dialect.delimiter != ";")
    # Labels such as 007 must keep their spelling, so a column is parsed here only if it starts with fractions.
    columns = list(zip_longest(*rows[header + 1 :], fillvalue=""))
    fractional = {place for place, column in enumerate(columns) if any(decimal in cell for cell in column)}
    width = max(len(rows[header]), len(columns)) + 1
    _limit(name, width - 1, MOST_COLUMNS, "columns")
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame = pd.read_csv(
            file,
            encoding=encoding,
            sep=dialect.delimiter,
            decimal=decimal,
            skiprows=header + 1,
            names=range(width),
            index_col=False,
            dtype={place: str for place in range(width) if place not in fractional},
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=[""],
        )
    return _named(frame, rows[header], header + 2, name), decimal


def _named(frame: pd.DataFrame, header: list[str], first_row: int, name: str) -> pd.DataFrame:
    _limit(name, len(header), MOST_COLUMNS, "columns")
    frame = frame.set_axis(range(first_row, first_row + len(frame))).set_axis(range(frame.shape[1]), axis=1)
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


def _drop_rows_without_data(table: Table) -> None:
    filled, words, names = np.zeros((3, len(table.cells)), dtype=int)
    for column, values in table.cells.items():
        present = values.notna().to_numpy()
        if values.dtype == object:
            codes, unique = pd.factorize(values)
            texts = [*(str(value).strip() for value in unique), ""]
            present = np.array([bool(text) and not cells.is_error(text) for text in texts])[codes]
            words += present & np.array([not cells.looks_numeric(text) for text in texts])[codes]
            names += np.array([cells.fold(text) == cells.fold(column) for text in texts])[codes]
        filled += present
    under_header = np.diff(table.cells.index.codes[0], prepend=-1) != 0
    kinds = {
        "blank, or only spreadsheet errors": filled == 0,
        "the header again": names > table.cells.shape[1] / 2,
        "a single cell of text": (filled == 1) & (words == 1),
        "words under the header, taken for units": under_header & (filled == words),
    }
    for why, rows in pd.DataFrame(kinds, table.cells.index).items():
        if rows.any():
            table.drop(rows.loc[table.cells.index], why)
