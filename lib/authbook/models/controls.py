"""Simple stand-ins for ONE3A's two costly steps, to show what those steps add."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import validate_data

from authbook.models.subset_scoring import subset_predictor

_JITTER = 0.5  # of the user's own standard deviation


def jittered_rows(real: np.ndarray, rows: int, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    copies = real[rng.integers(len(real), size=rows)]
    return copies + rng.normal(0, _JITTER * real.std(axis=0), copies.shape)


def smote_rows(real: np.ndarray, rows: int, seed: int) -> np.ndarray:
    from imblearn.over_sampling import SMOTE

    # SMOTE insists on a second class, which plays no part in the rows that it makes.
    X, y = np.vstack([real, real[:1]]), np.repeat([1, 0], [len(real), 1])
    smote = SMOTE(sampling_strategy={1: len(real) + rows}, k_neighbors=min(5, len(real) - 1), random_state=seed)
    return smote.fit_resample(X, y)[0][len(X) :]


class RandomSelector(SelectorMixin, BaseEstimator):
    """The best of some random masks, by ONE3A's fitness. Each is drawn as a swarm's first agents are."""

    def __init__(self, estimator: BaseEstimator, masks: int, weight: float, cv: Any, seed: int) -> None:
        self.estimator = estimator
        self.masks = masks
        self.weight = weight
        self.cv = cv
        self.seed = seed

    def fit(self, X: np.ndarray, y: np.ndarray) -> "RandomSelector":
        X, y = validate_data(self, X, y)
        train, test = next(self.cv.split(X, y))
        predict = subset_predictor(self.estimator, X[train], y[train], X[test])
        masks = np.random.default_rng(self.seed).random((self.masks, X.shape[1])) > 0.5
        self.support_ = min(
            masks[masks.any(axis=1)],
            key=lambda mask: self.weight * np.mean(predict(mask) != y[test]) + (1 - self.weight) * mask.mean(),
        )
        self.n_masks_ = self.masks
        return self

    def _get_support_mask(self) -> np.ndarray:
        return self.support_
