"""ONE3A on our reading: generate, draw negatives, split, then select features on the test rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from authbook.errors import InputError
from authbook.fits import pool
from authbook.fits.seeds import derive_seed
from authbook.models.one3a.ctgan import ctgan_rows
from authbook.models.one3a.optimisers import MOVES
from authbook.models.one3a.search import search
from authbook.models.one3a.selection import SwarmSelector
from authbook.models.scaling import scaler
from authbook.protocols.negatives import balanced
from authbook.protocols.random import RandomRows

# Each user's generated rows.
type Generated = Mapping[object, pd.DataFrame]


@dataclass(frozen=True, kw_only=True)
class Generation:
    """How CTGAN is run. The defaults are our reading of the paper."""

    multiplier: int = 20
    gan_epochs: int = 300
    gan_batch: int = 500
    gan_columns: str = "continuous"  # or "discrete"
    seed: int = 0

    def fit(self, user: object, real: np.ndarray) -> pool.Fit:
        seed = derive_seed(self.seed, "ctgan", user)
        rows, discrete = self.multiplier * len(real), self.gan_columns == "discrete"
        return pool.Fit(ctgan_rows, (real, rows, self.gan_epochs, self.gan_batch, seed, discrete))


@dataclass(frozen=True, kw_only=True)
class Selection:
    """How features are selected. The defaults are our reading of the paper."""

    moves: str = "mealpy"  # whose WOA and HHO: one of MOVES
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
            MOVES[self.moves].get(optimiser, optimiser),
            population=self.population,
            generations=self.generations,
            weight=self.weight,
            binarisation=self.binarisation,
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


def one_against_all(
    timings: pd.DataFrame, user: object, generated: pd.DataFrame, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    own = rows_of(timings, user)
    return balanced(timings[own].to_numpy(), generated, timings[~own].to_numpy(), seed)


def stratified_split(y: np.ndarray, test_share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    train, test = next(RandomRows(test_share, seed).split(groups=pd.DataFrame({"user": y})))
    if min(len(set(y[train])), len(set(y[test]))) < 2 or len(train) < KNeighborsClassifier().n_neighbors:
        raise InputError(f"test_share={test_share} leaves too few of these {len(y)} rows on one side of the split.")
    return train, test


def searches(
    timings: pd.DataFrame, user: object, generated: pd.DataFrame, pairing: tuple[str, str], selection: Selection
) -> Iterator[pool.Fit]:
    """Each run of an (optimiser, classifier). A run draws new negatives and a new split, which all pairings share."""
    for run in range(1, selection.runs + 1):
        selector = selection.selector(pairing[1], pairing[0], derive_seed(selection.seed, "search", user, run))
        drawn = selection.draw(timings, user, generated, run)
        yield pool.Fit(search, (selector, scaler(selection.scaling), *drawn), gigabytes=0.4)
