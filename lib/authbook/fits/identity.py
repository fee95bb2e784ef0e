"""Names a call by all that its result depends on: arguments, our code, and library versions."""

import dataclasses
import inspect
import sys
from collections.abc import Callable
from functools import cache
from importlib import metadata
from typing import Any

import numpy as np
import pandas as pd
import xxhash

from authbook.fits.code import code_behind

LIBRARIES = (
    "catboost", "ctgan", "keras", "lightgbm", "mealpy", "numpy", "pandas", "rdt",
    "scikit-learn", "scipy", "sdmetrics", "tensorflow", "torch",
)  # fmt: skip
_VERSIONED = {"builtins", "sklearn", *LIBRARIES}


class UnidentifiableError(TypeError):
    """A call involves code whose changes we would not notice, such as a reader's own model."""


def identify_call(function: Callable, *arguments: object) -> str:
    modules: set[str] = set()
    described = _describe((function, *arguments), modules)
    return xxhash.xxh3_128_hexdigest(repr((described, code_behind(modules), versions())).encode())


@cache
def versions() -> dict[str, str]:
    return {name: metadata.version(name) for name in LIBRARIES}


def _describe(value: Any, modules: set[str]) -> object:
    """Plain values that equal arguments share. Adds the modules of ours that it meets to `modules`."""
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float | bytes):
        return value
    if isinstance(value, np.ndarray):
        if value.dtype == object:
            return value.shape, [_describe(item, modules) for item in value.flat]
        return value.shape, value.dtype.str, xxhash.xxh3_128_hexdigest(np.ascontiguousarray(value).data)
    if isinstance(value, pd.DataFrame):
        return _describe((list(value.columns), list(value.index), value.to_numpy()), modules)
    if isinstance(value, list | tuple):
        return [_describe(item, modules) for item in value]
    if isinstance(value, dict):
        return {key: _describe(item, modules) for key, item in value.items()}
    if inspect.isclass(value) or inspect.isfunction(value):
        package = value.__module__.partition(".")[0]
        if package == "authbook" and "<" not in value.__qualname__:
            modules.add(value.__module__)
        elif package not in _VERSIONED or not hasattr(sys.modules[value.__module__], value.__name__):
            raise UnidentifiableError(value.__qualname__)
        return value.__module__, value.__qualname__
    if dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return _describe((type(value), fields), modules)
    if hasattr(value, "get_params"):
        return _describe((type(value), value.get_params(deep=False)), modules)
    raise UnidentifiableError(type(value).__qualname__)
