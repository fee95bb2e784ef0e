"""One fit of an identification model."""

from typing import NamedTuple

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier

from authbook.data.windows import Windows, flatten
from authbook.models.baselines.forest import forest_probabilities
from authbook.models.neural.networks import Network, cross_entropy


class Predictions(NamedTuple):
    predicted: np.ndarray
    loss: np.ndarray
    history: list[dict]


def classify(
    model: BaseEstimator, windows: Windows, users: np.ndarray, train: np.ndarray, test: np.ndarray, seen: np.ndarray
) -> Predictions:
    """Fit on `train`, then predict `test` followed by `seen`, a sample of `train`."""
    model, asked, classes = clone(model), np.concatenate([test, seen]), np.unique(users[train])
    if isinstance(model, Network):
        model.fit(windows[train], users[train], watch=(windows[test], users[test]))
        probabilities = model.predict_proba(windows[asked])
    elif isinstance(model, RandomForestClassifier):
        probabilities = forest_probabilities(model, flatten(windows[train]), users[train], flatten(windows[asked]))
    else:
        probabilities = model.fit(flatten(windows[train]), users[train]).predict_proba(flatten(windows[asked]))
    loss = cross_entropy(probabilities, classes, users[asked]).astype(np.float32)
    return Predictions(classes[probabilities.argmax(axis=1)], loss, getattr(model, "history_", []))
