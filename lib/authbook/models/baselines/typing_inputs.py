"""What our typing model sees, as a transformer, so that a rival can be given the same."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin

from authbook.models.typing_model import TypingModel


class TypingInputs(TransformerMixin, BaseEstimator):
    """Standardised log timings. Enrolled samples are moved on by practice, as the typing model moves them."""

    def __init__(self, decorrelated: bool = False) -> None:
        self.decorrelated = decorrelated

    def fit(self, X: ArrayLike, y: ArrayLike) -> TypingInputs:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: ArrayLike, y: ArrayLike) -> np.ndarray:
        self.model_ = TypingModel()
        return self._rotated(self.model_.fit_likelihoods(X, y)[0])

    def transform(self, X: ArrayLike) -> np.ndarray:
        return self._rotated(self.model_.logs(np.asarray(X, dtype=float)))

    def _rotated(self, logs: np.ndarray) -> np.ndarray:
        return logs @ self.model_.rotations_[1] if self.decorrelated else logs
