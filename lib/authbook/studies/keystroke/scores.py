"""Tables of ONE3A's runs."""

from collections.abc import Sequence

import pandas as pd

from authbook.report.tables import Spread, listed

RATES = {"accuracy": "Accuracy (%)", "precision": "Precision (%)", "recall": "Recall (%)", "f1": "F1 (%)"}
QUALITY = {"quality": "Quality (%)", "shapes": "Column shapes (%)", "pair_trends": "Pair trends (%)"}
SUBSETS = {"features": "Features kept", "reduction": "Reduction (%)", "fitness": "Fitness"}
EFFORT = {"seconds": "Seconds", "calls": "Fitness calls", "masks": "Distinct masks"}
DIGITS = {"Fitness": 4, "Features kept": 1, "Reduction (%)": 1, "Fitness calls": 0, "Distinct masks": 0}


def mean_and_sd(runs: pd.DataFrame, columns: dict[str, str], by: Sequence[str] = ("user", "pairing")) -> pd.DataFrame:
    """Mean ± SD over the rows that share the values of `by`."""
    grouped = runs.groupby(list(by), sort=False)
    table = {
        title: list(map(Spread, grouped[name].mean(), grouped[name].std(), strict=True))
        for name, title in columns.items()
    }
    return pd.DataFrame(table, index=grouped.size().index).rename_axis([name.capitalize() for name in by])


def metrics(runs: pd.DataFrame) -> dict[tuple[str, str], pd.DataFrame]:
    """For metrics.csv: means over runs."""
    means = runs.groupby(["pairing", "user"], sort=False)[[*RATES, *SUBSETS]].mean()
    means[[*RATES, "reduction"]] /= 100
    return {("paper", pairing): means.loc[pairing] for pairing in means.index.unique("pairing")}


def finding(runs: pd.DataFrame) -> str:
    """A sentence for each pairing, and one on the work saved."""
    means = runs.groupby("pairing", sort=False)[["accuracy", "features"]].mean()
    features = len(runs["mask"].iloc[0])
    each = "; ".join(
        f"**{pairing}** averages {row['accuracy']:.2f}% accuracy with {row['features']:.1f} of the {features} features"
        for pairing, row in means.iterrows()
    )
    repeats = 1 - runs["masks"].sum() / runs["calls"].sum()
    return f"Over these users, {each}. Of all fitness calls, {repeats:.0%} repeated a mask or had an empty one."


def shortage(counts: pd.DataFrame) -> str:
    """Says whether the classes could be balanced."""
    short = counts.index[counts["negatives"] < counts["positives"]]
    if short.empty:
        return "Each user has as many negatives as positives, so guessing would score 50%."
    return (
        f"**The classes are unequal for user {listed(short)}:** other people have too few rows. All of them are "
        "used once, since a repeated row could land on both sides of the split. Guessing scores above 50% there."
    )


def over_users(runs: pd.DataFrame, columns: dict[str, str]) -> pd.DataFrame:
    """Mean ± SD, over users, of each user's mean over runs."""
    users = runs.groupby(["pairing", "user"], sort=False)[list(columns)].mean().reset_index()
    return mean_and_sd(users, columns, by=["pairing"])


def share_kept(runs: pd.DataFrame, features: Sequence[str]) -> pd.DataFrame:
    """For each feature and pairing, the percentage of searches that kept it."""
    masks = pd.DataFrame([list(map(int, mask)) for mask in runs["mask"]], index=runs["pairing"], columns=features)
    return 100 * masks.groupby("pairing", sort=False).mean().T.rename_axis("feature")
