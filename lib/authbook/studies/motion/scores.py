"""Tables of identification results."""

from collections.abc import Mapping

import pandas as pd

from authbook.metrics.intervals import Estimate, ratio
from authbook.metrics.results import Identified
from authbook.metrics.seeds import MeanIdentified
from authbook.report.style import label
from authbook.report.tables import listed
from authbook.report.verdicts import REPRODUCED, Claim

type Fits = Mapping[str, Identified]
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


def by_activity(fits: Mapping[tuple[str, str], Identified]) -> dict[str, dict[str, Estimate]]:
    """Test accuracy by model, then by activity, from fits keyed by (activity, model)."""
    accuracy: dict[str, dict[str, Estimate]] = {}
    for (activity, model), fit in fits.items():
        accuracy.setdefault(model, {})[activity] = fit.accuracy()
    return accuracy


def together(fits: Mapping[tuple[str, str], Identified], model: str) -> Estimate:
    """A model's test accuracy over all rows, from its fits for each activity."""
    rows = pd.concat(fit.side("test") for (_, name), fit in fits.items() if name == model)
    return ratio(rows["right"], rows["samples"]).percent()


def each_seed(fits: Mapping[str, MeanIdentified], first: int) -> pd.DataFrame:
    """The test accuracy of each training, for the models that have several."""
    each = {label(key): [run.accuracy().value for run in fit.runs] for key, fit in fits.items() if len(fit.runs) > 1}
    return pd.DataFrame(each).rename(index=lambda n: str(first + n)).rename_axis("Seed")


def train_and_test(fits: Fits) -> dict[str, dict[str, Estimate]]:
    return {
        name: {key: fit.accuracy(side) for key, fit in fits.items()}
        for name, side in (("Training", "train"), ("Test", "test"))
    }


def extremes(rates: pd.DataFrame, rate: str) -> str:
    """A sentence on how one rate varies over users."""
    values = rates[rate]
    return (
        f"{RATES[rate].removesuffix(' (%)')} averages **{values.mean():.2f}%** over {len(values)} users. It is "
        f"lowest for user {values.idxmin()} ({values.min():.2f}%) and highest for user "
        f"{values.idxmax()} ({values.max():.2f}%)."
    )


def reach(cells: pd.DataFrame, claim: Claim) -> str:
    """A sentence on where a grid's cells lie around a claim."""
    values = pd.Series([estimate.value for estimate in cells["accuracy"]])
    within = sum(claim.verdict(value) == REPRODUCED for value in values)
    nearest = cells.drop(columns="accuracy").iloc[(values - claim.value).abs().argmin()]
    return (
        f"The {len(values)} cells run from {values.min():.1f}% to {values.max():.1f}%. Within {claim.tolerance:g} "
        f"point of the paper's {claim.value}%: **{within or 'none'}**. "
        f"Further above it: {sum(values > claim.value + claim.tolerance) or 'none'}. "
        f"The nearest has {listed(f'{name} `{value}`' for name, value in nearest.items())}."
    )


def describe_cells(cells: pd.DataFrame) -> list[str]:
    """Each cell's settings, in words."""
    settings = cells.drop(columns=["model", "accuracy"], errors="ignore")
    return [", ".join(f"{name} {value}" for name, value in row.dropna().items()) for _, row in settings.iterrows()]
