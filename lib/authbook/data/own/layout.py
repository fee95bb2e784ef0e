"""What a researcher can say about their files."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How to read the files. A column left at None is found by its usual names, except `session` and `order`."""

    user: str | None = None
    session: str | None = None
    order: str | None = None
    features: Sequence[str] | None = None
    include: Sequence[str] | None = None
    exclude: Sequence[str] | None = None
    decimal: str | None = None
    sheet: str | None = None
    columns: Sequence[str] | None = None  # their names, for files without a header
    pattern: str | None = None  # names parts of each file's path, as in "{sensor}_walk{session}_user{user}.txt"
    time: str | None = None
    # For a row per key, or per press and per release
    key: str | None = None
    press: str | None = None
    release: str | None = None
    direction: str | None = None
    entry: str | Sequence[str] | None = None
    password: str | None = None
    # For motion
    activity: str | None = None
    sensor: str | None = None
    device: str | None = None
    rate: float | None = None
    gravity: str | None = None  # "scale" brings each recording to g, and "ignore" checks nothing
