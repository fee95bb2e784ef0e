"""Four of Killourhy and Maxion's anomaly detectors."""

import numpy as np
from sklearn.base import BaseEstimator


class Detector(BaseEstimator):
    """Scores a sample by its negated distance from the owner's mean. It ignores background users."""

    def __init__(self, distance: str = "scaled_manhattan") -> None:
        self.distance = distance

    def fit(self, X: np.ndarray, y: np.ndarray) -> Detector:
        own = np.asarray(X, dtype=float)[np.asarray(y) == 1]
        self.mean_ = own.mean(axis=0)
        if self.distance == "mahalanobis":
            self.weights_ = np.linalg.pinv(np.atleast_2d(np.cov(own.T)))
        elif self.distance == "scaled_manhattan":
            deviation = np.abs(own - self.mean_).mean(axis=0)
            self.weights_ = np.divide(1, deviation, out=np.zeros_like(deviation), where=deviation > 0)
        else:
            self.weights_ = np.ones(own.shape[1])
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        offset = np.asarray(X, dtype=float) - self.mean_
        if self.distance == "mahalanobis":
            return -((offset @ self.weights_) * offset).sum(axis=1)
        return -(offset**2 if self.distance == "euclidean" else np.abs(offset)) @ self.weights_
