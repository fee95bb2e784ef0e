"""Simulated files such as a researcher might bring, for the tutorials."""

from pathlib import Path

import numpy as np
import pandas as pd

from authbook import store
from authbook.data.catalog import simulated
from authbook.data.keystrokes import simulated_typing

_PEOPLE = [f"P{number:02}" for number in range(1, 9)]


def typing_log(seed: int = 0) -> pd.DataFrame:
    """A row for each key, over four days, with a typo now and then."""
    rng, rows = np.random.default_rng(seed), []
    for person in _PEOPLE:
        for number, (press, release) in enumerate(zip(*simulated_typing(rng, 40, 7), strict=True)):
            word = "harbuor" if rng.random() < 0.04 else "harbour"
            for key, down, up in zip(word, press, release, strict=True):
                rows.append((person, 1 + number // 10, 1 + number % 10, key, round(1000 * down), round(1000 * up)))
    return pd.DataFrame(rows, columns=["user", "day", "attempt", "key", "press", "release"])


def accelerometer_log() -> pd.DataFrame:
    """A row for each reading of a bare accelerometer, over three walks."""
    log = (
        simulated("hoang")
        .load()
        .query("walk <= 3")
        .astype({"time": int})
        .rename(columns={axis: f"acc_{axis}" for axis in "xyz"})
    )
    people = dict(zip(log["user"].unique(), _PEOPLE[:6], strict=False))
    return log.assign(user=log["user"].map(people)).dropna().reset_index(drop=True)


def saved(name: str, table: pd.DataFrame) -> Path:
    path = store.entry("simulated", name)
    with store.replacing(path) as scratch:
        table.to_csv(scratch, index=False)
    return path
