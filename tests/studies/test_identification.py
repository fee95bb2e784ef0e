import numpy as np
import pytest
from sklearn.metrics import f1_score, log_loss
from sklearn.neighbors import KNeighborsClassifier

from authbook.errors import InputError
from authbook.evaluation.identification import Setup, identify
from authbook.vocabulary import CHANNELS


def test_scores_equal_plain_scikit_learn(recordings):
    few = recordings.select(user=[1, 2, 3], activity=["walk"])
    table = few.table()
    train, test = table[table["trial"] < 10], table[table["trial"] > 10]
    plain = KNeighborsClassifier().fit(train[CHANNELS], train["user"])
    fit = identify(few, ["knn"], Setup(split="trial"))["knn"]
    assert fit.accuracy().value == pytest.approx(100 * plain.score(test[CHANNELS], test["user"]))
    assert fit.accuracy("train").value == pytest.approx(100 * plain.score(train[CHANNELS], train["user"]))
    expected = f1_score(test["user"], plain.predict(test[CHANNELS]), average=None)
    np.testing.assert_allclose(fit.per_user()["f1"], 100 * expected)
    floored = plain.predict_proba(test[CHANNELS]).clip(1e-7)
    assert fit.loss().value == pytest.approx(log_loss(test["user"], floored / floored.sum(1)[:, None]), abs=1e-6)


def test_the_seed_decides_the_numbers_and_the_worker_count_does_not(recordings, tmp_path, monkeypatch):
    few = recordings.select(user=[1, 2, 3])

    def losses(seed, jobs, models):
        monkeypatch.setenv("AUTHBOOK_CACHE", str(tmp_path / f"{seed}-{jobs}"))
        monkeypatch.setenv("AUTHBOOK_JOBS", str(jobs))
        setup = Setup(row_share=0.05, trees=3, window=16, epochs=2, seed=seed)
        return [identify(few, [model], setup)[model].test["loss"].tolist() for model in models]

    first = losses(0, 1, ["rf", "lightgbm", "catboost", "hybrid"])
    assert losses(0, 2, ["rf", "lightgbm", "catboost", "hybrid"]) == first
    assert losses(1, 2, ["rf"])[0] != first[0]


def test_one_subject_is_refused(recordings):
    with pytest.raises(InputError, match="two subjects"):
        identify(recordings.select(user=[1]), ["knn"], Setup())
