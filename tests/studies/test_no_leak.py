"""The sound protocols keep test data out of every fit. Each check is shown to fail when a leak is planted.

The studies run as the book runs them, but their fits are watched in place of being computed.
"""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from authbook.data.catalog import simulated
from authbook.data.motionsense import Part
from authbook.evaluation import verification
from authbook.evaluation.classify import Predictions, classify
from authbook.evaluation.score import Scored, score_attempts
from authbook.evaluation.split import Split
from authbook.fits import pool
from authbook.models.baselines.detectors import Detector
from authbook.models.gait import GaitModel
from authbook.models.one3a.ctgan import ctgan_rows
from authbook.models.one3a.selection import SwarmSelector
from authbook.protocols import temporal
from authbook.protocols.enrolment import LaterSamples
from authbook.studies.audit import keystroke as audit
from authbook.studies.audit.motion import against_strangers
from authbook.studies.beyond import arenas, motion, trials
from authbook.studies.keystroke.one3a import Generation, Selection
from authbook.studies.keystroke.sound import one3a_model
from authbook.studies.motion.experiments import Case, Setup, identify
from authbook.studies.own import keystrokes as own
from authbook.vocabulary import CHANNELS


@pytest.fixture
def fits(monkeypatch):
    """Gathers each fit. CTGAN's stand-in copies its input, so that every row can be traced."""
    seen, rng = [], np.random.default_rng(0)

    def answer(fit):
        seen.append(fit)
        if fit.function is ctgan_rows:
            real, rows, *_ = fit.arguments
            return np.resize(real, (rows, real.shape[1]))
        if fit.function is classify:
            _, _, users, _, *asked = fit.arguments
            return Predictions(users[np.concatenate(asked)], np.zeros(sum(map(len, asked))), [])
        _, _, y, attempts = fit.arguments
        return Scored(rng.random((len(attempts), y.max() + 1)), {"training_seconds": 0, "masks": 5})

    monkeypatch.setattr(pool, "run", lambda fits: [pool.Result(answer(fit), 0) for fit in fits])
    return seen


def rows(table):
    return {row.tobytes() for row in np.ascontiguousarray(table)}


def the_audit():
    settings = {"generation": Generation(), "selection": Selection(), "seed": 0}
    return audit.Audit(source=simulated("rhu"), users=[1, 2], cheap_users=[3], enrol=10, **settings)


def rhu_enrolment():
    return arenas.Typed(source=simulated("rhu"), within=LaterSamples(10))


def walks(**settings):
    part = Part(source=simulated("motionsense"), subjects=range(1, 7), activities=["walk", "jog"])
    return {0: trials.Trial(GaitModel(CHANNELS), arenas.MotionSense(part=part, train_every=1, **settings))}


def only_enrolment_rows_are_fitted(fits, timings, monkeypatch):
    monkeypatch.setattr(audit, "smote_rows", lambda real, count, seed: np.resize(real, (count, real.shape[1])))
    monkeypatch.setattr(audit, "jittered_rows", audit.smote_rows)
    audit.selectors(the_audit())
    audit.augmentations(the_audit())
    trials.run_test({0: trials.Trial(trials.One3a(Generation(), Selection(), 2), rhu_enrolment())})
    first_ten = rows(timings.groupby("user").head(10))
    assert {fit.function for fit in fits} == {ctgan_rows, score_attempts}
    for fit in fits:
        assert rows(fit.arguments[0 if fit.function is ctgan_rows else 1]) <= first_ten
        # The leaderboard also replays each user's tenth sample.
        assert fit.function is ctgan_rows or not rows(fit.arguments[3]) & rows(timings.groupby("user").head(9))


def no_test_impostor_is_trained_on(fits, timings, monkeypatch):
    whose = {row.tobytes(): user for (user, *_), row in zip(timings.index, timings.to_numpy(), strict=True)}
    verified = verification.verify_each({0: the_audit().one3a()})[0]
    trainings = [fit.arguments[1] for fit in fits if fit.function is score_attempts]
    for owner, training in zip(verified.costs.index, trainings, strict=True):
        attempts = verified.attempts(owner=[owner])
        impostors = set(attempts.loc[~attempts["genuine"], "user"])
        assert len(impostors) == 25
        assert not impostors & {whose[row] for row in rows(training)}


