from types import SimpleNamespace
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator

from authbook.data.catalog import simulated
from authbook.data.motionsense import Part
from authbook.evaluation.score import Scored
from authbook.fits import pool
from authbook.models.authenticators.enrolled import EnrolledUsers
from authbook.protocols.enrolment import HeldOutSessions, LaterSamples
from authbook.protocols.sessions import LaterSessions
from authbook.studies.beyond import board, trials
from authbook.studies.beyond.all_impostors import against_everyone
from authbook.studies.beyond.arenas import Hoang, MotionSense, Typed
from authbook.studies.beyond.contest import Standing, developed
from authbook.studies.beyond.updating import follow

ARENAS = {
    "rhu": lambda **more: Typed(source=simulated("rhu"), within=LaterSamples(10), **more),
    "cmu": lambda **more: Typed(source=simulated("cmu"), within=HeldOutSessions(), first_attempts=5, **more),
    "mobikey": lambda **more: Typed(source=simulated("mobikey"), within=LaterSessions(), password=1, **more),
    "hoang": lambda **more: Hoang(source=simulated("hoang"), every=3, **more),
}


class Remembering(EnrolledUsers, BaseEstimator):
    """Its score for a row says whether it was fitted on it, and what it was fitted on is kept."""

    fitted_on: ClassVar[list] = []

    def fit(self, X, y):
        self._enrol(y)
        self.fitted_on.append((X, y))
        self.rows_ = set(X[:, 0])
        return self

    def score_users(self, X):
        return np.isin(X[:, :1], list(self.rows_)) * np.ones(len(self.classes_))


@pytest.mark.parametrize("name", ARENAS)
def test_development_has_no_test_user_and_the_test_no_developer_as_owner(name):
    test, development = (ARENAS[name](development=one).split().origin for one in (False, True))
    owners = set(test.loc[test["owns"], "user"])
    assert set(development["user"]) == set(test.loc[test["developer"], "user"]) == set(test["user"]) - owners
    enrolled, later = (set(test.loc[test["use"] == use, "content"]) for use in ("enrols", "later"))
    assert enrolled
    assert later
    assert not enrolled & later


