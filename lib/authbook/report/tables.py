"""Writes tables as HTML, LaTeX and CSV."""

import html
import math
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import NamedTuple

import pandas as pd

from authbook.metrics.intervals import Estimate

type Digits = int | Mapping[str, int]
_IN_LATEX = str.maketrans({"−": "$-$", "≥": r"$\geq$", "≤": r"$\leq$", "<": "$<$", ">": "$>$", "→": r"$\to$"})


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


def show_p(p: float, digits: int = 3) -> str:
    """A p-value is never shown as zero."""
    return f"< {10**-digits:.{digits}f}" if p < 10**-digits else show(p, digits)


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
        places, kind = _places(digits, name), ' class="number"' if _is_numeric(values) else ""
        cells = [_cell(show_p(value, places) if name == "p" else value, places) for value in values]
        heading = html.escape(str(name))
        columns.append([f'<th scope="col"{kind}>{heading}</th>', *(f"<td{kind}>{cell}</td>" for cell in cells)])
    head, *body = (f"<tr>{''.join(row)}</tr>" for row in zip(*columns, strict=True))
    grid = f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
    return f'{caption_html(caption)}<div class="result-table" tabindex="0">{grid}</div>'


def _cell(value: object, digits: int) -> str:
    """In a narrow column, an interval or a deviation may go under its value. Nothing else in a number breaks."""
    text = value if isinstance(value, Html) else html.escape(show(value, digits))
    if isinstance(value, Estimate | Spread) and " " in text:
        return "<span>{}</span> <span>{}</span>".format(*text.split(" ", 1))
    return text


def to_latex(table: pd.DataFrame, caption: str = "", digits: Digits = 2) -> str:
    """The table as it is shown. It needs the package booktabs."""
    shown, alignment = {}, ""
    for name, values in _flat(table).items():
        shown[str(name)] = [(show_p if name == "p" else show)(value, _places(digits, name)) for value in values]
        alignment += "r" if _is_numeric(values) else "l"
    grid = pd.DataFrame(shown).to_latex(index=False, escape=True, column_format=alignment)
    return f"% {' '.join(caption.split())}\n{grid.translate(_IN_LATEX)}"


def _places(digits: Digits, column: str) -> int:
    return digits if isinstance(digits, int) else digits.get(column, 2)


def _is_numeric(values: Iterable) -> bool:
    return any(isinstance(value, Real | Estimate | Spread) for value in values)


def to_csv(table: pd.DataFrame) -> str:
    """Intervals and deviations get columns of their own."""
    columns = {}
    for name, values in _flat(table).items():
        compound = next((type(value) for value in values if isinstance(value, Estimate | Spread)), None)
        columns[as_text(name)] = [as_text(value[0] if isinstance(value, tuple) else value) for value in values]
        for field in compound._fields[1:] if compound else ():
            columns[as_text(f"{name} {field}")] = [getattr(value, field, None) for value in values]
    return pd.DataFrame(columns).to_csv(
        index=False, float_format=lambda value: repr(float(f"{value:.10g}")), lineterminator="\n"
    )


def as_text(value: object) -> object:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
