"""Tables of identification results."""

from collections.abc import Mapping

import pandas as pd

from authbook.experiments.identification import Identified
from authbook.report.style import label

Fits = Mapping[str, Identified]
RATES = {"precision": "Precision (%)", "recall": "Recall (%)", "f1": "F1 (%)"}


def accuracies(fits: Fits, index: str = "Model") -> pd.DataFrame:
    rows = {
        label(model): {
            "Rows per decision": fit.rows_per_decision,
            "Training accuracy (%)": fit.accuracy("train"),
            "Test accuracy (%)": fit.accuracy(),
        }
        for model, fit in fits.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(index)


def mean_rates(fits: Fits) -> pd.DataFrame:
    """Precision, recall and F1, each averaged over users."""
    rows = {label(model): fit.per_user()[list(RATES)].mean() for model, fit in fits.items()}
    return pd.DataFrame(rows).T.rename(columns=RATES).rename_axis("Model")


def ranked(fits: Fits) -> list[str]:
    """The keys, from the most accurate on the test data to the least."""
    return sorted(fits, key=lambda key: -fits[key].accuracy().value)


def metrics(fits: Fits, protocol: str) -> pd.DataFrame:
    """Rows for metrics.csv."""
    rows = []
    for model, fit in fits.items():
        rows += [
            (model, "all", "accuracy", fit.accuracy().value / 100),
            (model, "all", "train_accuracy", fit.accuracy("train").value / 100),
            (model, "all", "loss", fit.loss().value),
        ]
        rows += [
            (model, user, rate, value / 100) for (user, rate), value in fit.per_user()[list(RATES)].stack().items()
        ]
    return pd.DataFrame(rows, columns=["model", "user", "metric", "value"]).assign(protocol=protocol)
