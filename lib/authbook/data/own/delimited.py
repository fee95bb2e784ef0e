"""Reads a text file of separated values, from its header row down."""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from typing import Any

import chardet
import clevercsv
import pandas as pd

from authbook.data.own import cells, limits
from authbook.data.own.header import HEAD_ROWS, header_row, named
from authbook.errors import InputError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1250", "cp1251", "cp1252"]


def read(content: bytes, name: str, decimal: str | None, columns: Sequence[str] | None) -> tuple[pd.DataFrame, str]:
    """The cells, and the file's decimal mark."""
    encoding = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not a text file. Save it as CSV in UTF-8.")
    lines = io.TextIOWrapper(io.BytesIO(content), encoding)
    head = list(islice(iter(lambda: lines.readline(100 * limits.MOST_COLUMNS + 1), ""), HEAD_ROWS))
    limits.within(name, max(map(len, head), default=0), 100 * limits.MOST_COLUMNS, "characters in a line")
    sample = [line for line in head if re.search(r"\d", line)][-10:]
    # Some loggers end each row with a semicolon, whatever separates its cells.
    ended = all(line.rstrip().endswith(";") and line.count(";") == 1 for line in sample)
    head, sample = ([line.partition(";")[0] if ended else line for line in some] for some in (head, sample))
    separator = _separator(head, sample, name)
    # A typed quotation mark that nobody escaped would open a cell, and swallow the rows below.
    bare = re.compile(rf'[^"]*(^|{re.escape(separator)}) *"({re.escape(separator)}[^"]*|\s*)')
    is_bare = b'"' in content and any(bare.fullmatch(line) for line in chain(head, lines) if line.count('"') == 1)
    quoting: Any = csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL
    tidy = [line.strip().expandtabs(1) for line in head] if separator == " " else head
    rows = list(csv.reader(tidy, delimiter=separator, skipinitialspace=True, quoting=quoting))
    header = header_row(rows, name, columns)
    body = [cell for row in rows[header + 1 :] for cell in row]
    decimal = decimal or cells.decimal_mark(body, name, point_is_usual=separator != ";")
    # Labels such as 007 must keep their spelling, so only columns that start with fractions or clocks are parsed here.
    found = list(zip_longest(*rows[header + 1 :], fillvalue=""))
    measured = re.compile(rf"-?(\d*{re.escape(decimal)}\d+.*|[1-9]\d{{6,14}})")
    numeric = {place for place, column in enumerate(found) if any(map(measured.fullmatch, column))}
    names = list(columns or rows[header])
    width = max(len(names), len(found)) + 1
    limits.within(name, width - 1, limits.MOST_COLUMNS, "columns")
    # Each line becomes a whole row of cells, however short it is.
    if width * max(content.count(b"\n"), content.count(b"\r")) > max(5 * 10**7, 4 * len(content)):
        raise InputError(
            f"{name} has {width - 1:,} columns, and a great many lines that are nearly empty. Delete those."
        )
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame = pd.read_csv(
            io.BytesIO(content),
            encoding=encoding,
            sep=r"\s+" if separator == " " else separator,
            decimal=decimal,
            quoting=quoting,
            comment=";" if ended else None,
            skiprows=header + 1,
            names=range(width),
            index_col=False,
            dtype={place: str for place in range(width) if place not in numeric},
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=[""],
        )
    return named(frame, names, header + 2, name), decimal


def _separator(head: list[str], sample: list[str], name: str) -> str:
    # Quoted text and lists may hold any mark.
    plain = [re.sub(r'"[^"]*"|\[[^]]*\]|["\']', "x", line).rstrip("\n") for line in sample]
    # Rows may hold two marks equally often, as with decimal commas or lists. The header holds only the separator.
    words = [line for line in head if not re.search(r"(?<![\w.])\d", line)]
    steady = {mark: counts.pop() for mark in ",;\t|" if len(counts := {line.count(mark) for line in plain}) == 1}
    shared = [mark for mark, count in steady.items() if count and any(line.count(mark) == count for line in words)]
    if len(shared) == 1:
        return shared[0]
    dialect = clevercsv.Sniffer().sniff("\n".join(plain), delimiters=list(",;\t|")) if sample else None
    if dialect and dialect.delimiter:
        return dialect.delimiter
    if sample and len(sample[-1].split()) > 1:
        return " "
    raise InputError(f"{name} has no rows of numbers separated by commas, semicolons, tabs or spaces.")
