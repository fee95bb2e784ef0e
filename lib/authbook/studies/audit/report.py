"""The audits' tables, figures and sentences."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from authbook.metrics.results import Errors, Identified
from authbook.report.charts import dot_panels
from authbook.report.style import label
from authbook.studies.audit.motion import KINDS

Fits = Mapping[tuple[str, str], Identified]  # by (step, model)


def _by_kind(fits: Fits) -> dict[str, dict]:
    return {kind: {key: fit.accuracy(activities=names) for key, fit in fits.items()} for kind, names in KINDS.items()}


def motion_table(fits: Fits, index: str = "Step") -> pd.DataFrame:
    return pd.DataFrame(_by_kind(fits)).add_suffix(" (%)").rename(index=label, level=1).rename_axis([index, "Model"])


def motion_figure(fits: Fits) -> Figure:
    return dot_panels(_by_kind(fits), "Test accuracy (%)", limits=(0, 102))


def keystroke_figure(steps: Mapping[str, Errors]) -> Figure:
    titles = {"frr": "Owner rejected", "far": "Impostor accepted", "eer": "Equal error rate"}
    panels = {title: {(s, "one3a"): one.rates[name] for s, one in steps.items()} for name, title in titles.items()}
    return dot_panels(panels, "Rate (%)")


def largest_step(steps: Mapping[str, Errors]) -> str:
    rises = pd.Series({step: errors.rates["frr"].value for step, errors in steps.items()}).diff()
    return f"The step that most raises the false rejection rate is *{rises.idxmax()}* ({rises.max():+.1f} points)."
