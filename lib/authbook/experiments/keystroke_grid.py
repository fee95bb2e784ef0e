"""A grid over what ONE3A's text leaves open."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import pandas as pd

from authbook.experiments.one3a import Generated, Selection, run_searches, searches


def run_grid(
    timings: pd.DataFrame, generated: Mapping[int, Generated], cells: Iterable[dict], selection: Selection
) -> pd.DataFrame:
    """WOA in each cell, averaged over users and runs.

    A cell names a classifier, a key of `generated` as its `gan_epochs`, and its changes to `selection`.
    """
    cells, planned = list(cells), []
    for position, cell in enumerate(cells):
        changed = replace(selection, **{name: value for name, value in cell.items() if hasattr(selection, name)})
        found = searches(timings, generated[cell["gan_epochs"]], [cell["classifier"]], ["WOA"], changed)
        planned += [(case | {"cell": position}, fit) for case, fit in found]
    means = run_searches(planned).groupby("cell")[["accuracy", "features", "reduction", "masks"]].mean()
    return pd.DataFrame(cells).join(means)
