"""ONE3A on our reading: generate, draw negatives, split, then select features on the test rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from authbook.errors import InputError
from authbook.experiments.search import search
from authbook.fits import pool
from authbook.metrics.fidelity import quality
from authbook.models.generation import ctgan_rows
from authbook.models.scaling import scaler
from authbook.models.selection import SwarmSelector
from authbook.protocols.random import RandomRows
from authbook.seeds import derive_seed

# Each user's generated rows.
Generated = Mapping[object, pd.DataFrame]


@dataclass(frozen=True, kw_only=True)
class Generation:
    """How CTGAN is run. The defaults are our reading of the paper."""

    multiplier: int = 20
    gan_epochs: int = 300
    gan_batch: int = 500
    seed: int = 0

    def fit(self, user: object, real: np.ndarray) -> pool.Fit:
        seed = derive_seed(self.seed, "ctgan", user)
        return pool.Fit(ctgan_rows, (real, self.multiplier * len(real), self.gan_epochs, self.gan_batch, seed))


@dataclass(frozen=True, kw_only=True)
class Selection:
    """How features are selected. The defaults are our reading of the paper."""

    population: int = 10
    generations: int = 100
    weight: float = 0.99
    binarisation: str = "threshold"
    scaling: str = "none"
    test_share: float = 0.2
    runs: int = 5
    seed: int = 0

    def draw(self, timings: pd.DataFrame, user: object, generated: pd.DataFrame, run: int) -> tuple[np.ndarray, ...]:
        """One run's rows, their labels, and the positions of the training and the test rows."""
        X, y = one_against_all(timings, user, generated, derive_seed(self.seed, "negatives", user, run))
        return X, y, *stratified_split(y, self.test_share, derive_seed(self.seed, "split", user, run))

    def selector(self, classifier: str, optimiser: str, seed: int) -> SwarmSelector:
        return SwarmSelector(
            make_classifier(classifier, seed),
            optimiser,
            self.population,
            self.generations,
            self.weight,
            self.binarisation,
            random_state=seed,
        )


def make_classifier(name: str, seed: int) -> BaseEstimator:
    return {"svm": SVC(), "knn": KNeighborsClassifier(), "rf": RandomForestClassifier(random_state=seed)}[name]


def rows_of(timings: pd.DataFrame, user: object) -> np.ndarray:
    """A mask of this user's samples."""
    users = timings.index.get_level_values("user")
    if user not in users:
        raise InputError(f"There is no user {user}. Choose from: {', '.join(map(str, users.unique()))}.")
    return np.asarray(users == user)


def generate(timings: pd.DataFrame, users: Sequence, generation: Generation) -> Generated:
    """Each user's generated rows, from one CTGAN fitted on all of that user's samples."""
    real = {user: timings[rows_of(timings, user)].to_numpy() for user in users}
    if generation.multiplier == 0:
        return dict.fromkeys(users, timings[:0])
    results = pool.run([generation.fit(user, rows) for user, rows in real.items()])
    generated = {}
    for user, result in zip(real, results, strict=True):
        generated[user] = pd.DataFrame(result.value, columns=timings.columns)
        generated[user].attrs["seconds"] = result.seconds
    return generated


def sample_counts(timings: pd.DataFrame, generated: Generated) -> pd.DataFrame:
    """The rows in each user's experiment."""
    counts = {}
    for user, rows in generated.items():
        real = int(rows_of(timings, user).sum())
        _, y = one_against_all(timings, user, rows, seed=0)
        counts[user] = {
            "real": real,
            "generated": len(rows),
            "positives": int(y.sum()),
            "other users' rows": len(timings) - real,
            "negatives": int((y == 0).sum()),
            "total": len(y),
        }
    return pd.DataFrame.from_dict(counts, orient="index").rename_axis("user")


def one_against_all(
    timings: pd.DataFrame, user: object, generated: pd.DataFrame, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    own = rows_of(timings, user)
    return balanced(timings[own].to_numpy(), generated, timings[~own].to_numpy(), seed)


def balanced(real: np.ndarray, generated: pd.DataFrame, others: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The user's real then generated rows (label 1), then as many of other people's (label 0).

    If other people have too few rows, all are used once and the classes are unequal: repeating
    a row would put it on both sides of the split.
    """
    positives = np.vstack([real, generated])
    negatives = np.random.default_rng(seed).permutation(others)[: len(positives)]
    return np.vstack([positives, negatives]), np.repeat([1, 0], [len(positives), len(negatives)])


def stratified_split(y: np.ndarray, test_share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    train, test = next(RandomRows(test_share, seed).split(groups=pd.DataFrame({"user": y})))
    if min(len(set(y[train])), len(set(y[test]))) < 2 or len(train) < KNeighborsClassifier().n_neighbors:
        raise InputError(f"test_share={test_share} leaves too few of these {len(y)} rows on one side of the split.")
    return train, test


def score_quality(timings: pd.DataFrame, generated: Generated) -> pd.DataFrame:
    """SDMetrics' three scores for each user, in percent."""
    if any(rows.empty for rows in generated.values()):
        raise InputError("multiplier=0 generates no rows, so there is no quality to score.")
    pairs = [(timings[rows_of(timings, user)].to_numpy(), rows.to_numpy()) for user, rows in generated.items()]
    results = pool.run([pool.Fit(quality, pair) for pair in pairs])
    return pd.DataFrame([result.value for result in results], index=pd.Index(generated, name="user"))


def select_features(
    timings: pd.DataFrame,
    generated: Generated,
    classifiers: Sequence[str],
    optimisers: Sequence[str],
    selection: Selection,
) -> pd.DataFrame:
    """A row for each user, run, classifier and optimiser. Rates are in percent."""
    return run_searches(list(searches(timings, generated, classifiers, optimisers, selection)))


def searches(
    timings: pd.DataFrame,
    generated: Generated,
    classifiers: Sequence[str],
    optimisers: Sequence[str],
    selection: Selection,
) -> Iterator[tuple[dict, pool.Fit]]:
    """Each search, with its labels. A run draws new negatives and a new split, which its pairings share."""
    for user, run in product(generated, range(1, selection.runs + 1)):
        X, y, *sides = selection.draw(timings, user, generated[user], run)
        for classifier, optimiser in product(classifiers, optimisers):
            selector = selection.selector(classifier, optimiser, derive_seed(selection.seed, "search", user, run))
            fit = pool.Fit(search, (selector, scaler(selection.scaling), X, y, *sides), gigabytes=0.4)
            yield {"user": user, "run": run, "pairing": f"{optimiser}-{classifier.upper()}"}, fit


def run_searches(planned: Sequence[tuple[dict, pool.Fit]]) -> pd.DataFrame:
    results = pool.run([fit for _, fit in planned])
    return pd.DataFrame([case | result.value for (case, _), result in zip(planned, results, strict=True)])
