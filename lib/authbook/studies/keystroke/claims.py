"""Our values for ONE3A's claims. A claim whose users or pairings did not run is left out."""

import math

import pandas as pd

from authbook.metrics.intervals import grouped_mean
from authbook.report.tables import listed
from authbook.report.verdicts import Measured, claims

_PAIRINGS = {f"{optimiser}-{classifier}" for optimiser in ("WOA", "HHO") for classifier in ("SVM", "KNN", "RF")}
_NUMBERING = "assumes the authors' numbering of users"
_TIMES = "times depend on the authors' machine and code, and our searches skip repeated masks"


def per_user(runs: pd.DataFrame) -> list[Measured]:
    """Claims such as keystroke.user1.woa_rf.accuracy: a mean over runs."""
    return [
        Measured(id, grouped_mean(rows[quantity]), _NUMBERING)
        for (user, pairing), rows in runs.groupby(["user", "pairing"], sort=False)
        for quantity in ("accuracy", "features")
        if (id := f"keystroke.user{user}.{_slug(pairing)}.{quantity}") in claims()
    ]


def _slug(pairing: str) -> str:
    return pairing.lower().replace("-", "_")


def counts(survey: dict, table: pd.DataFrame) -> list[Measured]:
    found = [
        Measured("keystroke.users", survey["users"], depends_on=()),
        Measured("keystroke.samples", survey["samples"], "our copy of the data lacks two samples", ()),
    ]
    if 1 in table.index:
        found += [
            Measured("keystroke.user1.real", table.loc[1, "real"], _NUMBERING, ()),
            Measured("keystroke.user1.positives", table.loc[1, "positives"], _NUMBERING, ["multiplier"]),
        ]
    return found


def features(survey: dict) -> list[Measured]:
    return [Measured("keystroke.features", len(survey["features"]), depends_on=())]


def quality(scores: pd.DataFrame) -> list[Measured]:
    return [
        Measured(f"keystroke.ctgan.{name}", values.max(), f"user {values.idxmax()}") for name, values in scores.items()
    ]


def averages(runs: pd.DataFrame) -> list[Measured]:
    """The abstract's claims. A pairing that ties for first place counts as the best."""
    users = runs.groupby(["pairing", "user"])[["accuracy", "reduction", "features"]].mean()
    means, found = users.groupby("pairing").mean(), []
    if "WOA-RF" in means.index:
        found += [
            Measured(f"keystroke.woa_rf.{name}", grouped_mean(users.loc["WOA-RF", name]))
            for name in ("accuracy", "reduction")
        ]
    if set(means.index) == _PAIRINGS:
        best, kept = _lowest(-means["accuracy"]), means["features"]
        note = f"{kept['WOA-RF']:.1f} against {kept['HHO-RF']:.1f}"
        found += [
            Measured("keystroke.woa_rf.best", "WOA-RF" in best, f"best: {listed(best)}"),
            Measured("keystroke.woa_rf.reduces_more", kept["WOA-RF"] < kept["HHO-RF"], note),
        ]
    return found


def across_pairings(runs: pd.DataFrame) -> list[Measured]:
    """Claims that compare the six pairings for users 1, 6 and 8."""
    if set(runs["pairing"]) != _PAIRINGS or not {1, 6, 8} <= set(runs["user"]):
        return []
    means = runs.groupby(["user", "pairing"])[["accuracy", "features"]].mean()

    def first(id: str, cost: pd.Series, expected: dict[int, str]) -> Measured:
        leaders = {user: _lowest(cost[user]) for user in expected}
        note = "; ".join(f"user {user}: {listed(names)}" for user, names in leaders.items())
        return Measured(f"keystroke.{id}", all(expected[user] in leaders[user] for user in expected), note)

    return [
        Measured("keystroke.user8.others.accuracy", means["accuracy"][8].drop("HHO-RF").min(), _NUMBERING),
        first("users_1_6.woa_rf_best", -means["accuracy"], {1: "WOA-RF", 6: "WOA-RF"}),
        first("fewest_features", means["features"], {1: "HHO-RF", 6: "WOA-SVM", 8: "WOA-RF"}),
        Measured("keystroke.woa_svm.fastest", math.nan, obstacle=_TIMES),
    ]


def _lowest(cost: pd.Series) -> list[str]:
    return list(cost.index[cost <= cost.min() + 1e-9])
