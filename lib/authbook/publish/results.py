"""Gathers the notebooks' results into the book's tables."""

from collections.abc import Mapping

import pandas as pd
from nbformat import NotebookNode

from authbook.publish.outputs import handed_on
from authbook.report import verdicts

_ESTIMATE, _RUN = ["low", "high"], ["profile", "data"]


def claim_results(executed: Mapping[str, NotebookNode]) -> pd.DataFrame:
    """A row for every claim of these notebooks, from the one that answers for it."""
    found = {
        (name, row["id"]): row for name, page in executed.items() for rows in handed_on(page, "claims") for row in rows
    }
    rows = [
        found.get((claim.notebook, id)) or verdicts.judge(verdicts.Measured(id, float("nan")), "not computed")
        for id, claim in verdicts.claims().items()
        if claim.notebook in executed
    ]
    table = pd.DataFrame(rows, columns=["id", "paper", "ours", *_ESTIMATE, "verdict", *_RUN, "reason", "note"])
    return table.astype(dict.fromkeys(["paper", "ours", *_ESTIMATE], float))


def finding_results(executed: Mapping[str, NotebookNode]) -> pd.DataFrame:
    rows = [row for page in executed.values() for rows in handed_on(page, "findings") for row in rows]
    table = pd.DataFrame(rows, columns=["id", "value", *_ESTIMATE, *_RUN])
    return table.astype(dict.fromkeys(["value", *_ESTIMATE], float))
