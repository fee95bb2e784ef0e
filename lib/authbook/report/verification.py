"""Tables and figures of verifiers' error rates."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy import stats

from authbook.metrics import verification
from authbook.metrics.intervals import Estimate, grouped_mean
from authbook.report.style import BLUE, ORANGE, colour, has_colour, label, subplots

Attempts = Mapping[str, pd.DataFrame]
RATES = {"eer": "EER (%)", "frr": "FRR (%)", "far": "FAR (%)", "frr_at_1_far": "FRR at 1% FAR (%)"}


def rates(attempts: pd.DataFrame, threshold: float = 0.0) -> dict[str, Estimate]:
    """Means over users in percent, with intervals from resampling users."""
    users = verification.per_user(attempts, threshold)
    return {name: grouped_mean(users[name]).percent() for name in RATES}


def rate_table(found: Attempts, index: str, thresholds: Mapping[str, float] | None = None) -> pd.DataFrame:
    rows = {label(name): rates(attempts, (thresholds or {}).get(name, 0.0)) for name, attempts in found.items()}
    return pd.DataFrame.from_dict(rows, orient="index").rename(columns=RATES).rename_axis(index)


def count_table(found: Attempts, index: str, thresholds: Mapping[str, float] | None = None) -> pd.DataFrame:
    """What lies behind the means: the counts, the EER under one threshold for all, and the spread over users."""
    rows = {}
    for name, attempts in found.items():
        users = verification.per_user(attempts, (thresholds or {}).get(name, 0.0))
        total = users.sum()
        rows[label(name)] = {
            "Users": len(users),
            "Genuine, rejected": f"{total['rejected']:,.0f} of {total['genuine']:,.0f}",
            "Impostors, accepted": f"{total['accepted']:,.0f} of {total['impostor']:,.0f}",
            "Pooled EER (%)": 100 * verification.eer(attempts["genuine"], attempts["score"]),
            "Worst user's EER (%)": 100 * users["eer"].max(),
            "Gini of EERs": verification.gini(users["eer"]),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(index)


def paired(found: Attempts, reference: str) -> pd.DataFrame:
    """Each EER less the reference's, over the users that both have, with Wilcoxon's signed-rank test."""
    eers = {name: verification.per_user(attempts)["eer"] for name, attempts in found.items()}
    rows = {}
    for name in (name for name in found if name != reference):
        difference = (eers[name] - eers[reference]).dropna().round(12)
        p = stats.wilcoxon(difference).pvalue if difference.any() else 1.0
        rows[label(name)] = {"EER difference (points)": grouped_mean(difference).percent(), "p": p}
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(f"Against {label(reference)}")


def differences(tests: pd.DataFrame) -> str:
    """A sentence on a table from `paired`."""
    clear = tests[tests["p"] < 0.05]["EER difference (points)"]
    reference = tests.index.name.removeprefix("Against ")
    if clear.empty:
        return (
            f"No alternative's EER differs from {reference}'s at p < 0.05. With so few users, only a large gap would."
        )
    each = "; ".join(
        f"{name}, {abs(gap.value):.1f} points {'lower' if gap.value < 0 else 'higher'}" for name, gap in clear.items()
    )
    return f"Against *{reference}*, these EERs differ at p < 0.05, uncorrected for the number of tests: {each}."


def metrics(attempts: pd.DataFrame, protocol: str, model: str, threshold: float | None = 0.0) -> pd.DataFrame:
    """Rows for metrics.csv. A model without a threshold has no FAR or FRR."""
    users = verification.per_user(attempts, threshold or 0.0)
    users = users[list(RATES) if threshold is not None else ["eer", "frr_at_1_far"]]
    table = pd.concat([users.mean().to_frame("all").T, users]).rename_axis(index="user", columns="metric")
    return table.stack().rename("value").reset_index().assign(protocol=protocol, model=model)


def curves(found: Attempts) -> Figure:
    """ROC and DET curves of all users' attempts, pooled."""
    figure, (roc, det) = subplots(1, 2, height=4.2)
    for place, (name, attempts) in enumerate(found.items()):
        far, frr, _ = verification.error_curve(attempts["genuine"], attempts["score"])
        shade = colour(name) if has_colour(name) else f"C{place}"
        roc.plot(100 * far, 100 - 100 * frr, color=shade, label=label(name))
        det.plot(*stats.norm.ppf(np.clip([far, frr], 1e-6, 1 - 1e-6)), color=shade)
    ticks = np.array([0.1, 1, 5, 20, 50, 80])
    for axis in (det.xaxis, det.yaxis):
        axis.set_ticks(stats.norm.ppf(ticks / 100), [f"{tick:g}" for tick in ticks])
    limits = stats.norm.ppf([0.0005, 0.9])
    roc.set(title="ROC", xlabel="Impostors accepted, FAR (%)", ylabel="Genuine accepted (%)")
    det.set(title="DET", xlabel="FAR (%)", ylabel="FRR (%)", xlim=limits, ylim=limits)
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def spread(attempts: pd.DataFrame, threshold: float | None = 0.0) -> Figure:
    """The scores' histograms, and each user's EER."""
    figure, (left, right) = subplots(1, 2)
    span = attempts["score"].quantile([0.005, 0.995])
    scores = attempts["score"].clip(*span)
    bins = np.histogram_bin_edges(scores, 30)
    for genuine, name, shade in ((False, "impostor", ORANGE), (True, "genuine", BLUE)):
        own = scores[attempts["genuine"] == genuine]
        left.hist(own, bins, weights=np.full(len(own), 100 / len(own)), color=shade, alpha=0.7, label=name)
    if threshold is not None:
        left.axvline(threshold, color="black", linestyle="--", linewidth=1, label="threshold")
    left.set(title="Scores", xlabel="Score (higher is more like the owner)", ylabel="Share of attempts (%)")
    left.legend()
    eers = 100 * verification.per_user(attempts)["eer"].sort_values()
    right.bar(range(1, len(eers) + 1), eers, color=BLUE)
    right.set(
        title=f"Each user's EER (Gini {verification.gini(eers):.2f})", xlabel="Users, in order of EER", ylabel="EER (%)"
    )
    right.locator_params(axis="x", integer=True)
    return figure
