"""The audits' tables, figures and sentences."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from authbook.metrics.results import Errors, Identified
from authbook.metrics.seeds import MeanErrors, MeanIdentified
from authbook.report.charts import dot_panels
from authbook.report.style import BLUE, GREY, RED, label, subplots
from authbook.report.tables import percent
from authbook.report.verification import RATES
from authbook.studies.audit.motion import KINDS

type Fits = Mapping[tuple[str, str], Identified]  # by (step, model)


def _by_kind(fits: Fits) -> dict[str, dict]:
    return {kind: {key: fit.accuracy(activities=names) for key, fit in fits.items()} for kind, names in KINDS.items()}


def motion_table(fits: Fits, index: str = "Step") -> pd.DataFrame:
    return pd.DataFrame(_by_kind(fits)).add_suffix(" (%)").rename(index=label, level=1).rename_axis([index, "Model"])


def motion_figure(fits: Fits) -> Figure:
    return dot_panels(_by_kind(fits), "Test accuracy (%)", limits=(0, 102))


def convergence(random: MeanIdentified, brief: MeanIdentified, longer: Identified) -> Figure:
    figure, axes = subplots()
    lines = [("Random split", random.runs, GREY, 1), ("New recordings", brief.runs, RED, 1)]
    for name, runs, shade, width in [*lines, ("New recordings, trained longer", [longer], BLUE, 2)]:
        curves = pd.concat([100 * run.history.set_index("epoch")["test_accuracy"].dropna() for run in runs], axis=1)
        axes.plot(curves, color=shade, linewidth=width)[0].set_label(name)
    axes.set(xlabel="Epoch", ylabel="Test accuracy (%)", ylim=(0, 100))
    axes.locator_params(axis="x", integer=True)
    axes.legend(loc="lower right")
    return figure


def longer_training(random: MeanIdentified, brief: MeanIdentified, longer: Identified) -> str:
    """Would the loss on new recordings go away with more epochs?"""
    best = 100 * longer.history["test_accuracy"].max()
    return (
        f"After {len(longer.history)} epochs the hybrid is right in {longer.history['train_accuracy'].iloc[-1]:.1%} of "
        f"its training windows, and in **{percent(longer.accuracy())}** on new recordings, against "
        f"{percent(brief.runs[0].accuracy())} after {len(brief.history)}. Even its best point, picked with hindsight, "
        f"is {best:.1f}%, where the random split gives {random.runs[0].accuracy().value:.1f}% under this seed."
    )


def each_seed(errors: MeanErrors, first: int) -> pd.DataFrame:
    rows = {str(first + n): {name: rate.value for name, rate in run.rates.items()} for n, run in enumerate(errors.runs)}
    return pd.DataFrame.from_dict(rows, orient="index").rename(columns=RATES).rename_axis("Seed")


def keystroke_figure(steps: Mapping[str, Errors]) -> Figure:
    titles = {"frr": "Owner rejected", "far": "Impostor accepted", "eer": "Equal error rate"}
    panels = {title: {(s, "one3a"): one.rates[name] for s, one in steps.items()} for name, title in titles.items()}
    return dot_panels(panels, "Rate (%)")


def largest_step(steps: Mapping[str, Errors]) -> str:
    rises = pd.Series({step: errors.rates["frr"].value for step, errors in steps.items()}).diff()
    return f"The step that most raises the false rejection rate is *{rises.idxmax()}* ({rises.max():+.1f} points)."
