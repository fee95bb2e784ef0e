"""A grid over what the motion paper's text leaves open."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import pandas as pd

from authbook.data.recordings import Recordings
from authbook.experiments.identification import Setup, identify_each


def run_grid(readings: Mapping[str, Recordings], cells: Iterable[dict], setup: Setup) -> pd.DataFrame:
    """Each cell names a model, a reading and its changes to `setup`. The result adds its test accuracy."""
    cells = list(cells)
    cases = {}
    for position, cell in enumerate(cells):
        changes = {name: value for name, value in cell.items() if name not in ("model", "reading")}
        cases[position] = readings[cell["reading"]], cell["model"], replace(setup, **changes)
    accuracies = [fit.accuracy() for fit in identify_each(cases).values()]
    return pd.DataFrame(cells, dtype=object).assign(accuracy=accuracies)