def development_users_own_no_headline_result(fits, timings, monkeypatch):
    cases = {0: trials.Trial(Detector(), rhu_enrolment())}
    trials.develop(cases)
    met = set().union(*(rows(fit.arguments[place]) for fit in fits for place in (1, 3)))
    owners = set(trials.run_test(cases)[0][0]["errors"].users.index)
    assert len(owners) == 34
    assert not met & rows(timings.loc[sorted(owners)])


def no_windows_share_a_row(fits, timings, monkeypatch):
    part = walks()[0].arena.part
    for split in ("blocks", "trial"):
        identify({0: Case("hybrid", part, Setup(split=split, step=10))})
    against_strangers(Case("hybrid", Part(source=part.source, subjects=part.subjects), Setup()))
    monkeypatch.setattr(arenas, "_some", lambda train, development: train & False)  # no replays
    trials.run_test(walks())
    motion.identify(walks() | {1: walks(development=True)[0]})
    for fit in fits:
        if fit.function is classify:
            _, windows, _, *sides, _ = fit.arguments
            train, test = (windows[side] for side in sides)
        else:
            _, train, _, test = fit.arguments
        # Development tests on a turned copy, which lies behind the original in the same array.
        period = len(train.signal) // 2 if fit is fits[-1] else len(train.signal)
        used = [(side.starts[:, None] + np.arange(side.length)) % period for side in (train, test)]
        assert not np.intersect1d(*used).size


def generate_from_all_rows(monkeypatch):
    monkeypatch.setattr(Split, "enrolled", property(lambda split: split.samples))


def train_on_impostors(monkeypatch):
    monkeypatch.setattr(verification.UnseenImpostors, "sides", lambda self, origin: self.within.sides(origin))


def develop_on_everyone(monkeypatch):
    monkeypatch.setattr(arenas.Arena, "_present", lambda self, users: users)


def leave_no_gap(monkeypatch):
    def sides(self, origin):
        late = (origin["start"] >= origin.groupby("recording")["start"].transform("max") * 0.8).to_numpy()
        return ~late, late

    monkeypatch.setattr(temporal.ContiguousBlocks, "sides", sides)


LEAKS = {
    only_enrolment_rows_are_fitted: generate_from_all_rows,
    no_test_impostor_is_trained_on: train_on_impostors,
    development_users_own_no_headline_result: develop_on_everyone,
    no_windows_share_a_row: leave_no_gap,
}


@pytest.mark.parametrize("check", LEAKS)
def test_it_holds_and_a_planted_leak_breaks_it(check, fits, timings, monkeypatch):
    check(fits, timings, monkeypatch)
    fits.clear()
    LEAKS[check](monkeypatch)
    with pytest.raises(AssertionError):
        check(fits, timings, monkeypatch)


def test_a_readers_later_sessions_reach_no_generator(fits, timings, monkeypatch):
    monkeypatch.setattr(
        own, "paper_order", lambda *_: pd.DataFrame({"owner": 1, "genuine": [True, False], "score": [1, 0]})
    )
    halves = own.with_halves(timings)
    own.on_subset(halves, {}, owners=2, real_rows=20, generation=Generation(), selection=Selection())
    generators = [rows(fit.arguments[0]) for fit in fits if fit.function is ctgan_rows]
    assert generators
    assert all(real <= rows(halves.query("session == 1")) for real in generators)


def test_scaling_and_selection_within_a_fit_see_no_attempt(timings, monkeypatch):
    shown = []
    for kind in (StandardScaler, SwarmSelector):
        monkeypatch.setattr(kind, "fit", lambda self, X, *y, fit=kind.fit: shown.append(len(X)) or fit(self, X, *y))
    selector = one3a_model(Selection(generations=1), owner=1)[0].set_params(estimator__n_estimators=2)
    model, X = make_pipeline(StandardScaler(), selector, RandomForestClassifier(2, random_state=0)), timings.to_numpy()
    scores = [score_attempts(model, X[:40], np.arange(40) % 2, X[40:end]).scores[:10] for end in (50, 90)]
    assert shown == [40] * 4
    np.testing.assert_array_equal(*scores)
