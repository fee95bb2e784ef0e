"""Predicts with one classifier on one split, again and again, from different subsets of the features.

On a few hundred rows, most of scikit-learn's time goes on checks, cloning and seeding, which are the same for every
mask. So ONE3A's three classifiers call its private routines. Its version is pinned, and the tests compare the
predictions with the public classes'.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics._pairwise_distances_reduction import ArgKmin
from sklearn.neighbors import KDTree, KNeighborsClassifier
from sklearn.svm import SVC, _libsvm
from sklearn.tree._criterion import Gini
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

_INT32_MAX = np.iinfo(np.int32).max


def subset_predictor(
    estimator: BaseEstimator, X: np.ndarray, y: np.ndarray, new: np.ndarray
) -> Callable[[np.ndarray], np.ndarray]:
    """A function of `mask` that equals `estimator.fit(X[:, mask], y).predict(new[:, mask])`."""
    seed = getattr(estimator, "random_state", None)
    forest = RandomForestClassifier(getattr(estimator, "n_estimators", 1), random_state=seed)
    if isinstance(seed, int) and _is_default(estimator, forest):
        return _Forest(estimator, X, y, new)
    if _is_default(estimator, SVC()):
        return partial(_svm, X.astype(float), y, new.astype(float))
    if _is_default(estimator, KNeighborsClassifier()) and len(X) > 11:
        return partial(_knn, X.astype(float), y, new.astype(float))

    def predict(mask: np.ndarray) -> np.ndarray:
        return clone(estimator).fit(X[:, mask], y).predict(new[:, mask])

    return predict


def _is_default(estimator: BaseEstimator, default: BaseEstimator) -> bool:
    return type(estimator) is type(default) and estimator.get_params() == default.get_params()


def _svm(X: np.ndarray, y: np.ndarray, new: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The calls that `SVC()` makes, without the checks around them."""
    X, new = np.ascontiguousarray(X[:, mask]), np.ascontiguousarray(new[:, mask])
    classes, labels = np.unique(y, return_inverse=True)
    gamma = 1 / (X.shape[1] * X.var()) if X.var() else 1.0
    _libsvm.set_verbosity_wrap(0)
    fitted = _libsvm.fit(X, labels.astype(float), gamma=gamma, class_weight=np.ones(len(classes)), cache_size=200)
    return classes[_libsvm.predict(new, *fitted[:7], gamma=gamma).astype(int)]


def _knn(X: np.ndarray, y: np.ndarray, new: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The same for `KNeighborsClassifier()`. Its two searches break ties differently, so we choose as it does."""
    X, new = np.ascontiguousarray(X[:, mask]), np.ascontiguousarray(new[:, mask])
    if X.shape[1] > 15:
        nearest = ArgKmin.compute(new, X, 5)
    else:
        nearest = KDTree(X, leaf_size=30).query(new, 5, return_distance=False)
    classes = np.unique(y)
    return classes[(y[nearest][..., None] == classes).sum(axis=1).argmax(axis=1)]


class _FirstDraw:
    """Stands in for a tree's RandomState, from which the splitter draws a single number."""

    def __init__(self, seed: int) -> None:
        self.number = np.random.RandomState(seed).randint(0, _INT32_MAX)

    def randint(self, low: int, high: int) -> int:
        return self.number


class _Forest:
    """Grows scikit-learn's very trees by calling its tree builder directly."""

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
        for grown, (weights, draw) in enumerate(zip(self.weights, self.draws, strict=True), 1):
            tree = Tree(X.shape[1], classes, 1)
            splitter = BestSplitter(criterion, tried, 1, 0.0, draw, None)
            DepthFirstTreeBuilder(splitter, 2, 1, 0.0, _INT32_MAX, 0.0).build(tree, X, self.labels, weights, None)
            votes += tree.predict(new)
            left = len(self.draws) - grown
            if left < grown and left % 4 == 0 and (2 * votes.max(axis=1) > len(self.draws) + 1e-6).all():
                break  # each row has a majority of the whole forest
        return self.classes[(votes / len(self.draws)).argmax(axis=1)]
