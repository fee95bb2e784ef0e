"""Counts and statistics of the recordings."""

import numpy as np
import pandas as pd

from authbook.data.motionsense import Part
from authbook.studies.motion.experiments import Setup, divided


def survey(part: Part) -> pd.DataFrame:
    """A row for each recording."""
    recordings = part.load()
    index = recordings.index.drop(columns="content")
    missing = np.add.reduceat(np.isnan(recordings.values).sum(axis=1), index["rows"].cumsum() - index["rows"])
    return index.assign(channels=len(recordings.channels), missing=missing)


def channel_statistics(part: Part) -> pd.DataFrame:
    recordings = part.load()
    statistics = pd.DataFrame(recordings.values.astype(float), columns=recordings.channels).describe().T
    return statistics.drop(columns="count").rename(columns={"std": "SD"}).rename_axis("Channel")


def preprocess(part: Part, setup: Setup) -> dict:
    """What each step leaves."""
    table, (windows, _, train, test, _) = part.load().table(), divided(part, setup)
    return {
        "recordings": survey(part),
        "added": table.iloc[:5, -4:].astype({"timestamp": float}),
        "seconds": table["timestamp"].max(),
        "windows": list(windows.shape),
        "sides": [len(train), len(test)],
    }
