"""A study's result as plain values, and as JSON with a line for each row of a table."""

import json
from typing import Any

import numpy as np
import pandas as pd

from authbook.metrics.intervals import Estimate
from authbook.metrics.results import Errors, Identified

_KINDS = {kind.__name__: kind for kind in (Estimate, Errors, Identified)}


def flatten(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, pd.DataFrame):
        index = {} if isinstance(value.index, pd.RangeIndex) else {"index": list(value.index), "of": value.index.name}
        value = {"": "table", **index, "columns": list(value.columns), "rows": list(value.itertuples(False, None))}
    elif type(value) in _KINDS.values():
        value = {"": type(value).__name__, **(value._asdict() if isinstance(value, Estimate) else vars(value))}
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: flatten(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [flatten(item) for item in value]
    if isinstance(value, float):
        return float(f"{value:.12g}")
    if value is None or isinstance(value, str | int):
        return value
    raise TypeError(f"A study returns small tables, numbers and text under text keys, not this {type(value).__name__}.")


def restore(value: Any) -> Any:
    if isinstance(value, list):
        return [restore(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("") == "table":
        return pd.DataFrame(value["rows"], value.get("index"), value["columns"]).rename_axis(value.get("of"))
    fields = {key: restore(item) for key, item in value.items() if key}
    return _KINDS[value[""]](**fields) if "" in value else fields


def to_json(value: Any, indent: str = "") -> str:
    def line(item: Any) -> str:
        return json.dumps(item, ensure_ascii=False, separators=(",", ":"))

    if isinstance(value, dict) and value:
        lines = [f"{line(key)}: {to_json(item, indent + ' ')}" for key, item in value.items()]
    elif isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        lines = [line(item) for item in value]
    else:
        return line(value)
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{indent} " + f",\n{indent} ".join(lines) + f"\n{indent}{closing}"
