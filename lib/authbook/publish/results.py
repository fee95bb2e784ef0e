"""Gathers the notebooks' results into the book's tables."""

import io
from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd
from nbformat import NotebookNode

from authbook.publish.outputs import handed_on
from authbook.report import verdicts
from authbook.studies.beyond.settings import LEADERBOARD

REMARKS = ["reason", "note", "flips"]  # for pages, and not in the CSV files
_ESTIMATE, _RUN = ["low", "high"], ["profile", "data"]


class Results(NamedTuple):
    claims: pd.DataFrame
    second_reading: pd.DataFrame  # the same claims
    findings: pd.DataFrame
    leaderboard: pd.DataFrame


def gather(executed: Mapping[str, NotebookNode]) -> Results:
    boards = [text for page in executed.values() for text in handed_on(page, "leaderboard")]
    board = pd.read_csv(io.StringIO(boards[0])) if boards else pd.DataFrame(columns=LEADERBOARD)
    return Results(_claims(executed, second=False), _claims(executed, second=True), _findings(executed), board)


def _claims(executed: Mapping[str, NotebookNode], second: bool) -> pd.DataFrame:
    """A row for every claim of these notebooks, from the one that answers for it."""
    kind = "second_claims" if second else "claims"
    found = {
        (name, row["id"]): row for name, page in executed.items() for rows in handed_on(page, kind) for row in rows
    }
    rows = [
        found.get((name, id)) or verdicts.judge(verdicts.Measured(id, float("nan")), "not computed")
        for id, claim in verdicts.claims().items()
        if (name := f"{id.partition('.')[0]}/second_reading" if second else claim.notebook) in executed
    ]
    table = pd.DataFrame(rows, columns=["id", "paper", "ours", *_ESTIMATE, "verdict", *_RUN, *REMARKS])
    return table.astype(dict.fromkeys(["paper", "ours", *_ESTIMATE], float))


def _findings(executed: Mapping[str, NotebookNode]) -> pd.DataFrame:
    rows = [row for page in executed.values() for rows in handed_on(page, "findings") for row in rows]
    table = pd.DataFrame(rows, columns=["id", "value", *_ESTIMATE, *_RUN])
    return table.astype(dict.fromkeys(["value", *_ESTIMATE], float))
