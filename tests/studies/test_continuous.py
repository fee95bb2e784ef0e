import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from authbook.data.catalog import simulated
from authbook.data.motionsense import Part
from authbook.metrics.intervals import poisson_rate
from authbook.models.authenticators.lock import Lock
from authbook.studies.beyond.continuous import Streams
from authbook.studies.beyond.motion import Case

LOCK = Lock(bar=0, fresh=1, half_life=1)


def test_trust_on_a_worked_example():
    assert LOCK.follow(np.array([0, np.nan, -1, 0])).tolist() == [0.5, 0.5, -0.25, 0.5]


@given(st.lists(st.floats(-2, 2), min_size=1, max_size=20), st.lists(st.floats(-2, 2), max_size=5))
def test_trust_never_depends_on_the_future(past, future):
    assert LOCK.follow(np.array(past + future))[: len(past)].tolist() == LOCK.follow(np.array(past)).tolist()


def test_a_handover_on_a_worked_example():
    scores = {1: [1, 1, 1, -3], 2: [9, 9, -0.5, -0.5], 3: [1, 1, 1, 1]}
    rows = [(1, user, "walk", start, float(score)) for user in scores for start, score in enumerate(scores[user])]
    streams = Streams.of(pd.DataFrame(rows, columns=["owner", "user", "activity", "start", "score"]))
    assert list(streams.seconds_to_lock(LOCK)) == pytest.approx([2.56 + 0.2, np.inf])
    assert streams.false_lock_outs(LOCK) == 1


def test_poisson_intervals_equal_the_textbooks():
    assert poisson_rate(0, 1) == pytest.approx((0, 0, 3.689), abs=1e-3)
    assert poisson_rate(10, 2) == pytest.approx((5, 4.795 / 2, 18.390 / 2), abs=1e-3)


def test_development_stays_in_the_long_trials_and_keeps_a_gap():
    part = Part(source=simulated("motionsense"), subjects=[1, 2, 3])
    split = Case(model=None, part=part, train_every=1, seed=0, development=True).split()
    assert split.origin["trial"].max() == 9
    train, test = (split.origin.take(side) for side in next(split.within.split(groups=split.origin)))
    gaps = (test.groupby("recording")["start"].min() - train.groupby("recording")["stop"].max()).dropna()
    assert len(gaps) == 9
    assert gaps.min() >= 128
    assert set(test["trial"]) - set(train["trial"]) == {2, 4, 8}
