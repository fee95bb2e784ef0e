"""Names a call by all that its result depends on: arguments, our code, and library versions."""

import dataclasses
import inspect
import sys
from collections.abc import Callable
from functools import cache
from importlib import metadata
from typing import Any

import numpy as np
import xxhash

from authbook.fits.code import code_behind

LIBRARIES = (
    "catboost", "ctgan", "imbalanced-learn", "keras", "lightgbm", "mealpy", "numpy", "pandas", "rdt",
    "scikit-learn", "scipy", "sdmetrics", "tensorflow", "torch",
)  # fmt: skip
_VERSIONED = {"builtins", "sklearn", *LIBRARIES}


class UnidentifiableError(TypeError):
    """A call involves code whose changes we would not notice, such as a reader's own model."""


def identify_call(function: Callable, *arguments: object) -> str:
    modules: set[str] = set()
    described = describe((function, *arguments), modules)
    return xxhash.xxh3_128_hexdigest(repr((described, code_behind(modules), versions())).encode())


@cache
def versions() -> dict[str, str]:
    """With the installer, since conda's and pip's builds of one version train different networks."""
    found = {name: metadata.distribution(name) for name in LIBRARIES}
    return {name: f"{one.version} ({(one.read_text('INSTALLER') or 'source').strip()})" for name, one in found.items()}


def describe(value: Any, modules: set[str]) -> Any:
    """Plain values that equal arguments share. Adds the modules of ours that it meets to `modules`."""
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.ndarray) and value.dtype != object:
        return [*value.shape, value.dtype.str, xxhash.xxh3_128_hexdigest(np.ascontiguousarray(value).data)]
    if isinstance(value, list | tuple | np.ndarray):
        return [describe(item, modules) for item in value]
    if isinstance(value, dict):
        return {str(key): describe(item, modules) for key, item in value.items()}
    if inspect.isclass(value) or inspect.isfunction(value):
        package = value.__module__.partition(".")[0]
        if package == "authbook" and "<" not in value.__qualname__:
            modules.add(value.__module__)
        elif package not in _VERSIONED or not hasattr(sys.modules[value.__module__], value.__name__):
            raise UnidentifiableError(value.__qualname__)
        return f"{value.__module__.rpartition('.')[2]}.{value.__qualname__}"
    if dataclasses.is_dataclass(value):
        settings = {field.name: getattr(value, field.name) for field in dataclasses.fields(value) if field.compare}
    elif hasattr(value, "get_params"):
        settings = value.get_params(deep=False)
    elif hasattr(value, "get_n_splits"):
        settings = vars(value)
    else:
        raise UnidentifiableError(type(value).__qualname__)
    return describe({"": type(value), **settings}, modules)
