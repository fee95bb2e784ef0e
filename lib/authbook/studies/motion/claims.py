"""Our values for the motion paper's claims about its models. A claim whose models did not run is left out."""

from collections.abc import Callable, Mapping

import pandas as pd

from authbook.metrics.intervals import Estimate
from authbook.metrics.results import Identified
from authbook.metrics.seeds import MeanIdentified
from authbook.report import verdicts
from authbook.report.style import label
from authbook.report.tables import listed
from authbook.report.verdicts import Measured
from authbook.studies.motion.scores import Fits, mean_rates, ranked, together
from authbook.studies.motion.settings import CLASSICAL_MODELS, NETWORKS
from authbook.vocabulary import ACTIVITIES

_HIGH = 98  # percent: the paper's bar for precision, which we also take for recall


def over_seeds(rule: Callable[[Fits], list[Measured]], fits: Mapping[str, MeanIdentified]) -> list[Measured]:
    """Apply one of the rules below under each seed. A model with a single fit brings it to every seed."""
    seeds = range(max(len(fit.runs) for fit in fits.values()))
    return verdicts.over_seeds([rule({key: fit.runs[n % len(fit.runs)] for key, fit in fits.items()}) for n in seeds])


def all_models(fits: Fits) -> list[Measured]:
    found = []
    if "knn" in fits:
        found.append(Measured("motion.knn.test", fits["knn"].accuracy()))
    if hybrid := fits.get("hybrid"):
        found += [
            Measured("motion.hybrid.train", hybrid.accuracy("train")),
            Measured("motion.hybrid.test", hybrid.accuracy()),
            Measured("motion.hybrid.loss", hybrid.loss()),
        ]
    seven = {model: fit for model, fit in fits.items() if model in CLASSICAL_MODELS + NETWORKS}
    if len(seven) == len(CLASSICAL_MODELS + NETWORKS):
        best, leaders = ranked(seven)[0], sorted(set(mean_rates(seven).idxmax()))
        cnn, others = fits["cnn"].accuracy().value, [fits[model].accuracy().value for model in CLASSICAL_MODELS]
        span = f"theirs run from {min(others):.1f}% to {max(others):.1f}%"
        found += [
            Measured("motion.cnn.like_classical", min(others) - 1 <= cnn <= max(others) + 1, span),
            Measured("motion.hybrid.best", best == "hybrid", f"best: {label(best)}"),
            Measured("motion.hybrid.best_f1", leaders == [label("hybrid")], f"best: {listed(leaders)}"),
        ]
    return found


def classical(fits: Fits) -> list[Measured]:
    sides = [("knn", "train"), ("rf", "train"), ("rf", "test")]
    found = [Measured(f"motion.{model}.{side}", fits[model].accuracy(side)) for model, side in sides if model in fits]
    if set(fits) == set(CLASSICAL_MODELS):
        best = ranked(fits)[0]
        found.append(Measured("motion.rf.best_classical", best == "rf", f"best: {label(best)}"))
        perfect = [model for model, fit in fits.items() if round(fit.accuracy("train").value, 1) == 100]
        named = set(perfect) - {"tree"}  # the fifth model is our guess
        note = f"perfect: {listed(map(label, perfect))}"
        found.append(Measured("motion.only_knn_rf_perfect", named == {"knn", "rf"}, note))
    return found


def merging(merged: Fits, apart: Mapping[tuple[str, str], Identified]) -> list[Measured]:
    if set(merged) != set(CLASSICAL_MODELS):
        return []
    helped = [model for model, fit in merged.items() if fit.accuracy().value > together(apart, model).value]
    note = f"it helps {listed(map(label, helped))}"
    return [Measured("motion.merging_helps", len(helped) > len(merged) / 2, note)]


def activities(accuracy: Mapping[str, Mapping[str, Estimate]]) -> list[Measured]:
    """An activity is ranked by its best model, and a model by its mean over the activities."""
    values = pd.DataFrame({model: {name: one.value for name, one in row.items()} for model, row in accuracy.items()})
    winner, order = values.idxmax(axis=1), list(values.max(axis=1).sort_values(ascending=False).index)
    found = [
        Measured(f"motion.activity.{name}", accuracy[winner[name]][name], f"by {label(winner[name])}")
        for name in ("walk", "upstairs")
        if name in order
    ]
    if len(order) == len(ACTIVITIES):
        top, best = order[:3], list(values.mean().nlargest(2).index)
        found += [
            Measured("motion.activity.downstairs_worst", order[-1] == "downstairs", f"worst: {order[-1]}"),
            Measured("motion.activity.best_three", set(top) == {"walk", "stand", "upstairs"}, f"best: {listed(top)}"),
            Measured(
                "motion.activity.boosting_best",
                set(best) == {"lightgbm", "catboost"},
                f"best: {listed(map(label, best))}",
            ),
        ]
    return found


def trial_lengths(fits: Fits) -> list[Measured]:
    on_test = ranked(fits)[0]
    training = {name: fit.accuracy("train").value for name, fit in fits.items()}
    on_training = [name for name in fits if training[name] == max(training.values())]
    note = f"best in training: {listed(on_training)}; in test: {on_test}"
    return [Measured("motion.cnn.merged_best", on_training == ["merged"] and on_test == "merged", note)]


def precise_users(fits: Fits) -> list[Measured]:
    return _users_with_high(fits["hybrid"].per_user()["precision"], "motion.hybrid.precise_users")


def high_recall_users(fits: Fits) -> list[Measured]:
    return _users_with_high(fits["hybrid"].per_user()["recall"], "motion.hybrid.high_recall_users")


def _users_with_high(rates: pd.Series, id: str) -> list[Measured]:
    return [Measured(id, int((rates > _HIGH).sum()), f"of {len(rates)} users")]
