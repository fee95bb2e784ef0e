"""The work that both sides of each benchmark are given."""

from typing import Any

from authbook.data import motionsense, rhu
from authbook.data.availability import source_for
from authbook.experiments.identification import Setup
from authbook.experiments.one3a import Generation, Selection, generate, searches
from authbook.vocabulary import READINGS


def selections(classifier: str, users: list[int], runs: int) -> list[tuple]:
    """The arguments of WOA's and HHO's searches, at the paper's size. Each user and run has its own seed."""
    timings = rhu.load(source_for("rhu", "quick"))
    generated = generate(timings, users, Generation())
    planned = searches(timings, generated, [classifier], ["WOA", "HHO"], Selection(runs=runs))
    return [fit.arguments for _, fit in planned]


def trainings(count: int, epochs: int) -> dict[str, Any]:
    """The training windows of the motion paper's Table 7."""
    recordings = motionsense.load(source_for("motionsense", "quick")).select(
        user=READINGS["counts"]["subjects"], trial=READINGS["counts"]["trials"]
    )
    windows, origin = recordings.windows(Setup.window, Setup.window)
    train, _ = next(Setup().protocol().split(groups=origin))
    return {"windows": windows[train], "users": origin["user"].to_numpy()[train], "count": count, "epochs": epochs}


def users_to_generate() -> list:
    timings = rhu.load(source_for("rhu", "quick"))
    return [timings.loc[user].to_numpy() for user in range(1, 11)]
