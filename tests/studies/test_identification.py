import numpy as np
import pytest
from sklearn.metrics import f1_score, log_loss
from sklearn.neighbors import KNeighborsClassifier

from authbook.data.catalog import simulated
from authbook.data.motionsense import Part
from authbook.errors import InputError
from authbook.studies.motion.experiments import Case, Setup, identify
from authbook.vocabulary import CHANNELS


def fitted(model, setup, **part):
    return identify({0: Case(model, Part(source=simulated("motionsense"), **part), setup)})[0]


def test_scores_equal_plain_scikit_learn(recordings):
    few = recordings.select(user=[1, 2, 3], activity=["walk"])
    table = few.table()
    train, test = table[table["trial"] < 10], table[table["trial"] > 10]
    plain = KNeighborsClassifier().fit(train[CHANNELS], train["user"])
    fit = fitted("knn", Setup(split="trial"), subjects=[1, 2, 3], activities=["walk"])
    assert fit.accuracy().value == pytest.approx(100 * plain.score(test[CHANNELS], test["user"]))
    assert fit.accuracy("train").value == pytest.approx(100 * plain.score(train[CHANNELS], train["user"]))
    expected = f1_score(test["user"], plain.predict(test[CHANNELS]), average=None)
    np.testing.assert_allclose(fit.per_user()["f1"], 100 * expected)
    floored = plain.predict_proba(test[CHANNELS]).clip(1e-7)
    assert fit.loss().value == pytest.approx(log_loss(test["user"], floored / floored.sum(1)[:, None]), abs=1e-5)


def test_the_seed_decides_the_numbers_and_the_worker_count_does_not(tmp_path, monkeypatch):
    def losses(seed, jobs, models):
        monkeypatch.setenv("AUTHBOOK_CACHE", str(tmp_path / f"{seed}-{jobs}"))
        monkeypatch.setenv("AUTHBOOK_JOBS", str(jobs))
        setup = Setup(row_share=0.05, trees=3, rounds=3, window=16, epochs=2, seed=seed)
        return [fitted(model, setup, subjects=[1, 2, 3]).counts["loss"].tolist() for model in models]

    first = losses(0, 1, ["rf", "lightgbm", "catboost", "hybrid"])
    assert losses(0, 2, ["rf", "lightgbm", "catboost", "hybrid"]) == first
    assert losses(1, 2, ["rf"])[0] != first[0]


def test_one_subject_is_refused():
    with pytest.raises(InputError, match="two subjects"):
        fitted("knn", Setup(), subjects=[1])
