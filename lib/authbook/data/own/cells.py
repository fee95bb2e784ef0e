"""What a cell's text means: a number, a gap, a date or a name."""

import re
import unicodedata
import warnings
from collections.abc import Iterable

import numpy as np
import pandas as pd

from authbook.errors import InputError

_ERROR = re.compile(r"#(N/A|NV|DIV/0!|\w+[!?])|Err:\d+|#{3,}", re.IGNORECASE)
_GAPS = {"", "na", "n/a", "nan", "null", "none", "-", "–", "—", "?", "."}
_TIDY = str.maketrans({"\u2212": "-", "'": None, "\u2019": None, " ": None})
_NUMBER = re.compile(r"[-+]?[\d.,]*\d[.,]?(e[-+]?\d+)?", re.IGNORECASE)
_TIME = r"(?:\d+:\d\d?:\d\d?(?:[.,:]\d+)?|\d+:\d\d[.,]\d+)"
_WITH_UNIT = re.compile(r"(.*\d)(ms|s|µs|us|ns|g|m/s2|m/s\^2|rad/s|px|%)")


def fold(name: object) -> str:
    """The same for names that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).split()).casefold()


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}" + "s" * int(number != 1)


def natural(name: str) -> list:
    """A sort key that puts s2 before s10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d{1,30})", fold(name)))]


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


def is_gap(text: str) -> bool:
    return text.lower() in _GAPS or is_error(text)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().translate(_TIDY)


def looks_numeric(text: str) -> bool:
    return bool(_NUMBER.fullmatch(_tidy(text)))


def _grouped(mark: str) -> str:
    return rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+"


def decimal_mark(texts: Iterable[str], file: str, point_is_usual: bool) -> str:
    """Point or comma, from the numbers that can only be read in one way."""
    votes, doubtful = {".": 0, ",": 0}, None
    for text in (_tidy(text) for text in texts if looks_numeric(text) and not is_list(text)):
        mark = max(votes, key=text.rfind)
        if re.fullmatch(_grouped(mark), text):
            doubtful = text if mark == "," or not point_is_usual else doubtful
        elif text.count(mark) == 1:
            votes[mark] += 1
    if doubtful and not any(votes.values()):
        raise InputError(
            f"{file}: {doubtful} could be a fraction or a number over a thousand. Give decimal=point or decimal=comma."
        )
    return max(votes, key=lambda mark: votes[mark])


def numbers(values: pd.Series, decimal: str) -> tuple[pd.Series, pd.Series]:
    """The values as floats, with NaN for gaps; and which of them are text that is no number."""
    if pd.api.types.is_numeric_dtype(values):
        parsed = values.astype(float)
        return parsed.where(np.isfinite(parsed)), pd.Series(False, values.index)
    codes, unique = pd.factorize(values)
    group = "," if decimal == "." else "."
    whole = rf"({_grouped(group)}|[-+]?\d*)"
    spelling = re.compile(rf"(?=.*\d){whole}(\{decimal}\d*)?(e[-+]?\d+)?", re.IGNORECASE)

    # A unit is part of the spelling only if every cell has the same.
    units = {
        found and found[2]
        for cell in unique[:200]
        if not is_gap(str(cell))
        for found in [_WITH_UNIT.fullmatch(_tidy(str(cell)))]
    }
    unit = units.pop() or "" if len(units) == 1 else ""

    def parse(cell: object) -> tuple[float, bool]:
        if isinstance(cell, int | float):
            return cell, False
        text = _tidy(str(cell)).removesuffix(unit)
        if spelling.fullmatch(text) and text[0] not in "eE":
            return float(text.replace(group, "").replace(decimal, ".")), False
        return np.nan, not is_gap(text)

    found, is_text = np.array([*map(parse, unique), (np.nan, False)], dtype=float)[codes].T
    return pd.Series(np.where(np.isfinite(found), found, np.nan), values.index), pd.Series(is_text == 1, values.index)


def labels(values: pd.Series) -> pd.Series:
    """Tidy text, with "" for gaps. Whole numbers read the same from a spreadsheet (7.0) as from a CSV file (7)."""
    codes, unique = pd.factorize(values)
    texts = [re.sub(r"^(-?\d+)[.,]0+$", r"\1", " ".join(str(value).split())) for value in unique]
    return pd.Series(
        np.array([*("" if is_error(text) else text for text in texts), ""], dtype=object)[codes], values.index
    )


def look_like_dates(texts: pd.Series) -> np.ndarray:
    return texts.str.contains(rf"^{_TIME}$|\d[-/. ]+\w+[-/., ]+\d|^[A-Za-z]+\.? \d+, \d").to_numpy(bool)


def date_readings(texts: pd.Series) -> list[np.ndarray]:
    """The texts as seconds, in each way that reads all of them as dates or times: month first, day first, or none."""
    if not look_like_dates(texts).all():
        return []
    # After the seconds, a colon sets off a count of milliseconds.
    texts = texts.str.replace(
        r"(:\d\d?:\d\d?)([:,])(\d+)", lambda m: f"{m[1]}.{m[3].zfill(3 * (m[2] == ':'))}", regex=True
    )
    if texts.str.fullmatch(_TIME).all():
        texts = texts.str.replace(r"^(\d+:\d\d)[.,](\d+)$", r"0:\1.\2", regex=True)  # minutes and seconds
        return [pd.to_timedelta(texts).dt.total_seconds().to_numpy()]
    year_first, readings = texts.str.match(r"\d{4}").all(), []
    for spelling, day_first in [("ISO8601", False), (None, False), (None, not year_first)]:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            dates = pd.to_datetime(texts, errors="coerce", utc=True, format=spelling, dayfirst=day_first)
        if dates.notna().all():
            readings.append((dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds().to_numpy())
            if year_first:
                break
    return readings


def is_list(text: str) -> bool:
    """Numbers in brackets, or three or more that are no single number or date."""
    items, text = list_items(text), text.strip()
    is_one = re.fullmatch(r"[-+]?\d{1,3}([ ,]\d{3})+([.,]\d+)?", text)
    return len(items) > (1 if text[:1] in "[({" else 2) and all(map(looks_numeric, items)) and not is_one


def list_items(cell: object) -> list[str]:
    text = str(cell).strip("[](){} ")
    return [
        item.strip("'\" ") for item in re.split(r"[;|]" if re.search(r"[;|]", text) else r"\s*,\s*|\s+", text) if item
    ]
