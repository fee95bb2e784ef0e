"""Which of the enrolled people made this row or window?"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from authbook.data.windows import Windows
from authbook.errors import InputError
from authbook.evaluation.classify import Predictions, classify
from authbook.evaluation.split import Split
from authbook.fits import pool
from authbook.metrics.results import Identified
from authbook.models.neural.networks import Network


class Divided(NamedTuple):
    windows: Windows
    origin: pd.DataFrame
    train: np.ndarray
    test: np.ndarray
    seen: np.ndarray  # the training samples that training accuracy is measured on


def divide(split: Split) -> Divided:
    """The split's two sides, with no training accuracy wanted."""
    train, test = next(split.within.split(groups=split.origin))
    if split.origin["user"].take(train).nunique() < 2:
        raise InputError("Identification needs training data from at least two subjects.")
    return Divided(split.samples, split.origin, train=train[:: split.train_every], test=test, seen=train[:0])


def identify_each[Key](cases: Mapping[Key, tuple[BaseEstimator, Divided]]) -> dict[Key, Identified]:
    """Fit and test any classifiers, side by side. All but a `Network` get each window as one flat row."""
    fits = []
    for model, (windows, origin, *sides) in cases.values():
        copied_bytes = 0 if isinstance(model, Network) else 4 * np.prod(windows.shape, dtype=float)
        arguments = (model, windows, origin["user"].to_numpy(), *sides)
        fits.append(pool.Fit(classify, arguments, gigabytes=1.5 + 3 * copied_bytes / 1e9))
    return {key: _count(result.value, cases[key][1]) for key, result in zip(cases, pool.run(fits), strict=True)}


def _count(found: Predictions, divided: Divided) -> Identified:
    asked, tested = np.concatenate([divided.test, divided.seen]), len(divided.test)
    rows = divided.origin[["recording", "activity", "user"]].take(asked)
    rows = rows.assign(training=np.arange(len(asked)) >= tested, samples=1, loss=found.loss.astype(float))
    rows["right"] = rows["user"] == found.predicted
    grouped = rows.groupby(["training", "recording"])
    counts = grouped[["activity"]].first().join(grouped[["samples", "right", "loss"]].sum().round(3))
    counts.insert(0, "side", np.where(counts.index.get_level_values("training"), "train", "test"))
    users, places = np.unique([rows["user"][:tested], found.predicted[:tested]], return_inverse=True)
    confusion = np.zeros((len(users), len(users)), dtype=int)
    np.add.at(confusion, tuple(places.reshape(2, -1)), 1)
    return Identified(
        counts=counts.reset_index(drop=True),
        confusion=pd.DataFrame(confusion, users, users),
        history=pd.DataFrame(found.history).round(5),
        rows_per_decision=divided.windows.length,
    )
