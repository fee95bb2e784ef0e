import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import FunctionTransformer

from authbook.models.baselines.detectors import Detector
from authbook.models.baselines.gmm_ubm import GmmUbm
from authbook.models.baselines.rival import Rival


@pytest.fixture
def samples():
    y = np.repeat(range(5), 12)
    return np.random.default_rng(0).normal(y[:, None], 1, (len(y), 3)), y


def test_a_gmm_ubm_of_one_component_on_a_worked_example():
    """Everyone has mean 3 and variance 5. Two samples and a relevance of 2 move the first user half-way."""
    model = GmmUbm(1, relevance=2, floor=1e-12).fit(np.array([[0.0], [2], [4], [6]]), np.array([0, 0, 1, 1]))
    expected = stats.norm.logpdf(1.5, 2, np.sqrt((2 + 14) / 2 - 4)) - stats.norm.logpdf(1.5, 3, np.sqrt(5))
    assert model.decision_function([[1.5]])[0, 0] == pytest.approx(expected)


def test_a_rival_for_each_owner_is_scikit_learns_one_against_the_rest(samples):
    ours = Rival(FunctionTransformer(), LogisticRegression(), each_owner=True).fit(*samples).score_users(samples[0])
    np.testing.assert_allclose(
        ours, OneVsRestClassifier(LogisticRegression()).fit(*samples).decision_function(samples[0])
    )


def test_relative_scores_and_the_later_half(samples):
    X, y = samples
    later = np.arange(len(y)) % 12 >= 6
    plain = np.column_stack([Detector().fit(X[later], y[later] == user).decision_function(X) for user in range(5)])
    found = Rival(FunctionTransformer(), Detector(), True, relative=True, latest=0.5).fit(X, y).score_users(X)
    np.testing.assert_allclose(found[:, 0], plain[:, 0] - (plain[:, 1:].sum(axis=1) - plain[:, 1:].min(axis=1)) / 3)
