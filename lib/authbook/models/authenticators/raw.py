"""Takes columns out of a raw log that a program hands over."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from authbook.data import roles
from authbook.errors import InputError

MOST_ROWS = 5_000_000


def checked(log: Any) -> pd.DataFrame:
    if not isinstance(log, pd.DataFrame):
        raise InputError(f"Give a log as a pandas DataFrame, not as a {type(log).__name__}.")
    if len(log) > MOST_ROWS:
        raise InputError(f"This log is over the limit of {MOST_ROWS:,} rows. Use a part of it.")
    return log


def named(log: pd.DataFrame, role: str, required: bool = False) -> str | None:
    found = _usually(role, tuple(log.columns))
    found = [role] if found.count(role) == 1 else found
    if len(found) > 1 or (required and not found):
        raise InputError(f"Name one column of the log {role!r}. It has: {', '.join(map(str, log.columns))}.")
    return found[0] if found else None


def numbers(log: pd.DataFrame, column: str | None) -> np.ndarray:
    """Dates and durations become nanoseconds. Gaps become NaN."""
    values = log[column]
    if values.dtype.kind in "mM":
        return np.where(values.isna(), np.nan, values.dt.as_unit("ns").array.asi8)
    try:
        return (
            values.to_numpy(float)
            if values.dtype.kind in "iuf"
            else pd.to_numeric(values).to_numpy(float, na_value=np.nan)
        )
    except (TypeError, ValueError) as error:
        raise InputError(
            f"The column {column!r} must hold numbers, or dates from pandas.to_datetime: {error}"
        ) from error


def runs(log: pd.DataFrame, *of: str) -> np.ndarray:
    """Numbers the rows by the columns that have these roles, in order of appearance."""
    columns = [column for role in of for column in _usually(role, tuple(log.columns))]
    return (
        log.groupby(columns, sort=False, dropna=False, observed=True).ngroup().to_numpy()
        if columns
        else np.zeros(len(log), int)
    )


@lru_cache(256)
def _usually(role: str, columns: tuple[str, ...]) -> list[str]:
    return roles.usually(role, columns)
