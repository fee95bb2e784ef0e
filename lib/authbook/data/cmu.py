"""Reads the CMU keystroke benchmark."""

import numpy as np
import pandas as pd

from authbook.data.recordings import content_id
from authbook.data.sources import Source, damaged, locate

KEYS = ["period", "t", "i", "e", "five", "Shift.r", "o", "a", "n", "l", "Return"]
_PUBLISHED = "e02a8b4575e3485806d09eceddb22be7"


def load(source: Source | None = None) -> pd.DataFrame:
    """A row of 31 timings (ms) for each sample, indexed by user, session and repetition."""
    source = source or locate("cmu")
    try:
        table = pd.read_csv(source.path, index_col=["subject", "sessionIndex", "rep"]).astype(float).sort_index()
    except ValueError as error:
        raise damaged("cmu", source.path, f"it is not a comma-separated table of timings ({error})") from error
    if not source.simulated and _content(table) != _PUBLISHED:
        raise damaged("cmu", source.path, "it is cut short, or its rows differ from the original's")
    return (1000 * table).round(1).rename_axis(["user", "session", "repetition"])


def _content(table: pd.DataFrame) -> str:
    return content_id(table.fillna(-1).to_numpy()) + content_id(np.stack(table.index.codes))
