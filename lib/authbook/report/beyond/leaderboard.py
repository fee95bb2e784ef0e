"""Sets verifiers side by side: errors and costs."""

from collections.abc import Mapping

import pandas as pd

from authbook.experiments.identification import Identified
from authbook.experiments.verification import Verified
from authbook.metrics.intervals import Estimate
from authbook.metrics.verification import eer_threshold
from authbook.report.style import label
from authbook.report.verification import rates

DIGITS = {"Training (s)": 2, "Size (kB)": 0, "Decision (ms)": 2}


def thresholds(development: Mapping[str, Verified]) -> dict[str, float]:
    """For each model, the threshold at which its pooled development errors are equal."""
    attempts = {name: found.attempts() for name, found in development.items()}
    return {name: eer_threshold(rows["genuine"], rows["score"]) for name, rows in attempts.items()}


def costs(verified: Mapping[str, Verified]) -> pd.DataFrame:
    """The median, over owners, of the model that serves each."""
    medians = pd.DataFrame({label(name): found.costs.median() for name, found in verified.items()}).T
    table = {
        "Training (s)": medians["training_seconds"],
        "Size (kB)": medians["bytes"] / 1e3,
        "Decision (ms)": medians["decision_seconds"] * 1e3,
    }
    return pd.DataFrame(table).rename_axis("Model")


def motion(identified: Mapping[str, Identified], verified: Mapping[str, Verified]) -> pd.DataFrame:
    rows = {
        label(name): {"Accuracy (%)": fit.accuracy(), "EER (%)": rates(verified[name].attempts())["eer"]}
        for name, fit in identified.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").join(costs(verified)).rename_axis("Model")


def against(ours: Estimate, theirs: Estimate, name: str, higher_is_better: bool = False) -> str:
    """As in "better than the hybrid's 9.1%"."""
    better = (ours.value > theirs.value) == higher_is_better
    verdict = (
        "level with" if round(ours.value, 1) == round(theirs.value, 1) else "better than" if better else "worse than"
    )
    return f"{verdict} {name}'s {theirs.value:.1f}%"
