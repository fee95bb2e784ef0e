"""Sets verifiers side by side: errors and costs."""

from collections.abc import Mapping

import pandas as pd

from authbook.metrics.intervals import Estimate
from authbook.metrics.results import Errors, Identified
from authbook.report.style import label

DIGITS = {"Training (s)": 2, "Size (kB)": 0, "Decision (ms)": 2}


def table(errors: Mapping[str, Errors], identified: Mapping[str, Identified] | None = None) -> pd.DataFrame:
    """Costs are the median, over owners, of the model that serves each."""
    rows = {
        label(name): {
            **({"Accuracy (%)": identified[name].accuracy()} if identified else {}),
            "EER (%)": one.rates["eer"],
            "Training (s)": one.costs["training_seconds"],
            "Size (kB)": one.costs["bytes"] / 1e3,
            "Decision (ms)": one.costs["decision_seconds"] * 1e3,
        }
        for name, one in errors.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("Model")


def against(ours: Estimate, theirs: Estimate, name: str, higher_is_better: bool = False) -> str:
    """As in "better than the hybrid's 9.1%"."""
    better = (ours.value > theirs.value) == higher_is_better
    verdict = (
        "level with" if round(ours.value, 1) == round(theirs.value, 1) else "better than" if better else "worse than"
    )
    return f"{verdict} {name}'s {theirs.value:.1f}%"
