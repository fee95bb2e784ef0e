"""Joins a researcher's files into one table of cells."""

import csv
import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import ParseError

import numpy as np
import pandas as pd
from pyarrow import ArrowException, parquet
from python_calamine import CalamineError

from authbook.data.own import cells, delimited, files, limits, workbooks
from authbook.data.own.header import named
from authbook.data.own.layout import Layout
from authbook.errors import InputError

UNREADABLE = (
    ArrowException, CalamineError, csv.Error, EOFError, json.JSONDecodeError, lzma.LZMAError, RuntimeError,
    OSError, ParseError, pd.errors.ParserError, UnicodeError, zipfile.BadZipFile, zlib.error,
)  # fmt: skip


@dataclass
class Table:
    """Cells as the files have them. The index is (file, row), with rows numbered as a spreadsheet numbers them."""

    name: str
    cells: pd.DataFrame
    files: dict[str, files.File]  # by their labels in the index
    decimal: dict[str, str]  # each file's decimal mark
    notes: list[tuple[str, str]] = field(default_factory=list)  # what was left out or merged, and why

    def error(self, problem: str, column: str, where: pd.Series | np.ndarray | None = None) -> InputError:
        """Names the file and the column, and the first row at which `where` is true."""
        if where is None:
            return InputError(f"{self.name}, column {column!r}: {problem}")
        file, row = self._first(where)
        return InputError(f"{file}, column {column!r}, row {row}: {problem}")

    def note(self, rows: pd.Series | np.ndarray, why: str) -> None:
        if rows.any():
            file, row = self._first(rows)
            self.notes.append((f"{cells.counted(rows.sum(), 'row')}, the first at row {row} of {file}", why))

    def drop(self, rows: pd.Series, why: str) -> None:
        self.note(rows, why)
        if rows.any():
            self.cells = self.cells[~rows.to_numpy()].copy()

    def by_file(self, values: dict[str, str]) -> np.ndarray:
        """For each row, the value of its file."""
        return np.array([values[file] for file in self.cells.index.levels[0]], dtype=object)[self.cells.index.codes[0]]

    def _first(self, rows: pd.Series | np.ndarray) -> tuple[str, int]:
        return rows.idxmax() if isinstance(rows, pd.Series) else self.cells.index[rows.argmax()]


def read(name: str, found: list[files.File], layout: Layout) -> Table:
    """Files of one sensor, or all if their names give none, must have the same columns."""
    parts, marks, sources = {}, {}, {}
    first_of: dict[str | None, str] = {}
    spelling: dict[str, str] = {}
    for file in found:
        try:
            tables = list(_tables_in(file, layout))
        except UNREADABLE as error:
            raise InputError(f"{file.name} cannot be read as a table: {str(error).strip()}") from error
        for label, part, marks[label] in tables:
            part = part.rename(columns=lambda column: spelling.setdefault(cells.fold(column), column))
            parts[label], sources[label] = part, file
            first = first_of.setdefault(file.labels.get("sensor"), label)
            if odd := set(part) ^ set(parts[first]):
                raise InputError(
                    f"{label} and {first} do not have the same columns: only one has {min(odd)!r}. "
                    "Choose the files with pattern=, or a workbook's sheet with sheet=."
                )
    table = Table(name, pd.concat(parts), sources, marks)
    _drop_rows_without_data(table)
    if table.cells.empty:
        raise InputError(f"{name} has no rows under its header.")
    return table


def _tables_in(file: files.File, layout: Layout) -> Iterator[tuple[str, pd.DataFrame, str]]:
    content, name, mark = file.content(), file.name, {"point": ".", "comma": ",", None: None}[layout.decimal]
    if file.kind in files.TEXT:
        yield name, *delimited.read(content, name, mark, layout.columns)
    elif file.kind in files.WORKBOOKS:
        yield from workbooks.read(content, name, mark, layout.sheet, layout.columns)
    else:
        frame = _from_json(content, name) if file.kind in files.JSON else _from_parquet(content, name)
        for column in frame.select_dtypes(["category", object]):  # a list is read as a CSV file would spell it
            is_list = frame[column].astype(object).map(pd.api.types.is_list_like)
            frame[column] = frame[column].astype(object).mask(is_list, frame[column][is_list].map(_spelled))
        yield name, named(frame, list(layout.columns or map(str, frame.columns)), 1, name), mark or "."


def _spelled(values: object) -> str:
    return str(np.array(values, dtype=object).tolist())


def _from_json(content: bytes, name: str) -> pd.DataFrame:
    is_array = content.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"[")
    rows = json.loads(content) if is_array else [json.loads(line) for line in content.splitlines() if line.strip()]
    if not rows or not all(isinstance(row, dict) for row in rows):
        raise InputError(f"{name} must hold a JSON object for each row, in a list or one on each line.")
    return pd.json_normalize(rows)


def _from_parquet(content: bytes, name: str) -> pd.DataFrame:
    shape = parquet.read_metadata(io.BytesIO(content))
    limits.within(name, shape.num_rows * shape.num_columns, limits.MOST_CELLS, "cells")
    frame = pd.read_parquet(io.BytesIO(content))
    return frame.reset_index(drop=frame.index.names == [None], allow_duplicates=True)


def _drop_rows_without_data(table: Table) -> None:
    filled, words, names = np.zeros((3, len(table.cells)), dtype=int)
    for column, values in table.cells.items():
        present = values.notna().to_numpy()
        if values.dtype == object:
            codes, unique = pd.factorize(values)
            texts = [*(str(value).strip() for value in unique), ""]
            present = np.array([bool(text) and not cells.is_error(text) for text in texts])[codes]
            is_word = [not cells.looks_numeric(text) and not cells.is_list(text) for text in texts]
            words += present & np.array(is_word)[codes]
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
