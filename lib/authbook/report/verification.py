"""Tables and figures of verifiers' error rates."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import stats

from authbook.metrics.intervals import grouped_mean
from authbook.metrics.results import Errors
from authbook.metrics.verification import gini
from authbook.report.charts import shared_legend
from authbook.report.style import BLUE, ORANGE, colour, has_colour, label, subplots
from authbook.report.tables import show_p

RATES = {"eer": "EER (%)", "frr": "FRR (%)", "far": "FAR (%)", "frr_at_1_far": "FRR at 1% FAR (%)"}


def rate_table(found: Mapping[str, Errors], index: str) -> pd.DataFrame:
    rows = {label(name): errors.rates for name, errors in found.items()}
    return pd.DataFrame.from_dict(rows, orient="index").rename(columns=RATES).rename_axis(index)


def count_table(found: Mapping[str, Errors], index: str) -> pd.DataFrame:
    """What lies behind the means: the counts, the EER under one threshold for all, and the spread over users."""
    rows = {}
    for name, errors in found.items():
        total = errors.users.sum()
        rows[label(name)] = {
            "Users": len(errors.users),
            "Genuine, rejected": f"{total['rejected']:,.0f} of {total['genuine']:,.0f}",
            "Impostors, accepted": f"{total['accepted']:,.0f} of {total['impostor']:,.0f}",
            "Pooled EER (%)": 100 * errors.pooled_eer,
            "Worst user's EER (%)": 100 * errors.users["eer"].max(),
            "Gini of EERs": gini(errors.users["eer"]),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(index)


def eer_gaps(one: Errors, other: Errors) -> pd.Series:
    """One's EER less the other's, for each user that both have. Rounding keeps ties tied."""
    return (one.users["eer"] - other.users["eer"]).dropna().round(10)


def paired(found: Mapping[str, Errors], reference: str) -> pd.DataFrame:
    """Each EER less the reference's, over the users that both have, with Wilcoxon's signed-rank test."""
    rows = {}
    for name in (name for name in found if name != reference):
        difference = eer_gaps(found[name], found[reference])
        p = stats.wilcoxon(difference).pvalue if difference.any() else 1.0
        rows[label(name)] = {"EER difference (points)": grouped_mean(difference).percent(), "p": p}
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(f"Against {label(reference)}")


def differences(tests: pd.DataFrame) -> str:
    """A sentence on a table from `paired`."""
    clear, reference = tests[tests["p"] < 0.05], tests.index.name.removeprefix("Against ")
    if clear.empty:
        return f"Nothing differs from *{reference}* in EER at p < 0.05. With so few users, only a large gap would."
    each = [
        f"*{name}* **{'beats' if gap.value < 0 else 'loses to'}** *{reference}* by {abs(gap.value):.1f} points of EER "
        f"(p {'= ' * int(p >= 0.001)}{show_p(p)})."
        for name, gap, p in clear.itertuples()
    ]
    return " ".join([*each, "No p is corrected for the number of tests."])


def curves(found: Mapping[str, Errors]) -> Figure:
    """ROC and DET curves of all users' attempts, pooled."""
    figure, (roc, det) = subplots(1, 2, height=4.2)
    for (name, errors), shade in zip(found.items(), _shades(found), strict=True):
        roc.plot(100 * errors.curve["far"], 100 - 100 * errors.curve["frr"], color=shade, label=label(name))
    draw_det(det, found, [0.1, 1, 5, 20, 50, 80])
    roc.set(title="ROC", xlabel="Impostors accepted, FAR (%)", ylabel="Genuine accepted (%)")
    det.set(title="DET")
    shared_legend(figure)
    return figure


def draw_det(axes: Axes, found: Mapping[str, Errors], ticks: Sequence[float]) -> None:
    for (name, errors), shade in zip(found.items(), _shades(found), strict=True):
        rates = np.clip([errors.curve["far"], errors.curve["frr"]], 1e-6, 1 - 1e-6)
        axes.plot(*stats.norm.ppf(rates), color=shade, label=label(name))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(stats.norm.ppf(np.divide(ticks, 100)), [f"{tick:g}" for tick in ticks])
    limits = stats.norm.ppf([0.0005, 0.9])
    axes.set(xlabel="FAR (%)", ylabel="FRR (%)", xlim=limits, ylim=limits)


def _shades(found: Mapping[str, Errors]) -> list[str]:
    return [colour(name) if has_colour(name) else f"C{place}" for place, name in enumerate(found)]


def spread(errors: Errors) -> Figure:
    """The scores' histograms, and each user's EER."""
    figure, (left, right) = subplots(1, 2)
    edges = [*errors.histogram["low"], errors.histogram["high"].iloc[-1]]
    for name, shade in (("impostor", ORANGE), ("genuine", BLUE)):
        left.stairs(100 * errors.histogram[name], edges, fill=True, color=shade, alpha=0.7, label=name)
    if errors.threshold is not None:
        left.axvline(errors.threshold, color="black", linestyle="--", linewidth=1, label="threshold")
    left.set(title="Scores", xlabel="Score (higher is more like the owner)", ylabel="Share of attempts (%)")
    left.legend()
    eers = 100 * errors.users["eer"].sort_values()
    right.bar(range(1, len(eers) + 1), eers, color=BLUE)
    right.set(title=f"Each user's EER (Gini {gini(eers):.2f})", xlabel="Users, in order of EER", ylabel="EER (%)")
    right.locator_params(axis="x", integer=True)
    return figure
