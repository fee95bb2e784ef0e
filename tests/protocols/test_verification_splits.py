import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from authbook.data.keystrokes import origin_of
from authbook.errors import InputError
from authbook.protocols.enrolment import HeldOutSessions, LaterSamples, RandomEnrolment
from authbook.protocols.impostors import UnseenImpostors, cohorts
from authbook.protocols.sessions import LaterSessions

seeds = st.integers(0, 999)
splits = st.sampled_from([LaterSamples(5), RandomEnrolment(5, seed=1), HeldOutSessions()])


def samples(seed, users=7):
    """Each sample's one feature is its own number, except that a few samples are copies of others."""
    rng = np.random.default_rng(seed)
    index = [(u, s) for u in range(users) for s in range(rng.integers(2, 6)) for _ in range(rng.integers(5, 9))]
    values = np.arange(len(index), dtype=float)
    values[rng.integers(len(index), size=6)] = rng.integers(len(index), size=6)
    return pd.DataFrame({"value": values}, pd.MultiIndex.from_tuples(index, names=["user", "session"]))


@given(seeds, splits)
def test_no_sample_or_copy_is_on_both_sides(seed, within):
    table = samples(seed)
    train, test = next(within.split(groups=origin_of(table)))
    assert not set(table["value"].iloc[train]) & set(table["value"].iloc[test])


@given(seeds)
def test_later_means_later(seed):
    origin = origin_of(samples(seed))
    for within, column in [(LaterSamples(5), "order"), (HeldOutSessions(), "session")]:
        train, test = (origin.take(side).groupby("user")[column] for side in next(within.split(groups=origin)))
        assert (train.max() < test.min()).all()


@given(seeds, splits, st.integers(0, 3))
def test_unseen_impostors_are_never_trained_on(seed, within, first_attempts):
    origin = origin_of(samples(seed))
    for cohort in cohorts(range(7), seed):
        train, test = next(
            UnseenImpostors(within, cohort.enrolled, cohort.impostors, first_attempts).split(groups=origin)
        )
        assert set(origin["user"][train]) == set(cohort.enrolled)
        assert set(origin["user"][test]) - set(origin["user"][train]) == set(cohort.impostors)
        assert not set(train) & set(test)


@given(st.integers(3, 200), seeds)
def test_everyone_is_an_owner_once_and_never_their_own_impostor(users, seed):
    found = cohorts(range(users), seed)
    assert sorted(owner for cohort in found for owner in cohort.owners) == list(range(users))
    for cohort in found:
        assert set(cohort.owners) <= set(cohort.enrolled)
        assert cohort.impostors
        assert not set(cohort.enrolled) & set(cohort.impostors)


@pytest.mark.parametrize(("users", "background", "impostors"), [(24, 12, 11), (51, 25, 25), (500, 25, 25)])
def test_cohort_sizes(users, background, impostors):
    assert {(len(c.enrolled) - 1, len(c.impostors)) for c in cohorts(range(users), 0)} == {(background, impostors)}


def test_two_users_are_too_few():
    with pytest.raises(InputError, match="three users"):
        cohorts([1, 2], 0)


@given(st.lists(st.integers(1, 15), min_size=1, max_size=6), st.integers(1, 20))
def test_later_sessions_share_no_session_with_the_enrolment(sizes, enrol):
    session = np.repeat(range(len(sizes)), sizes)
    order = np.arange(len(session))
    train, test = LaterSessions(enrol).sides(
        pd.DataFrame({"user": 1, "session": session, "order": order, "content": order})
    )
    assert train.tolist() == (order < enrol).tolist()
    assert test.tolist() == (session > session[train].max()).tolist()
