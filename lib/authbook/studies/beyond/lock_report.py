"""Figures and tables of continuous authentication."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from authbook.metrics.intervals import grouped_mean, poisson_rate
from authbook.models.authenticators.lock import LIMIT
from authbook.report.style import BLUE, GREY, ORANGE, RED, subplots
from authbook.studies.beyond.continuous import WATCHED_SECONDS

RULES = {"lock": "Our lock", "plain": "A plain threshold"}
COLUMNS = {
    "caught": f"Strangers locked out within {WATCHED_SECONDS} s (%)",
    "median": "Median wait (s)",
    "lock_outs": "False lock-outs",
    "hourly": "False lock-outs an hour",
}


def outcomes(found: Mapping[str, pd.DataFrame]) -> dict[str, dict[str, Any]]:
    """By rule. A stranger who is never locked out counts as the longest wait."""
    rows = {}
    for rule in RULES:
        taken, own = (found[name][found[name]["rule"] == rule] for name in ("takeovers", "own"))
        median = taken["seconds"].fillna(np.inf).median()
        rows[rule] = {
            "takeovers": len(taken),
            "caught": grouped_mean(taken["seconds"].notna(), taken["owner"]).percent(),
            "median": median if np.isfinite(median) else np.nan,
            "lock_outs": own["lock_outs"].sum(),
            "minutes": own["minutes"].sum(),
            "hourly": poisson_rate(own["lock_outs"].sum(), own["minutes"].sum() / 60),
        }
    return rows


def table(by_rule: Mapping[str, dict]) -> pd.DataFrame:
    rows = pd.DataFrame.from_dict(dict(by_rule), orient="index")[list(COLUMNS)]
    return rows.rename(index=RULES, columns=COLUMNS).rename_axis("Rule")


def timeline(trace: pd.DataFrame) -> Figure:
    figure, (top, bottom) = subplots(2, 1, sharex=True, height=4.4)
    end = trace["seconds"].max() + 3
    top.plot(trace["seconds"], trace["score"], ".", color=GREY, markersize=4)
    top.axhline(0, color="black", linewidth=1)
    for activity, rows in trace[trace["seconds"] < 0].groupby("activity"):
        top.text(rows["seconds"].mean(), 1.03, activity, transform=top.get_xaxis_transform(), ha="center", size=9)
    bottom.plot(trace["seconds"], trace["suspicion"], color=BLUE, drawstyle="steps-post", label="suspicion")
    bottom.axhline(LIMIT, color="black", linestyle="--", linewidth=1, label="limit")
    locked = trace[trace["locked"]]
    bottom.plot(locked["seconds"], locked["suspicion"], "X", color=RED, markersize=9, label="locks")
    for axes in (top, bottom):
        axes.axvspan(min(0, end), end, color=ORANGE, alpha=0.2, linewidth=0, label="a stranger has the phone")
    top.set(ylabel="Window's score")
    bottom.set(xlabel="Time since the takeover (s)", ylabel="Suspicion")
    bottom.legend(loc="center left", ncols=2)
    return figure


def survival(takeovers: pd.DataFrame) -> Figure:
    figure, axes = subplots()
    moments = np.linspace(0, WATCHED_SECONDS, 601)
    for (rule, name), shade in zip(RULES.items(), (BLUE, ORANGE), strict=True):
        seconds = takeovers.loc[takeovers["rule"] == rule, "seconds"].fillna(np.inf).to_numpy()
        axes.plot(moments, 100 * (seconds > moments[:, None]).mean(axis=1), color=shade, label=name)
    axes.set(xlabel="Time since the takeover (s)", ylabel="Strangers not yet locked out (%)", ylim=(0, 102))
    axes.legend()
    return figure