@pytest.mark.parametrize("name", ARENAS)
def test_a_smaller_enrolment_is_the_latest_part_and_meets_the_same_attempts(name):
    whole, half = (ARENAS[name](share=share, people=9).split() for share in (1, 0.5))

    def rows(split, use):
        return split.take(
            np.flatnonzero((split.origin["use"] == use) & (split.origin["user"] == split.origin["user"][0]))
        )

    enrolled = np.asarray(rows(whole, "enrols"))
    np.testing.assert_array_equal(rows(half, "enrols"), enrolled[len(enrolled) // 2 :])
    np.testing.assert_array_equal(rows(half, "later"), rows(whole, "later"))


def test_motionsense_develops_within_the_long_trials_and_keeps_a_gap():
    part = Part(source=simulated("motionsense"), subjects=[1, 2, 3])
    split = MotionSense(part=part, train_every=1, development=True).windows()
    assert split.origin["trial"].max() == 9
    train, test = (split.origin.take(side) for side in next(split.within.split(groups=split.origin)))
    gaps = (test.groupby("recording")["start"].min() - train.groupby("recording")["stop"].max()).dropna()
    assert len(gaps) == 9
    assert gaps.min() >= 128
    assert set(test["trial"]) - set(train["trial"]) == {2, 4, 8}


def scored(**scores):
    """Of one owner: by kind of attempt."""
    kinds = {"own": ("genuine", False), "developers": ("unseen", True), "others": ("unseen", False)}
    rows = [(*kinds[kind], score) for kind, each in scores.items() for score in each]
    return pd.DataFrame(rows, columns=["role", "developer", "score"]).assign(owner=1, use="later")


def test_developers_set_the_threshold_and_the_other_impostors_meet_it():
    found = trials.judged(
        scored(own=[90, 99, 120, 130], developers=range(101), others=[0, 50, 98, 99]), ARENAS["rhu"]()
    )
    assert found["errors"].threshold == 98
    assert found["errors"].users.loc[1, ["frr", "far"]].tolist() == [0.25, 0.25]


def test_the_board_on_a_worked_example():
    def standing(*eers):
        users = pd.DataFrame({"eer": eers, "frr": 0.1, "far": 0.02, "frr_at_1_far": 0.2})
        return Standing([[{"errors": trials.Errors(users=users), "pooled": trials.pooled_eer(attempts)}]])

    attempts = pd.DataFrame({"owner": 1, "genuine": [True, False], "score": [1, 0]})
    found = {"svm": standing(0.05, 0.07, 0.2), "typing": standing(0.04, 0.05, 0.17), "gmm_ubm": standing(0.3, 0, 0.3)}
    assert board.best_rival(found) == "svm"
    assert board.margin(found, "svm") == pytest.approx((2, 1, 3))
    assert board.verdict({"rhu": found}) == "Our model beats the best rival on RHU."
    del found["svm"]
    assert "cannot be told" in board.verdict({"rhu": found})


def test_development_eers_land_in_their_own_cells_and_passwords_are_averaged():
    eers = {"z": {"rhu": [1], "mobikey": [2, 4]}, "a": {"rhu": [5], "mobikey": [6, 8]}}
    page = SimpleNamespace(seed=0, seeds=1, run_each=lambda _, cases: {(m, d, n): eers[m][d][n] for m, d, n in cases})
    found = developed(page, eers["z"], dict.fromkeys(eers["z"], eers))
    assert found.to_dict("split") == {"index": ["z", "a"], "columns": ["rhu", "mobikey"], "data": [[1, 3], [5, 7]]}


def test_updating_scores_an_attempt_before_learning_it_and_never_learns_an_impostors():
    users, steps = np.repeat([1, 2, 3], 50), np.tile(np.arange(-20, 30).clip(-1), 3)
    Remembering.fitted_on.clear()
    found = follow(Remembering(), np.arange(150.0)[:, None], users, steps, owners=[1], enrolled=[1, 2], impostors=[3])
    assert not found["score"].any()
    assert found["row"][found["row"] < 100].tolist() == list(range(20, 50))
    assert set(found["row"][found["row"] >= 100]) == set(range(120, 150))
    X, y = Remembering.fitted_on[-1]
    assert set(y) == {1, 2}
    assert X[y == 1, 0].tolist() == list(range(9, 49))


@pytest.mark.parametrize("people", [9, 12])
def test_in_cmus_own_protocol_everyone_attacks_everyone_unseen(people, monkeypatch):
    table = simulated("cmu").load()
    whose = {row.tobytes(): user for (user, *_), row in zip(table.index, table.to_numpy(), strict=True)}

    def knows_the_typist(fit):
        _, X, y, attempts = fit.arguments
        known = {whose[row.tobytes()] for row in X}
        scores = np.outer([whose[row.tobytes()] in known for row in attempts], np.ones(len(set(y))))
        return pool.Result(Scored(scores, {}), 0)

    monkeypatch.setattr(pool, "run", lambda fits: [knows_the_typist(fit) for fit in fits])
    users = against_everyone(Remembering(), simulated("cmu"), people, seed=0).users
    assert len(users) == people
    assert set(users["impostor"]) == {5 * (people - 1)}
    assert set(users["genuine"]) == {len(table.loc[users.index[0]]) // 2}
    assert not users["accepted"].any()


def test_the_book_has_the_leaderboards_file(book):
    table = pd.read_csv(book / "leaderboard.csv")
    assert list(table) == ["data_set", "protocol", "model", "metric", "value", "low", "high", "seeds"]
    assert set(table["metric"]) == {"eer", "pooled_eer", "frr", "far"}
    assert table["value"].between(0, 100).all()
    ours = table[table["model"].isin(["typing", "gait"])]
    assert set(ours["data_set"] + " " + ours["protocol"]) == {
        "mobikey updating",
        *(f"{name} enrol_once" for name in ("rhu", "cmu", "mobikey", "motionsense", "hoang")),
    }


def test_a_readers_model_joins_the_record_and_nothing_else_is_fitted(authbook, real_file, empty_cache, tmp_path):
    (tmp_path / "mine.py").write_text("from sklearn.naive_bayes import GaussianNB as bayes\n")
    data = real_file("rhu_2014.sql").parent
    result = authbook(
        "run", "beyond/leaderboard", "model=mine:bayes", "data_sets=rhu", "--data", data, "--out", "out", cwd=tmp_path
    )
    assert result.returncode == 0, result.stderr
    table = pd.read_csv(tmp_path / "out" / "leaderboard.csv")
    assert {"mine:bayes", "typing", "one3a", "svm"} < set(table["model"])
    assert len([file for file in (empty_cache / "fits").iterdir() if not file.suffix]) == 5 * 34


def test_a_readers_model_without_the_data_says_how_to_get_them(authbook, tmp_path):
    result = authbook("run", "beyond/leaderboard", "model=mine:bayes", "data_sets=rhu", cwd=tmp_path)
    assert result.returncode == 2
    assert "Fitting your model needs RHU" in result.stderr
