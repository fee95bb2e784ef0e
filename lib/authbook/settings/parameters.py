"""Checks a notebook's parameters and fills in those left open."""

from collections.abc import Mapping
from typing import Any

from authbook.errors import InputError
from authbook.settings.catalog import Notebook
from authbook.settings.kinds import Kind, choose_from, number, one_of, whole
from authbook.settings.study import PROFILES

KINDS: dict[str, Kind] = {
    "profile": one_of(PROFILES),
    "seed": whole(0, 2**32 - 1),
    "seeds": whole(1, 100),
    "test_share": number(0.01, 0.9),
    "scaling": one_of(["none", "standard", "minmax"]),
}


def check(notebook: Notebook, given: Mapping[str, Any]) -> dict[str, Any]:
    """The given parameters as Python values."""
    checked: dict[str, Any] = {}
    kinds = {**KINDS, **notebook.study.kinds}
    for name, value in given.items():
        if name not in notebook.parameters:
            raise InputError(f"{notebook.name} has no parameter {name!r}. {choose_from(name, notebook.parameters)}")
        # "none" is also a choice of scaling, which is not the same as leaving it open.
        if (
            notebook.parameters[name].default is None
            and str(value).lower() == "none"
            and (name, value) != ("scaling", "none")
        ):
            checked[name] = None
            continue
        try:
            checked[name] = kinds[name](value) if name in kinds else value
        except InputError as error:
            raise InputError(f"{name}={value} is not valid. {error}") from None
    return checked


def resolve(notebook: Notebook, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every parameter's value: given, or else the default, or else the profile's or what the others imply."""
    values = check(notebook, {name: default for name, (default, _) in notebook.parameters.items()} | dict(given))
    sizes = notebook.sizes(values["profile"])
    return dict(notebook.study.settle({name: sizes.get(name) if one is None else one for name, one in values.items()}))


def as_typed(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
