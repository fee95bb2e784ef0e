"""Figures and tables of continuous authentication."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from authbook.models.authenticators.lock import Lock
from authbook.report.charts import whiskers
from authbook.report.style import BLUE, GREY, ORANGE, RED, subplots
from authbook.studies.beyond.continuous import STEP_SECONDS, WINDOW_SECONDS

COLUMNS = {
    "handovers": "Handovers",
    "caught": "Locked out (%)",
    "median": "Median (s)",
    "slow": "90th percentile (s)",
    "lock_outs": "False lock-outs",
    "minutes": "Owners' minutes",
    "hourly": "False lock-outs an hour",
}


def table(outcomes: Mapping, index: str) -> pd.DataFrame:
    return (
        pd.DataFrame.from_dict(dict(outcomes), orient="index")[list(COLUMNS)].rename(columns=COLUMNS).rename_axis(index)
    )


def timeline(handover: Mapping, lock: Lock) -> Figure:
    before = lock.follow(np.array(handover["before"]))
    after = lock.follow(np.array(handover["after"]), before[-1])
    early, late = STEP_SECONDS * np.arange(1 - len(before), 1), WINDOW_SECONDS + STEP_SECONDS * np.arange(len(after))
    locked = np.flatnonzero(after < lock.bar)
    end = locked[0] + 1 if len(locked) else len(after)
    figure, axes = subplots()
    axes.axvspan(0, late[-1], color=ORANGE, alpha=0.12, linewidth=0, label="a stranger has the phone")
    axes.plot(
        [*early, *late], handover["before"] + handover["after"], ".", color=GREY, markersize=3, label="window scores"
    )
    axes.plot([*early, *late[:end]], [*before, *after[:end]], color=BLUE, drawstyle="steps-post", label="trust")
    axes.axhline(lock.bar, color="black", linestyle="--", linewidth=1, label="bar")
    if len(locked):
        axes.plot(late[end - 1], after[end - 1], "X", color=RED, markersize=10, label="locks")
    axes.set(xlabel="Time since the handover (s)", ylabel="Score (higher is more like the owner)")
    figure.legend(loc="outside upper center", ncols=5, columnspacing=1)
    return figure


def trade_off(outcomes: Mapping[float, dict], chosen: float) -> Figure:
    figure, axes = subplots()
    hourly, errors = whiskers([outcome["hourly"] for outcome in outcomes.values()])
    for name, shade in (("median", BLUE), ("slow", ORANGE)):
        seconds = [outcome[name] for outcome in outcomes.values()]
        axes.errorbar(
            hourly, seconds, xerr=errors, fmt="o-", color=shade, label=COLUMNS[name], markersize=4, elinewidth=0.7
        )
    picked = outcomes[chosen]
    axes.plot(picked["hourly"].value, picked["median"], "o", color="none", mec="black", ms=12, label="the bar in use")
    axes.set_xscale("symlog", linthresh=5)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set(
        xlabel="False lock-outs an hour", ylabel="Seconds to lock a stranger out", ylim=(0, None), xlim=(-0.3, None)
    )
    axes.legend()
    return figure
