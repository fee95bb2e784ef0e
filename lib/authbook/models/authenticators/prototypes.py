"""Scores feature vectors by their likeness to a few prototypes of each user."""

import numpy as np
from scipy import linalg
from sklearn.base import BaseEstimator
from sklearn.cluster import KMeans

_CLUSTERED_FEATURES = 300  # are enough to tell ways of moving apart
_FOILS = 16


class Prototypes(BaseEstimator):
    """Discriminant analysis with several clusters for each user, since walking and jogging look nothing alike.

    All that varies within a user counts as noise, the differences between their clusters too.
    A score is the cosine to a user's nearest prototype. Unlike a softmax, it can be low for everyone.
    """

    def __init__(self, clusters: int = 6, shrinkage: float = 0.03, dimensions: int = 64, seed: int = 0) -> None:
        self.clusters = clusters
        self.shrinkage = shrinkage
        self.dimensions = dimensions
        self.seed = seed

    def fit(self, X: np.ndarray, y: np.ndarray, foils: np.ndarray | None = None) -> Prototypes:
        """`foils` are rows that belong to nobody. The directions in which they lie are kept too, to tell them by."""
        self.mean_, scale = X.mean(axis=0), X.std(axis=0)
        scale = np.where(scale > 1e-5, scale, np.inf)
        residuals = (X - self.mean_) / scale
        centres: list[np.ndarray] = []
        owners: list[int] = []
        for owner, user in enumerate(np.unique(y)):
            own = residuals[y == user]
            means = KMeans(min(self.clusters, 1 + len(own) // 8), n_init=1, random_state=self.seed)
            labels = means.fit_predict(own[:, :: 1 + own.shape[1] // _CLUSTERED_FEATURES])
            residuals[y == user] -= own.mean(axis=0)
            centres += [own[labels == label].mean(axis=0) for label in np.unique(labels)]
            owners += [owner] * (len(centres) - len(owners))
        stacked = np.vstack(centres).astype(float)
        within = (residuals.T @ residuals).astype(float) / len(X)
        within = (1 - self.shrinkage) * within + self.shrinkage * np.eye(len(within)) * (
            within.diagonal().mean() + 1e-9
        )
        root = linalg.cholesky(within)
        whitened = linalg.solve_triangular(root, stacked.T, trans="T")
        directions = linalg.svd(whitened, full_matrices=False)[0][:, : self.dimensions]
        if foils is not None:
            away = linalg.solve_triangular(root, ((foils - self.mean_) / scale).T, trans="T")
            directions = linalg.orth(np.hstack([directions, linalg.svd(away, full_matrices=False)[0][:, :_FOILS]]))
        self.projection_ = (linalg.solve_triangular(root, directions) / scale[:, None]).astype(np.float32)
        self.prototypes_ = _unit(whitened.T @ directions).astype(np.float32)
        self.first_of_user_ = np.flatnonzero(np.diff(owners, prepend=-1))
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        cosines = _unit((X - self.mean_) @ self.projection_) @ self.prototypes_.T
        return np.maximum.reduceat(cosines, self.first_of_user_, axis=1)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
