"""Reads the recorded run: the paper profile's results, as `authbook record` exported them."""

import json
from pathlib import Path

import pandas as pd

from authbook import runtime

COLUMNS = {
    "claims": ["id", "paper", "ours", "low", "high", "verdict", "profile", "data", "reason", "note"],
    "findings": ["id", "value", "low", "high", "profile", "data"],
}


def folder() -> Path:
    return runtime.BOOK / "recorded"


def results(kind: str) -> pd.DataFrame:
    """The recorded "claims" or "findings". Empty if nothing has been recorded."""
    path = folder() / f"{kind}.csv"
    table = pd.read_csv(path) if path.exists() else pd.DataFrame(columns=COLUMNS[kind])
    return table.fillna({"reason": "", "note": ""})


def table_csv(notebook: str, name: str) -> str | None:
    path = folder() / notebook / f"{name}.csv"
    return path.read_text("utf-8") if path.exists() else None


def provenance(part: str) -> dict:
    path = folder() / part / "provenance.json"
    return json.loads(path.read_bytes()) if path.exists() else {}
