"""The reports on a reader's own data."""

import re
from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from authbook.data.own.people import Read
from authbook.metrics.intervals import Estimate
from authbook.report.charts import dot_panels
from authbook.report.page import Page
from authbook.report.style import label
from authbook.report.tables import listed

PROTOCOLS = {"paper": "The paper's protocol", "sound": "The sound protocol"}
type Estimates = Mapping[tuple[str, str], Estimate]  # by (protocol, model)


def describe(page: Page, read: Read, without_sessions: str) -> None:
    """Say what was read, and what was not."""
    page.table("read", pd.Series(read.facts, dtype=object).rename_axis("Fact").to_frame("Value"), "What was read.")
    page.table("columns", read.columns, "What became of each column. include=, exclude= and features= override this.")
    if read.left_out.empty:
        page.say("No row and no user was left out.")
    else:
        page.table("left_out", read.left_out, "What was left out or merged.")
    if not read.has_sessions:
        page.say(f"**No `session` was given, so the order of the rows stands in for time.** {without_sessions}")


def table(estimates: Estimates) -> pd.DataFrame:
    rows: dict[str, dict] = {}
    for (protocol, model), estimate in estimates.items():
        rows.setdefault(label(model), {})[PROTOCOLS[protocol]] = estimate
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("Model")


def figure(estimates: Estimates, axis_label: str) -> Figure:
    return dot_panels(
        {"": {(PROTOCOLS[protocol], model): one for (protocol, model), one in estimates.items()}}, axis_label
    )


def gaps(estimates: Estimates, quantity: str, higher_is_better: bool) -> str:
    """In plain words, how far apart the two protocols are for each model."""
    lines, sound = [], {model: one.value for (protocol, model), one in estimates.items() if protocol == "sound"}
    for model, after in sound.items():
        before = estimates["paper", model].value
        flatters = (before > after) == higher_is_better
        gap = (
            f"The paper's protocol makes it look {abs(after - before):.1f} points {'better' if flatters else 'worse'}."
        )
        lines.append(
            f"- **{plain(label(model))}**: {quantity} is {before:.1f}% under the paper's protocol "
            f"and {after:.1f}% under the sound one. {gap if abs(after - before) >= 0.05 else 'The two agree.'}"
        )
    best = (max if higher_is_better else min)(sound.values())
    leaders = listed(plain(label(model)) for model, value in sound.items() if abs(value - best) < 0.05)
    return "\n".join([*lines, "", f"Best under the sound protocol: **{leaders}**."])


def plain(text: str) -> str:
    """Keeps a name from being taken for Markdown."""
    return re.sub(r"([\\`_*<>\[\]$&])", r"\\\1", text)
