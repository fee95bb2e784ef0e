import numpy as np
import pandas as pd
import pytest
from mealpy import HHO, WOA, FloatVar, get_all_optimizers
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from authbook.models.one3a.optimisers import optimiser_class, short_name
from authbook.models.one3a.selection import SwarmSelector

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


@parametrize_with_checks([SwarmSelector(DecisionTreeClassifier(random_state=0), population=5, generations=2, cv=2)])
def test_scikit_learns_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("binarisation", ["threshold", "sigmoid", "v_shaped"])
@pytest.mark.parametrize("optimiser", ["WOA", "hho", "GWO", "GA"])
def test_the_mask_returned_is_the_one_that_was_scored(binarisation, optimiser):
    options = {"generations": 3, "binarisation": binarisation, "cv": [(TRAIN, TEST)], "random_state": 1}
    selector = SwarmSelector(SVC(), optimiser, **options).fit(X, y)
    assert selector.fitness_ == plain_fitness(SVC(), selector.get_support()) == selector.history_[-1]
    assert clone(selector).fit(X, y).support_.tolist() == selector.support_.tolist()


def test_in_a_pipeline_it_finds_the_one_useful_feature_by_name():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 4)), columns=list("abcd")).assign(c=10.0 * y)
    pipeline = make_pipeline(SwarmSelector(SVC(), generations=15, random_state=0), SVC()).fit(table, y)
    assert list(pipeline[0].get_feature_names_out()) == ["c"]
    assert pipeline.score(table, y) == 1


def test_an_empty_mask_never_wins_even_when_only_size_counts():
    assert SwarmSelector(SVC(), weight=0, generations=20, random_state=0).fit(X[:, :3], y).support_.sum() == 1


def test_every_optimiser_of_mealpys_can_be_named():
    for kind in list(get_all_optimizers(verbose=False).values())[::12]:
        assert optimiser_class(short_name(kind.__name__)) is kind


def test_a_search_prints_and_logs_nothing(capsys, caplog):
    SwarmSelector(SVC(), generations=2, random_state=0).fit(X, y)
    assert (*capsys.readouterr(), caplog.text) == ("", "", "")
