"""Writes tables as HTML and as CSV."""

import html
import math
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import NamedTuple

import pandas as pd

from authbook.metrics.intervals import Estimate

Digits = int | Mapping[str, int]


class Spread(NamedTuple):
    """A mean and a standard deviation."""

    mean: float
    sd: float


class Html(str):
    """Markup of our own, which is not escaped."""


def show(value: object, digits: int = 2) -> str:
    """A value as a table or a sentence prints it."""
    if isinstance(value, Estimate):
        return show(value.value, digits) + _interval(value, digits)
    if isinstance(value, Spread):
        return show(value.mean, digits) + ("" if math.isnan(value.sd) else f" ± {show(value.sd, digits)}")
    if isinstance(value, Integral):
        return f"{int(value):,}"
    if isinstance(value, Real):
        return "–" if math.isnan(value) else f"{float(value):z,.{digits}f}".replace("-", "−")
    return "–" if value is None else str(value)


def percent(estimate: Estimate, digits: int = 1) -> str:
    """For a sentence: 95.1% (94.0–96.5)."""
    return f"{show(estimate.value, digits)}%{_interval(estimate, digits)}"


def _interval(estimate: Estimate, digits: int) -> str:
    if math.isnan(estimate.low):
        return ""
    return f" ({show(estimate.low, digits)}{' to ' if estimate.low < 0 else '–'}{show(estimate.high, digits)})"


def listed(items: Iterable[object]) -> str:
    """As in: a, b and c."""
    *first, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def _flat(table: pd.DataFrame) -> pd.DataFrame:
    return table.reset_index(drop=table.index.names == [None])


def caption_html(caption: str) -> str:
    return f'<p class="result-caption">{html.escape(caption)}</p>' if caption else ""


def to_html(table: pd.DataFrame, caption: str = "", digits: Digits = 2) -> str:
    columns = []
    for name, values in _flat(table).items():
        places = digits if isinstance(digits, int) else digits.get(name, 2)
        numeric = any(isinstance(value, Real | Estimate | Spread) for value in values)
        kind = ' class="number"' if numeric else ""
        cells = [value if isinstance(value, Html) else html.escape(show(value, places)) for value in values]
        heading = html.escape(str(name))
        columns.append([f'<th scope="col"{kind}>{heading}</th>', *(f"<td{kind}>{cell}</td>" for cell in cells)])
    head, *body = (f"<tr>{''.join(row)}</tr>" for row in zip(*columns, strict=True))
    grid = f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
    return f'{caption_html(caption)}<div class="result-table" tabindex="0">{grid}</div>'


def to_csv(table: pd.DataFrame) -> str:
    """Intervals and deviations get columns of their own."""
    columns = {}
    for name, values in _flat(table).items():
        compound = next((type(value) for value in values if isinstance(value, Estimate | Spread)), None)
        columns[_as_text(name)] = [_as_text(value[0] if isinstance(value, tuple) else value) for value in values]
        for field in compound._fields[1:] if compound else ():
            columns[_as_text(f"{name} {field}")] = [getattr(value, field, None) for value in values]
    return pd.DataFrame(columns).to_csv(
        index=False, float_format=lambda value: repr(float(f"{value:.10g}")), lineterminator="\n"
    )


def _as_text(value: object) -> object:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
