"""The book's findings in one figure."""

import io

import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from authbook.metrics.intervals import Estimate
from authbook.report.charts import whiskers
from authbook.report.style import BLUE, GREEN, GREY, RED, subplots
from authbook.report.tables import show

ALT = "Bars for each paper's model under its own test and a sound one, and its error beside the best rival's and ours."
# Within a panel, all bars share their metric, their people and their activities.
_PANELS = {
    ("Does the CNN-Bi-LSTM hold?", "Accuracy (%), all activities"): [
        ("The paper's test", "audit.motion.hybrid.random", GREY),
        ("New recordings", "audit.motion.hybrid.held_out_trials", RED),
    ],
    ("Does ONE3A hold?", "Owner rejected (%)"): [
        ("The paper's test", "audit.keystroke.one3a.paper.frr", GREY),
        ("Later typing", "audit.keystroke.one3a.frr", RED),
    ],
    ("Better on new recordings?", "Equal error rate (%), MotionSense, moving"): [
        ("CNN-Bi-LSTM", "leaderboard.motionsense.paper.eer", RED),
        ("Best rival", "leaderboard.motionsense.best_rival.eer", GREEN),
        ("Ours", "leaderboard.motionsense.ours.eer", BLUE),
    ],
    ("Better on later typing?", "Equal error rate (%), RHU"): [
        ("ONE3A", "leaderboard.rhu.paper.eer", RED),
        ("Best rival", "leaderboard.rhu.best_rival.eer", GREEN),
        ("Ours", "leaderboard.rhu.ours.eer", BLUE),
    ],
}


def _estimates(findings: pd.DataFrame) -> dict[str, Estimate]:
    table = findings.set_index("id").reindex([id for bars in _PANELS.values() for _, id, _ in bars])
    return {row.Index: Estimate(row.value, row.low, row.high) for row in table.itertuples()}


def description(findings: pd.DataFrame) -> str:
    """The bars in words, which the picture's file holds too."""
    found = _estimates(findings)
    bars = [(title, name, id) for (title, _), bars in _PANELS.items() for name, id, _ in bars]
    return "; ".join(f"{title}, {' '.join(name.split())}: {show(found[id], 1)}" for title, name, id in bars)


def figure(findings: pd.DataFrame) -> Figure:
    found = _estimates(findings)
    drawing, panels = subplots(2, 2, height=3.6, height_ratios=[2, 3])
    for axes, ((title, axis_label), bars) in zip(panels.flat, _PANELS.items(), strict=True):
        names, ids, shades = zip(*bars, strict=True)
        values, errors = whiskers([found[id] for id in ids])
        axes.bar_label(axes.barh(names, values, xerr=errors, color=shades, height=0.6), fmt="%.1f", padding=3)
        axes.margins(x=0.2)
        axes.set(title=title, xlabel=axis_label, ylim=(len(bars) - 0.5, -0.5))
        axes.tick_params(axis="y", labelsize=9)
        axes.grid(False, axis="y")
    return drawing


def svg(findings: pd.DataFrame) -> str:
    """The same results give the same text."""
    text = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": "authbook"}):
        figure(findings).savefig(
            text, format="svg", metadata={"Date": None, "Creator": None, "Description": description(findings)}
        )
    return text.getvalue()
