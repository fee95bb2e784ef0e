"""Predicts with one classifier on one split, again and again, from different subsets of the features."""

from collections.abc import Callable

import numpy as np
from sklearn import config_context
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree._criterion import Gini
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

_INT32_MAX = np.iinfo(np.int32).max


def subset_predictor(
    estimator: BaseEstimator, X: np.ndarray, y: np.ndarray, new: np.ndarray
) -> Callable[[np.ndarray], np.ndarray]:
    """A function of `mask` that equals `estimator.fit(X[:, mask], y).predict(new[:, mask])`."""
    if _is_default_forest(estimator):
        return _Forest(estimator, X, y, new)

    def predict(mask: np.ndarray) -> np.ndarray:
        with config_context(assume_finite=True):
            return clone(estimator).fit(X[:, mask], y).predict(new[:, mask])

    return predict


def _is_default_forest(estimator: BaseEstimator) -> bool:
    if type(estimator) is not RandomForestClassifier or not isinstance(estimator.random_state, int):
        return False
    default = RandomForestClassifier(estimator.n_estimators, random_state=estimator.random_state)
    return estimator.get_params() == default.get_params()


class _FirstDraw:
    """Stands in for a tree's RandomState, from which the splitter draws a single number."""

    def __init__(self, seed: int) -> None:
        self.number = np.random.RandomState(seed).randint(0, _INT32_MAX)

    def randint(self, low: int, high: int) -> int:
        return self.number


class _Forest:
    """Grows scikit-learn's very trees by calling its tree builder directly.

    On a few hundred rows, most of a forest's time goes on checks, cloning and seeding, which are the
    same for every mask. These classes are private to scikit-learn, whose version is pinned, and the
    tests compare the predictions with the public forest's.
    """

    def __init__(self, forest: RandomForestClassifier, X: np.ndarray, y: np.ndarray, new: np.ndarray) -> None:
        self.X, self.new = X.astype(np.float32), new.astype(np.float32)
        self.classes, labels = np.unique(y, return_inverse=True)
        self.labels = labels.astype(float)[:, None]
        seeds = np.random.RandomState(forest.random_state).randint(_INT32_MAX, size=forest.n_estimators)
        drawn = [np.random.RandomState(seed).randint(0, len(X), len(X)) for seed in seeds]
        self.weights = [np.bincount(rows, minlength=len(X)).astype(float) for rows in drawn]
        self.draws = [_FirstDraw(seed) for seed in seeds]

    def __call__(self, mask: np.ndarray) -> np.ndarray:
        X, new = np.asfortranarray(self.X[:, mask]), np.ascontiguousarray(self.new[:, mask])
        classes = np.array([len(self.classes)], dtype=np.intp)
        criterion, tried = Gini(1, classes), max(1, int(np.sqrt(X.shape[1])))
        votes = np.zeros((len(new), len(self.classes)))
        for weights, draw in zip(self.weights, self.draws, strict=True):
            tree = Tree(X.shape[1], classes, 1)
            splitter = BestSplitter(criterion, tried, 1, 0.0, draw, None)
            DepthFirstTreeBuilder(splitter, 2, 1, 0.0, _INT32_MAX, 0.0).build(tree, X, self.labels, weights, None)
            votes += tree.predict(new)
        return self.classes[(votes / len(self.draws)).argmax(axis=1)]
