"""The motion paper's experiment: which of the enrolled people made this row or window?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.metrics import precision_recall_fscore_support
from sklearn.pipeline import make_pipeline

from authbook.data.recordings import Recordings
from authbook.data.windows import Windows
from authbook.errors import InputError
from authbook.experiments.classify import classify
from authbook.fits import pool
from authbook.metrics.intervals import Estimate, grouped_mean
from authbook.models.classical import classical_model
from authbook.models.networks import Network
from authbook.models.scaling import scaler
from authbook.protocols.base import Protocol
from authbook.protocols.random import RandomRows
from authbook.protocols.temporal import ContiguousBlocks, HeldOutTrials
from authbook.seeds import derive_seed
from authbook.vocabulary import CLASSICAL_MODELS, NETWORKS

# Training accuracy is measured on this many training samples at most: KNN would need minutes for all.
SEEN_SAMPLES = 50_000
_SLOWEST_FIRST = ["hybrid", "rf", "catboost", "cnn", "lightgbm"]

Key = TypeVar("Key")


@dataclass(frozen=True, kw_only=True)
class Setup:
    """How samples are cut and split, and the models' sizes. The defaults are our reading of the paper."""

    timestamp: str = "none"
    split: str = "random"
    test_share: float = 0.2
    row_share: float = 1.0  # of the rows that the classical models get, drawn at random
    tested_rows: int | None = None  # None: the classical models are scored on all test rows
    window: int = 50
    step: int | None = None  # None: no overlap
    neighbours: int = 5
    scaling: str = "none"
    trees: int = 100
    epochs: int = 180
    batch_size: int = 120
    seed: int = 0

    def protocol(self) -> Protocol:
        return {
            "random": RandomRows(self.test_share, derive_seed(self.seed, "split")),
            "blocks": ContiguousBlocks(self.test_share),
            "trial": HeldOutTrials(),
        }[self.split]

    def model(self, name: str) -> BaseEstimator:
        seed = derive_seed(self.seed, name)
        if name in NETWORKS:
            return Network(name, self.epochs, self.batch_size, seed)
        model = classical_model(name.removesuffix("_windows"), self.trees, self.neighbours, seed)
        return make_pipeline(scaler(self.scaling), model) if name == "knn" else model


class Divided(NamedTuple):
    windows: Windows
    origin: pd.DataFrame
    train: np.ndarray
    test: np.ndarray
    seen: np.ndarray  # the training samples that training accuracy is measured on


@dataclass(frozen=True, eq=False)
class Identified:
    """One model's answers: a row for each sample, with its origin, `predicted`, `right` and `loss`."""

    test: pd.DataFrame
    train: pd.DataFrame
    history: pd.DataFrame  # a network's learning curve
    rows_per_decision: int
    seconds: float

    def accuracy(self, side: str = "test", activities: Sequence[str] | None = None) -> Estimate:
        """In percent, with an interval from resampling whole recordings."""
        rows = getattr(self, side)
        if activities:
            rows = rows[rows["activity"].isin(activities)]
        return grouped_mean(rows["right"], rows["recording"]).percent()

    def loss(self) -> Estimate:
        return grouped_mean(self.test["loss"], self.test["recording"])

    def per_user(self) -> pd.DataFrame:
        """Precision, recall and F1 in percent."""
        users = np.unique(self.test["user"])
        *rates, samples = precision_recall_fscore_support(
            self.test["user"], self.test["predicted"], labels=users, zero_division=0
        )
        table = 100 * pd.DataFrame(dict(zip(["precision", "recall", "f1"], rates, strict=True)), index=users)
        return table.assign(samples=samples).rename_axis("user")


def identify(recordings: Recordings, models: Sequence[str], setup: Setup) -> dict[str, Identified]:
    """Fit and test each model on the same recordings."""
    return identify_each({model: (recordings, model, setup) for model in models})


def identify_each(cases: Mapping[Key, tuple[Recordings, str, Setup]]) -> dict[Key, Identified]:
    """Fit and test any mix of (recordings, model's name, setup), side by side."""
    divide_once: Callable = cache(_divide_as_set_up)
    planned = {}
    for key in sorted(cases, key=lambda key: [*_SLOWEST_FIRST, cases[key][1]].index(cases[key][1])):
        recordings, model, setup = cases[key]
        divided = divide_once(recordings, setup, model in CLASSICAL_MODELS)
        if model == "knn" and setup.neighbours > len(divided.train):
            raise InputError(f"neighbours={setup.neighbours} is more than the {len(divided.train)} training rows.")
        planned[key] = setup.model(model), divided
    done = identify_with(planned)
    return {key: done[key] for key in cases}


def identify_with(cases: Mapping[Key, tuple[BaseEstimator, Divided]]) -> dict[Key, Identified]:
    """Fit and test any classifiers. All but the paper's networks get each window as one flat row."""
    fits = []
    for model, (windows, origin, *sides) in cases.values():
        copied_bytes = 0 if isinstance(model, Network) else 4 * np.prod(windows.shape, dtype=float)
        arguments = (model, windows, origin["user"].to_numpy(), *sides)
        fits.append(pool.Fit(classify, arguments, gigabytes=1.5 + 3 * copied_bytes / 1e9))
    return {key: _label(result, *cases[key][1]) for key, result in zip(cases, pool.run(fits), strict=True)}


def divide(windows: Windows, origin: pd.DataFrame, protocol: Protocol, train_every: int = 1) -> Divided:
    """Split by a protocol, with no training accuracy wanted. `train_every` thins overlapping training windows."""
    train, test = next(protocol.split(groups=origin))
    if origin["user"].take(train).nunique() < 2:
        raise InputError("Identification needs training data from at least two subjects.")
    return Divided(windows, origin, train[::train_every], test, train[:0])


def _divide_as_set_up(recordings: Recordings, setup: Setup, by_row: bool) -> Divided:
    length, step = (1, 1) if by_row else (setup.window, setup.step or setup.window)
    windows, origin = recordings.with_timestamp(setup.timestamp).windows(length, step)
    rng = np.random.default_rng(derive_seed(setup.seed, "samples"))
    if by_row and setup.row_share < 1:
        kept = np.sort(rng.choice(len(origin), round(setup.row_share * len(origin)), replace=False))
        windows, origin = windows[kept], origin.take(kept).reset_index(drop=True)
    _, _, train, test, _ = divide(windows, origin, setup.protocol())
    seen = rng.permutation(train)[:SEEN_SAMPLES]
    if by_row and setup.tested_rows:
        test, seen = np.sort(rng.permutation(test)[: setup.tested_rows]), seen[: setup.tested_rows // 10]
    return Divided(windows, origin, train, test, np.sort(seen))


def _label(
    result: pool.Result, windows: Windows, origin: pd.DataFrame, train: np.ndarray, test: np.ndarray, seen: np.ndarray
) -> Identified:
    predicted, loss, history = result.value
    rows = origin[["user", "activity", "recording"]].take(np.concatenate([test, seen])).reset_index(drop=True)
    rows = rows.assign(predicted=predicted, right=rows["user"] == predicted, loss=loss)
    return Identified(rows[: len(test)], rows[len(test) :], pd.DataFrame(history), windows.length, result.seconds)
