"""Kinds of parameter value. Each takes a Python value or typed text, and returns the checked value."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from authbook.errors import InputError

type Kind = Callable[[Any], Any]


def choose_from(typed: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    hint = "".join(f"Did you mean {close}? " for close in difflib.get_close_matches(typed, choices, n=1))
    return f"{hint}Choose from: {', '.join(choices)}."


def whole(low: int, high: int, multiple_of: int = 1) -> Kind:
    def check(value: Any) -> int:
        text = str(value).strip()
        if not re.fullmatch(r"\d{1,12}", text) or not low <= int(text) <= high or int(text) % multiple_of:
            kind = "a whole number" if multiple_of == 1 else f"a multiple of {multiple_of}"
            raise InputError(f"Give {kind} from {low:,} to {high:,}.")
        return int(text)

    return check


def number(low: float, high: float) -> Kind:
    def check(value: Any) -> float:
        try:
            if low <= float(str(value)) <= high:
                return float(value)
        except ValueError:
            pass
        raise InputError(f"Give a number from {low:g} to {high:g}.")

    return check


def one_of(choices: Sequence, aliases: Mapping[str, Any] | None = None) -> Kind:
    known = {str(choice).lower(): choice for choice in choices} | dict(aliases or {})

    def check(value: Any) -> Any:
        typed = str(value).strip().lower()
        if typed not in known:
            raise InputError(choose_from(typed, map(str, choices)))
        return known[typed]

    return check


def several(kind: Kind, groups: Mapping[str, Sequence] | None = None, at_least: int = 1, sort: bool = False) -> Kind:
    """A list, or text such as "knn,rf", "[1, 2]", "1-5,7" or the name of a group."""
    named = {name.lower(): members for name, members in (groups or {}).items()}

    def check(value: Any) -> list:
        items: list = []
        for item in _items(value):
            span = re.fullmatch(r"(\d{1,3})-(\d{1,3})", item)
            members = range(int(span[1]), int(span[2]) + 1) if span else named.get(item.lower(), [item])
            try:
                items += [kind(member) for member in members]
            except InputError as error:
                raise InputError(f"{error} Or a group: {', '.join(groups)}." if groups else str(error)) from None
        items = list(dict.fromkeys(items))
        if len(items) < at_least:
            raise InputError(f"Give at least {at_least}, separated by commas.")
        return sorted(items) if sort else items

    return check


def _items(value: Any) -> list[str]:
    if isinstance(value, list | tuple | range):
        return [str(item) for item in value]
    return [item for part in str(value).strip("[]() ").split(",") if (item := part.strip(" '\""))]


def text(value: Any) -> str:
    if not str(value).strip():
        raise InputError("Give a name.")
    return str(value)


def texts(value: Any) -> list[str]:
    """Names separated by commas. They may hold brackets and dashes, so `several` would misread them."""
    return [text(item) for item in (value if isinstance(value, list | tuple) else str(value).split(","))]


def existing_path(value: Any) -> str:
    if not Path(text(value)).expanduser().exists():
        raise InputError("There is no such file or folder.")
    return str(value)


def factory(value: Any) -> str:
    if not re.fullmatch(r"\w+(\.\w+)*:\w+", str(value)):
        raise InputError("Name a function that returns a scikit-learn estimator, as package.module:factory.")
    return str(value)
