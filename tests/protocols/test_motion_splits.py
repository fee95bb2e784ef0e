import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from authbook.data.recordings import Recordings
from authbook.data.windows import flatten
from authbook.errors import InputError
from authbook.protocols.random import RandomRows, RandomWindows
from authbook.protocols.temporal import ContiguousBlocks, HeldOutTrials


def unique_readings(seed):
    """Every reading has a value of its own, except that one recording is a copy of another."""
    rng, parts, used = np.random.default_rng(seed), {}, 0
    for user in (1, 2, 3):
        for trial, activity in [(1, "walk"), (2, "walk"), (3, "walk"), (4, "sit"), (5, "sit"), (6, "jog")]:
            rows = rng.integers(150, 300)
            parts[user, trial, activity] = np.arange(used, used + rows, dtype=float)[:, None]
            used += rows
    parts[1, 5, "sit"] = parts[1, 4, "sit"]
    return Recordings.merge(parts, ["value"], rate=50)


def shared_readings(protocol, seed, length, step):
    windows, origin = unique_readings(seed).windows(length, step)
    train, test = next(protocol.split(groups=origin))
    return np.intersect1d(np.asarray(windows[train]), np.asarray(windows[test]))


@given(st.integers(0, 99), st.integers(1, 30), st.integers(1, 30), st.floats(0.1, 0.5), st.integers(0, 20))
def test_sound_protocols_share_no_reading(seed, length, step, share, gap):
    assert not shared_readings(ContiguousBlocks(share, gap), seed, length, step).size
    assert not shared_readings(HeldOutTrials(), seed, length, step).size


def test_random_overlapping_windows_do_share_readings():
    assert shared_readings(RandomWindows(), seed=0, length=20, step=10).size


@given(st.integers(0, 99), st.floats(0.05, 0.9))
def test_random_rows_divide_each_user_in_the_share_asked(seed, share):
    _, origin = unique_readings(seed).windows(1, 1)
    train, test = next(RandomRows(share, seed).split(groups=origin))
    assert sorted([*train, *test]) == list(range(len(origin)))
    assert (origin["user"][test].value_counts() - share * origin["user"].value_counts()).abs().max() <= 0.5


def test_held_out_trials_are_motionsenses_short_ones(recordings):
    _, origin = recordings.windows(50, 50)
    train, test = next(HeldOutTrials().split(groups=origin))
    assert set(origin["trial"][train]) == set(range(1, 10))
    assert set(origin["trial"][test]) == set(range(11, 17))


def test_a_single_trial_cannot_be_held_out(recordings):
    with pytest.raises(InputError, match="two trials"):
        next(HeldOutTrials().split(groups=recordings.select(trial=[9]).windows(50, 50)[1]))


def test_scikit_learn_takes_a_protocol_as_cv():
    windows, origin = unique_readings(0).windows(1, 1)
    scores = cross_val_score(KNeighborsClassifier(1), flatten(windows), origin["user"], groups=origin, cv=RandomRows())
    assert scores[0] > 0.99
