"""The work that both sides of each benchmark are given."""

import shutil
from pathlib import Path
from typing import Any

from authbook.data.catalog import source_for
from authbook.data.motionsense import Part
from authbook.studies.beyond.drift import staged
from authbook.studies.keystroke.one3a import Generation, Selection, generate, searches
from authbook.studies.motion.experiments import Setup, divided
from authbook.studies.motion.settings import READINGS

CLASSICAL_ROW_SHARE = 0.1


def selections(classifier: str, users: list[int], runs: int) -> list[tuple]:
    """The arguments of WOA's and HHO's searches, at the paper's size. Each user and run has its own seed."""
    timings = source_for("rhu", "quick").load()
    return [
        fit.arguments
        for user, rows in generate(timings, users, Generation()).items()
        for optimiser in ("WOA", "HHO")
        for fit in searches(timings, user, rows, (optimiser, classifier), Selection(runs=runs))
    ]


def _merged_table() -> Part:
    return Part(source=source_for("motionsense", "quick"), **READINGS["counts"])


def trainings(count: int, epochs: int) -> dict[str, Any]:
    """The training windows of the motion paper's Table 7."""
    windows, origin, train, *_ = divided(_merged_table(), Setup())
    return {"windows": windows[train], "users": origin["user"].to_numpy()[train], "count": count, "epochs": epochs}


def merged_rows() -> tuple:
    """A share of Table 3's rows: their values, their users, and which are trained and tested on."""
    rows, origin, train, test, _ = divided(_merged_table(), Setup(row_share=CLASSICAL_ROW_SHARE), by_row=True)
    return rows, origin["user"].to_numpy(), train, test


def users_to_generate() -> list:
    timings = source_for("rhu", "quick").load()
    return [timings.loc[user].to_numpy() for user in range(1, 11)]


def typists() -> dict[str, Any]:
    """Raw logs: an owner's and 25 others' first 20 entries of a MOBIKEY password, and 200 later attempts."""
    log = source_for("mobikey", "quick").load().query("password == 0")
    log = log[
        log.groupby(["user", "session", "entry"])["key"].transform("size")
        == log.groupby(["user", "session", "entry"]).size().mode()[0]
    ]
    log = staged(log[log["user"].isin(log["user"].unique()[:26])])
    attempts = [rows for _, rows in log[~log["enrols"]].groupby(["user", "entry"])][:200]
    return {"kind": "typing", "log": log[log["enrols"]], "owner": int(log["user"].iloc[0]), "attempts": attempts}


def walkers() -> dict[str, Any]:
    """Raw logs: an owner's and 18 others' first three walks in Hoang's data, and 200 later attempts of 3 s."""
    log = source_for("hoang", "quick").load()
    log = log[log["user"].isin(log["user"].unique()[:19])]
    later = [rows for _, rows in log[log["walk"] == 4].groupby("user")]
    attempts = [rows[start : start + 75] for start in range(30, 420, 30) for rows in later][:200]
    return {"kind": "gait", "log": log[log["walk"] <= 3], "owner": log["user"].iloc[0], "attempts": attempts}


def unpacked(scratch: Path) -> Path:
    path = source_for("motionsense", "quick").path
    if path.is_dir():
        return path
    shutil.unpack_archive(path, scratch / "motionsense")
    return scratch / "motionsense"
