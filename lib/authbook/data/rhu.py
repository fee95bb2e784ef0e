"""Reads the RHU keystroke data from its MySQL dump."""

import io
from pathlib import Path

import numpy as np
import pandas as pd

from authbook.data.keystrokes import timings
from authbook.data.recordings import content_id
from authbook.data.sources import Source, damaged, locate
from authbook.vocabulary import RHU_PASSWORD

INSERT = b"INSERT INTO `user_string_keystrokes` VALUES"
_COLUMNS = ["user", "sample_id", "key", "press", "release", "repetition"]
_SAMPLE = ["user", "sample_id", "repetition"]
_PUBLISHED = "64575c714edcf1ae"


def load(source: Source | None = None) -> pd.DataFrame:
    """A row of 53 timings (ms) for each sample, indexed by user, sample_id and repetition."""
    events = load_events(source)
    keys = len(RHU_PASSWORD)
    press, release = (events[column].to_numpy().reshape(-1, keys) for column in ("press", "release"))
    return timings(press, release).set_index(pd.MultiIndex.from_frame(events[_SAMPLE][::keys]))


def load_events(source: Source | None = None) -> pd.DataFrame:
    """A row for each key, with its press and release times in ms."""
    source = source or locate("rhu")
    events = _read(source.path)
    if not source.simulated and content_id(events.to_numpy()) != _PUBLISHED:
        raise damaged("rhu", source.path, "its key events differ from the original's")
    return events


def _read(path: Path) -> pd.DataFrame:
    # The dump's other tables hold names. Only this table's lines are decoded, and no SQL is run.
    lines = [line.partition(INSERT)[2].strip() for line in path.read_bytes().splitlines()]
    inserts = [line for line in lines if line]
    if not inserts:
        raise damaged("rhu", path, f"no line starts with {INSERT.decode()}")
    if not all(line.endswith(b");") for line in inserts):
        raise damaged("rhu", path, "it is cut short")
    rows = b"\n".join(line[1:-2].replace(b"),(", b"\n") for line in inserts)
    try:
        events = pd.read_csv(io.BytesIO(rows), header=None, dtype=float, na_filter=False)
        events = events.set_axis(_COLUMNS, axis=1).astype(dict.fromkeys([*_SAMPLE, "key"], int))
    except ValueError as error:
        raise damaged("rhu", path, "its key events are not six numbers each") from error
    if (events.groupby(_SAMPLE).size() != len(RHU_PASSWORD)).any():
        raise damaged("rhu", path, f"some samples do not have {len(RHU_PASSWORD)} keys")
    # The phone's clock ticks in whole milliseconds; anything finer is rounding noise.
    events[["press", "release"]] = np.rint(events[["press", "release"]] * 1000)
    return events.sort_values(["user", "repetition", "sample_id"], kind="stable", ignore_index=True)
