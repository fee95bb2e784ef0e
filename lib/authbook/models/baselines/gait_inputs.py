"""What our gait model sees, as a transformer, so that a rival can be given the same."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin

from authbook.models.gait import GaitModel, unflatten


class GaitInputs(TransformerMixin, BaseEstimator):
    """The features of one of the gait model's views; or windows, "logged" or in orientation-"free" channels."""

    def __init__(self, channels: Sequence[str], view: str = "stride", seed: int = 0) -> None:
        self.channels = channels
        self.view = view
        self.seed = seed

    def fit(self, X: ArrayLike, y: ArrayLike) -> GaitInputs:
        self.model_ = GaitModel(self.channels, [self.view], seed=self.seed).fit_network(X, y)
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        windows = unflatten(X, len(self.channels))
        if self.view == "free":
            return np.dstack([self.model_.framed(windows), self.model_.free(windows)])
        return windows if self.view == "logged" else self.model_.features(self.view, windows)
