import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from authbook.models.baselines.forest import forest_probabilities
from authbook.models.classical.knn import Neighbours
from authbook.models.one3a.subset_scoring import subset_predictor


def noisy(seed, classes):
    X, y = make_classification(160, 12, n_informative=5, n_classes=classes, flip_y=0.3, random_state=seed)
    return X[:100].round(1), y[:100] + 7, X[100:].round(1)  # rounding makes ties


def test_streamed_trees_vote_as_the_forest_does():
    X, y, new = noisy(0, classes=3)
    forest = RandomForestClassifier(12, random_state=5)
    np.testing.assert_array_equal(forest_probabilities(forest, X, y, new), forest.fit(X, y).predict_proba(new))


@given(st.integers(0, 999), st.integers(2, 3), st.integers(1, 24), st.lists(st.booleans(), min_size=11, max_size=11))
def test_the_subset_forest_predicts_as_scikit_learns(seed, classes, trees, mask):
    X, y, new = noisy(seed, classes)
    forest, mask = RandomForestClassifier(trees, random_state=seed), np.array([*mask, True])
    found = subset_predictor(forest, X, y, new)(mask)
    np.testing.assert_array_equal(found, forest.fit(X[:, mask], y).predict(new[:, mask]))


@pytest.mark.parametrize("model", [SVC(), KNeighborsClassifier()])
@given(st.integers(0, 999), st.integers(2, 3), st.integers(1, 24))
def test_the_subset_svm_and_knn_predict_as_scikit_learns(model, seed, classes, features):
    X, y, new = noisy(seed, classes)
    X, new, mask = np.hstack([X, X[::-1]]), np.hstack([new, new[::-1]]), np.arange(24) < features
    found = subset_predictor(model, X, y, new)(mask)
    np.testing.assert_array_equal(found, model.fit(X[:, mask], y).predict(new[:, mask]))


@given(st.integers(0, 999), st.integers(1, 9))
def test_our_neighbours_vote_as_scikit_learns(seed, k):
    X, y = make_classification(160, 12, n_informative=5, n_classes=3, random_state=seed)
    ours, plain = (model.fit(X[:100], y[:100]) for model in (Neighbours(k), KNeighborsClassifier(k)))
    np.testing.assert_allclose(ours.predict_proba(X), plain.predict_proba(X))
