"""Reads a workbook's sheets, after making sure that they are small enough to hold."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import IO
from xml.etree.ElementTree import iterparse

import pandas as pd

from authbook.data.own import cells, limits
from authbook.data.own.header import HEAD_ROWS, header_row, named
from authbook.errors import InputError

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,10})"[^>]*(?<!/)>')
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_SMALL, _SPARSEST = 10**6, 20  # a larger sheet may span this many cells for each that is filled


def read(
    content: bytes, name: str, decimal: str | None, sheet: str | None, columns: Sequence[str] | None
) -> Iterator[tuple[str, pd.DataFrame, str]]:
    """The label, the cells and the decimal mark of the sheet asked for, or else of all that hold a table."""
    if zipfile.is_zipfile(io.BytesIO(content)):  # the old .xls is not, and cannot be over 256 columns wide
        _refuse_if_large(zipfile.ZipFile(io.BytesIO(content)), name)
    options = {"header": None, "dtype": object, "engine": "calamine", "keep_default_na": False, "na_values": [""]}
    sheets = pd.read_excel(io.BytesIO(content), None, **options)
    found = {
        title: grid
        for title, grid in sheets.items()
        if (cells.fold(title) == cells.fold(sheet) if sheet else grid.shape[1] > 1 and len(grid) > 2)
    }
    if not found:
        wanted = repr(sheet) if sheet else "with a table"
        raise InputError(f"{name} has no sheet {wanted}. Its sheets: {', '.join(sheets)}.")
    for title, grid in found.items():
        label, head = name if len(found) == 1 else f"{name}, sheet {title}", grid[:HEAD_ROWS].fillna("")
        header = header_row(head.map(str).to_numpy().tolist(), label, columns)
        typed = [cell for cell in head[header + 1 :].to_numpy().flat if isinstance(cell, str)]
        body = named(grid[header + 1 :], list(columns or map(str, head.iloc[header])), header + 2, label)
        yield label, body.infer_objects(), decimal or cells.decimal_mark(typed, label, point_is_usual=True)


def _refuse_if_large(archive: zipfile.ZipFile, name: str) -> None:
    """A sheet is loaded as one block, out to its furthest cell."""
    limits.within(
        name, sum(part.file_size for part in archive.infolist()), limits.MOST_UNPACKED_BYTES, "unpacked bytes"
    )
    for part in archive.namelist():
        if not re.search(r"sheets/[^/]+$|^content\.xml$", part):
            continue
        count = rows = width = 0
        with archive.open(part) as xml:
            for row, column, filled in _open_document(xml) if part == "content.xml" else _office(xml):
                count, rows, width = count + filled, max(rows, row), max(width, column)
        if width > limits.MOST_COLUMNS or rows * width > max(_SMALL, _SPARSEST * count):
            raise InputError(
                f"{name} has a sheet that reaches out to row {rows:,} and column {width:,}, with only {count:,} cells "
                f"filled. Delete the far-off cells, and keep within {limits.MOST_COLUMNS:,} columns."
            )
        limits.within(name, rows * width, limits.MOST_SHEET_CELLS, "cells in a sheet")


def _office(xml: IO[bytes]) -> Iterator[tuple[int, int, int]]:
    """The furthest row and column, and the number of filled cells, of each piece of an .xlsx sheet."""
    rest = b""
    while piece := xml.read(2**22):
        whole, end, rest = (rest[-4096:] + piece).rpartition(b">")
        if found := _FILLED_CELL.findall(whole + end):
            letters = max({column for column, _ in found}, key=lambda column: (len(column), column))
            column = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
            yield max(int(row) for _, row in found), column, len(found)


def _open_document(xml: IO[bytes]) -> Iterator[tuple[int, int, int]]:
    """The same for each filled cell of an .ods file, which counts repeats in place of giving addresses."""
    row = 0
    for _, element in iterparse(xml):
        if element.tag == f"{_ODF}table":
            row = 0
        elif element.tag == f"{_ODF}table-row":
            row, column = row + int(element.get(f"{_ODF}number-rows-repeated", 1)), 0
            for cell in element:
                repeats = int(cell.get(f"{_ODF}number-columns-repeated", 1))
                column += repeats
                if len(cell) or any(key.endswith("value-type") for key in cell.attrib):
                    yield row, column, repeats
            element.clear()
