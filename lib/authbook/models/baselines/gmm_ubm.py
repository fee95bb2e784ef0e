"""The GMM-UBM of speaker verification, with Reynolds, Quatieri and Dunn's adaptation of means and variances."""

import copy

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.mixture import GaussianMixture


class GmmUbm(BaseEstimator):
    """One mixture models everyone. A user's is a copy whose components have moved toward their samples.

    A score is the log ratio of the two likelihoods. A component moves half-way once it has `relevance` samples.
    `floor` is the share of the features' mean variance that is added to every variance.
    """

    def __init__(self, components: int = 1, relevance: float = 4.0, floor: float = 0.1, seed: int = 0) -> None:
        self.components = components
        self.relevance = relevance
        self.floor = floor
        self.seed = seed

    def fit(self, X: np.ndarray, y: np.ndarray) -> GmmUbm:
        X = np.asarray(X, dtype=float)
        least = self.floor * X.var(axis=0).mean()
        everyone = self.everyone_ = GaussianMixture(
            min(self.components, len(X)), covariance_type="diag", tol=0.05, reg_covar=least, random_state=self.seed
        ).fit(X)
        shares, self.users_ = everyone.predict_proba(X), []
        for user in np.unique(y):
            own, rows, adapted = shares[y == user], X[y == user], copy.copy(everyone)
            counts = own.sum(axis=0)[:, None] + self.relevance
            adapted.weights_ = counts[:, 0] / counts.sum()
            adapted.means_ = (own.T @ rows + self.relevance * everyone.means_) / counts
            squares = own.T @ (rows**2 + least) + self.relevance * (everyone.covariances_ + everyone.means_**2)
            adapted.covariances_ = squares / counts - adapted.means_**2
            adapted.precisions_cholesky_ = adapted.covariances_**-0.5
            self.users_.append(adapted)
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """A column for each user."""
        X = np.asarray(X, dtype=float)
        return np.column_stack([one.score_samples(X) for one in self.users_]) - self.everyone_.score_samples(X)[:, None]
