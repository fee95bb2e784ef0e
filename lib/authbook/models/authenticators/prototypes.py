"""Scores feature vectors by their likeness to a few prototypes of each user."""

import numpy as np
from scipy import linalg
from sklearn.base import BaseEstimator
from sklearn.cluster import KMeans


class Prototypes(BaseEstimator):
    """Discriminant analysis with several clusters for each user, since walking and jogging look nothing alike.

    A score is the cosine to a user's nearest prototype. Unlike a softmax, it can be low for everyone.
    """

    def __init__(self, clusters: int = 6, shrinkage: float = 0.1, dimensions: int = 64, seed: int = 0) -> None:
        self.clusters = clusters
        self.shrinkage = shrinkage
        self.dimensions = dimensions
        self.seed = seed

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Prototypes":
        self.mean_, scale = X.mean(axis=0), X.std(axis=0)
        scale = np.where(scale > 1e-5, scale, np.inf)
        residuals = (X - self.mean_) / scale
        centres, owners = [], []
        for owner, user in enumerate(np.unique(y)):
            own = residuals[y == user]
            means = KMeans(min(self.clusters, 1 + len(own) // 8), n_init=1, random_state=self.seed).fit(own)
            residuals[y == user] -= means.cluster_centers_[means.labels_]
            centres.append(means.cluster_centers_)
            owners += [owner] * means.n_clusters
        stacked = np.vstack(centres).astype(float)
        within = (residuals.T @ residuals).astype(float) / len(X)
        within = (1 - self.shrinkage) * within + self.shrinkage * np.eye(len(within)) * (
            within.diagonal().mean() + 1e-9
        )
        whiten = linalg.inv(linalg.cholesky(within))
        directions = linalg.svd(stacked @ whiten, full_matrices=False)[2][: self.dimensions].T
        self.projection_ = (whiten @ directions / scale[:, None]).astype(np.float32)
        self.prototypes_ = _unit(stacked @ whiten @ directions).astype(np.float32)
        self.first_of_user_ = np.flatnonzero(np.diff(owners, prepend=-1))
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        cosines = _unit((X - self.mean_) @ self.projection_) @ self.prototypes_.T
        return np.maximum.reduceat(cosines, self.first_of_user_, axis=1)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
