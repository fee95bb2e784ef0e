"""Gathers the notebooks' results into the book's tables."""

from collections.abc import Mapping

import pandas as pd
from nbformat import NotebookNode

from authbook.data.dataset import Source
from authbook.publish.outputs import handed_on
from authbook.report import recorded, verdicts

_DATA_OF = {"motion": "motionsense", "keystroke": "rhu"}


def claim_results(executed: Mapping[str, NotebookNode], profile: str, sources: Mapping[str, Source]) -> pd.DataFrame:
    """A row for every claim about the data in `sources`, from the notebook that answers for it."""
    found = {
        (name, row["id"]): row for name, page in executed.items() for rows in handed_on(page, "claims") for row in rows
    }
    rows = []
    for claim in verdicts.claims().values():
        if source := sources.get(_DATA_OF[claim.id.partition(".")[0]]):
            absent = verdicts.judge(verdicts.Measured(claim.id, float("nan")), "no notebook computed it")
            labels = {"profile": profile, "data": "simulated" if source.simulated else "real"}
            rows.append(found.get((claim.notebook, claim.id), absent | labels))
    table = pd.DataFrame(rows, columns=recorded.COLUMNS["claims"])
    return table.astype(dict.fromkeys(["paper", "ours", "low", "high"], float))


def finding_results(executed: Mapping[str, NotebookNode]) -> pd.DataFrame:
    rows = [row for page in executed.values() for rows in handed_on(page, "findings") for row in rows]
    table = pd.DataFrame(rows, columns=recorded.COLUMNS["findings"])
    return table.astype(dict.fromkeys(["value", "low", "high"], float))
