"""The RHU keystroke data, from a MySQL dump."""

import io
from pathlib import Path

import numpy as np
import pandas as pd

from authbook.data.dataset import DataSet, Source
from authbook.data.keystrokes import simulated_typing, timings
from authbook.data.recordings import content_id

PASSWORD = "rhu.university"
INSERT = b"INSERT INTO `user_string_keystrokes` VALUES"
_COLUMNS = ["user", "sample_id", "key", "press", "release", "repetition"]
_SAMPLE = ["user", "sample_id", "repetition"]
_PUBLISHED = "64575c714edcf1ae"


def load(source: Source) -> pd.DataFrame:
    """A row of 53 timings (ms) for each sample, indexed by user, sample_id and repetition."""
    events = load_events(source)
    keys = len(PASSWORD)
    press, release = (events[column].to_numpy().reshape(-1, keys) for column in ("press", "release"))
    return timings(press, release).set_index(pd.MultiIndex.from_frame(events[_SAMPLE][::keys]))


def load_events(source: Source) -> pd.DataFrame:
    """A row for each key, with its press and release times in ms."""
    events = _read(source)
    if not source.simulated and content_id(events.to_numpy()) != _PUBLISHED:
        raise source.damaged("its key events differ from the original's")
    return events


def _read(source: Source) -> pd.DataFrame:
    # The dump's other tables hold names. Only this table's lines are decoded, and no SQL is run.
    lines = [line.partition(INSERT)[2].strip() for line in source.path.read_bytes().splitlines()]
    inserts = [line for line in lines if line]
    if not inserts:
        raise source.damaged(f"no line starts with {INSERT.decode()}")
    if not all(line.endswith(b");") for line in inserts):
        raise source.damaged("it is cut short")
    rows = b"\n".join(line[1:-2].replace(b"),(", b"\n") for line in inserts)
    try:
        events = pd.read_csv(io.BytesIO(rows), header=None, dtype=float, na_filter=False)
        events = events.set_axis(_COLUMNS, axis=1).astype(dict.fromkeys([*_SAMPLE, "key"], int))
    except ValueError as error:
        raise source.damaged("its key events are not six numbers each") from error
    if (events.groupby(_SAMPLE).size() != len(PASSWORD)).any():
        raise source.damaged(f"some samples do not have {len(PASSWORD)} keys")
    # The phone's clock ticks in whole milliseconds; anything finer is rounding noise.
    events[["press", "release"]] = np.rint(events[["press", "release"]] * 1000)
    return events.sort_values(["user", "repetition", "sample_id"], kind="stable", ignore_index=True)


def simulate(path: Path, seed: int = 0) -> None:
    rng = np.random.default_rng(seed)
    codes = [190 if letter == "." else ord(letter.upper()) for letter in PASSWORD]
    events, sample = [], 0
    for user in range(1, 52):
        for repetition, times in enumerate(
            zip(*simulated_typing(rng, int(rng.integers(15, 23)), len(codes)), strict=True), 1
        ):
            sample += 1
            for code, press, release in zip(codes, *times, strict=True):
                events.append(f"({user},{sample},{code},{press},{release},{repetition})")
    path.write_bytes(INSERT + f" {','.join(events)};\n".encode())


DATA_SET = DataSet(
    title="RHU Keystroke",
    citation="elabed2014",
    terms="not seen by us",
    url="https://raw.githubusercontent.com/MarcoASCruz/DeepRawKeystroke/"
    "22bfcaa536ac88ffab9de0da77da8ed87ef56275/data/datasets/rhu_2014.sql",
    sha256="5af167713c5e0b2595fb5e449d56003d61d3688a5b59202f01c4e2bee1862b29",
    only_lines=INSERT,  # another table names the participants
    load=load,
    simulate=simulate,
)
