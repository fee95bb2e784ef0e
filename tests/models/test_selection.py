import numpy as np
import pytest
from mealpy import HHO, WOA, FloatVar
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from authbook.models.selection import SwarmSelector

X, y = make_classification(120, 15, n_informative=4, flip_y=0.1, random_state=0)
TRAIN, TEST = np.arange(90), np.arange(90, 120)


def plain_fitness(estimator, mask):
    if not mask.any():
        return 2.0
    accuracy = clone(estimator).fit(X[TRAIN][:, mask], y[TRAIN]).score(X[TEST][:, mask], y[TEST])
    return 0.99 * (1 - accuracy) + (1 - 0.99) * mask.mean()


@pytest.mark.parametrize("estimator", [SVC(), KNeighborsClassifier(), RandomForestClassifier(5, random_state=0)])
@pytest.mark.parametrize(("name", "optimiser"), [("WOA", WOA.OriginalWOA), ("HHO", HHO.OriginalHHO)])
def test_the_search_equals_a_plain_mealpy_loop(estimator, name, optimiser):
    problem = {
        "bounds": FloatVar([0.0] * 15, [1.0] * 15),
        "obj_func": lambda position: plain_fitness(estimator, position > 0.5),
        "log_to": None,
    }
    plain = optimiser(epoch=8, pop_size=10)
    best = plain.solve(problem, seed=3)
    ours = SwarmSelector(estimator, name, generations=8, cv=[(TRAIN, TEST)], random_state=3).fit(X, y)
    assert ours.support_.tolist() == (best.solution > 0.5).tolist()
    assert ours.fitness_ == best.target.fitness
    assert ours.history_.tolist() == plain.history.list_global_best_fit
    assert ours.n_masks_ < ours.n_calls_
