import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from authbook.authenticators import GaitAuthenticator, TooFewPeopleWarning, load, save
from authbook.data import catalog
from authbook.errors import InputError
from authbook.models.authenticators.lock import suspicion_after

pytestmark = pytest.mark.filterwarnings("ignore::authbook.authenticators.TooFewPeopleWarning")
ACC, GYRO = ([f"{sensor}_{axis}" for axis in "xyz"] for sensor in ("acc", "gyro"))


def walk(person, seconds=20, start=0, rate=50, vigour=1):
    """In g and rad/s. Each person has a pace and three harmonics of their own."""
    own, noise = np.random.default_rng(person), np.random.default_rng([person, start])
    time = start + np.arange(int(seconds * rate)) / rate
    pace, reach, phase = own.uniform(0.8, 1.1), own.uniform(0.05, 0.3, (3, 1, 6)), own.uniform(0, 7, (3, 1, 6))
    knots = np.arange(start, start + seconds + 1, 0.2)
    sway = np.column_stack([np.interp(time, knots, noise.normal(0, 0.06, len(knots))) for _ in range(6)])
    swing = (reach * np.sin(2 * np.pi * pace * np.arange(1, 4)[:, None, None] * time[:, None] + phase)).sum(axis=0)
    values = vigour * (swing + sway) * [1, 1, 1, 4, 4, 4] + [0, 1, 0, 0, 0, 0]
    return pd.DataFrame(values, columns=ACC + GYRO).assign(time=time)


def background(people=8):
    return pd.concat(walk(person, 40).assign(user=person) for person in range(10, 10 + people))


@cache
def phone(people=8, far=0.1):
    made = GaitAuthenticator(background(people), far)
    made.enrol("ana", walk(0, 60))
    return made


def accepted(stream, authenticator=None):
    return np.mean([bool(one) for one in (authenticator or phone()).judge_each("ana", stream)])


def test_the_owner_passes_and_strangers_do_not():
    assert phone().judge("ana", walk(0, start=100))
    assert np.mean([accepted(walk(person)) for person in range(1, 9)]) < 0.2


@pytest.mark.parametrize(
    "stream",
    [
        walk(0, start=100, rate=25),
        walk(0, start=100, rate=200),
        walk(0, start=100, rate=100).sample(frac=0.6, random_state=0).sort_index(),
        walk(0, start=100) * [9.81, 9.81, 9.81, 57.3, 57.3, 57.3, 1e9],
        walk(0, start=100).assign(time=lambda rows: pd.to_datetime(rows["time"], unit="s", utc=True)),
        walk(0, start=100) * [-1, -1, 1, -1, -1, 1, 1],
    ],
    ids=["25 Hz", "200 Hz", "uneven", "m/s², degrees and ns", "dates", "upside down"],
)
def test_any_usual_rate_unit_and_pocket(stream):
    assert accepted(stream) > 0.8


@pytest.mark.parametrize(
    ("stream", "reason"),
    [
        (walk(0, vigour=0.02), "still"),
        (walk(0, seconds=2), "too little"),
        (walk(0, rate=5), "too little"),
        (walk(0)[:0], "too little"),
        (walk(0).assign(acc_x=np.nan), "too little"),
        (walk(0) - [0, 1, 0, 0, 0, 0, 0], "lacks gravity"),
    ],
)
def test_what_cannot_be_judged_says_why_and_never_unlocks(stream, reason):
    decision = phone().judge("ana", stream)
    assert (decision.outcome, bool(decision)) == ("cannot tell", False)
    assert reason in decision.reason


ABSURD = {
    "scaled": lambda X, rng: X * rng.choice([0.01, 0.3, 3, 40, 1e5]),
    "zero": lambda X, rng: 0 * X,
    "frozen": lambda X, rng: X[[rng.integers(len(X))] * len(X)],
    "negated": lambda X, rng: -X,
    "huge": lambda X, rng: X * 10 ** rng.uniform(7, 300),
    "noise": lambda X, rng: X.mean(axis=0) + rng.normal(0, X.std(axis=0) * 10 ** rng.uniform(-1, 1), X.shape),
    "shuffled": lambda X, rng: rng.permutation(X),
}


@pytest.mark.parametrize("kind", ABSURD)
@pytest.mark.parametrize("people", [3, 8])
def test_absurd_streams_fail(kind, people):
    for seed in range(8):
        stream = walk(0, 6, start=100 + seed)
        stream[ACC + GYRO] = ABSURD[kind](stream[ACC + GYRO].to_numpy(), np.random.default_rng(seed))
        assert accepted(stream, phone(people, 0.2)) == 0


def test_without_a_background_the_built_in_people_serve_and_promise_nothing(monkeypatch):
    monkeypatch.setattr(catalog, "locate", lambda name: catalog.simulated(name))
    monkeypatch.setattr("authbook.models.authenticators.gait_authenticator.stream_of", lambda _: background())
    alone = GaitAuthenticator()
    with pytest.warns(TooFewPeopleWarning, match="another phone"):
        alone.enrol("ana", walk(0, 60).drop(columns=GYRO))
    assert accepted(walk(0, start=100), alone) > 0.5 > 0.1 > accepted(walk(1), alone)


def test_suspicion_on_a_worked_example():
    levels = [0.0]
    for score in [0.3, -0.05, -3, -0.4, 0.02, 0.9]:
        levels.append(suspicion_after(levels[-1], score))
    assert levels[1:] == pytest.approx([0, 0.05, 0.15, 0.25, 0.23, 0.13])


@cache
def day():
    """The owner walks, sits and walks on. From second 45, a stranger has the phone."""
    parts = [walk(0, 15, 100), walk(0, 15, 115, vigour=0.02), walk(0, 15, 130), walk(1, 15, 145)]
    return pd.concat(parts, ignore_index=True)


@settings(max_examples=8)
@given(st.lists(st.integers(0, 3000), max_size=40))
def test_the_lock_does_the_same_however_the_stream_is_cut(cuts):
    whole, cut = phone().lock("ana"), phone().lock("ana")
    expected = whole.feed(day())
    edges = [0, *sorted(cuts), 3000]
    found = [one for start, stop in pairwise(edges) for one in cut.feed(day()[start:stop])]
    np.testing.assert_allclose([one.score for one in found], [one.score for one in expected], atol=1e-3)
    assert (cut.locked, cut.reason, cut.seconds) == (True, "the walk is unlike the owner's", whole.seconds)
    assert 45 < whole.seconds < 52


def test_a_locked_lock_stays_locked_until_it_is_unlocked():
    lock = phone().lock("ana")
    lock.feed(day())
    lock.feed(walk(0, start=160))
    assert lock.locked
    lock.unlock()
    lock.feed(walk(0, start=100))
    assert not lock.locked


@pytest.mark.parametrize(
    ("pieces", "reason"),
    [
        ([walk(0, 40, vigour=0)], "not been recognised for 30 s"),
        ([walk(0, 5), walk(0, 5, start=100)], "not been recognised"),
        ([walk(0, 5, start=100), walk(0, 5)], "went back"),
        ([walk(0, 5).assign(time=7.0)], "no phone's rate"),
        ([walk(0, 5), walk(0, 40, start=5).assign(time=5.0)], "stands still"),
        ([walk(0, 5), walk(0, 40, start=5).assign(acc_x=np.nan)], "no values"),
    ],
)
def test_the_lock_fails_closed(pieces, reason):
    lock = phone().lock("ana", patience=30)
    for piece in pieces:
        lock.feed(piece)
    assert lock.locked
    assert reason in lock.reason


def test_a_piece_that_cannot_be_read_locks():
    lock = phone().lock("ana")
    with pytest.raises(InputError, match="acc_x"):
        lock.feed(walk(0)[["time"]])
    assert lock.locked


def test_a_saved_lock_carries_on_mid_stream(tmp_path):
    whole, lock = phone().lock("ana"), phone().lock("ana")
    whole.feed(day())
    lock.feed(day()[:2400])
    save(lock, tmp_path / "lock")
    lock = load(tmp_path / "lock")
    lock.feed(day()[2400:])
    assert (lock.locked, lock.seconds) == (True, whole.seconds)


def test_users_come_and_go_without_tensorflow_once_the_network_is_trained(tmp_path):
    for name, stream in {"others": background(3), "ana": walk(0, 40), "bo": walk(1, 40)}.items():
        stream.to_csv(tmp_path / name, index=False)
    start = "import sys; from pandas import read_csv; from authbook.authenticators import *\n"
    programs = [
        "phone = GaitAuthenticator(read_csv('others'), updates=3)\n"
        "phone.enrol('ana', read_csv('ana')); save(phone, 'f')",
        "phone = load('f')\n"
        "phone.enrol('bo', read_csv('bo')); phone.remove('ana'); phone.update('bo', read_csv('bo'))\n"
        "print(phone.model.views, phone.judge('bo', read_csv('bo')).outcome, 'tensorflow' in sys.modules)",
    ]
    for program in programs:
        result = subprocess.run([sys.executable, "-c", start + program], cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
    assert result.stdout.strip() == "['stride', 'network'] accept False"


def test_a_window_that_just_fails_is_no_cause_for_suspicion():
    assert [suspicion_after(0.2, score, leniency=0.2) for score in (-0.1, -0.4, -0.9)] == pytest.approx(
        [0.175, 0.25, 0.3]
    )


def test_a_lock_of_format_2_carries_on_mid_stream():
    """Never regenerate this file: it stands for the ones that users have saved."""
    lock = load(Path(__file__).parents[1] / "models" / "saved" / "lock_format_2.skops")
    assert (lock.seconds, lock.authenticator.users, len(lock.authenticator.background)) == (
        pytest.approx(5.98),
        ["ana"],
        4,
    )
    lock.feed(walk(0, 10, 106))
    assert not lock.locked
    assert lock.authenticator.update("ana", walk(0, 10, 200)) > 0
    lock.feed(walk(1, 15, 116))
    assert lock.reason == "the walk is unlike the owner's"


def test_a_lock_of_format_3_from_numpy_1_gives_the_scores_it_gave():
    """Never regenerate this file: it stands for the ones that users have saved."""
    lock = load(Path(__file__).parents[1] / "models" / "saved" / "lock_format_3.skops")
    scores = [lock.authenticator.judge_each("ana", walk(person, 5, 300))[0].score for person in (0, 1)]
    assert scores == pytest.approx([0.6175, -0.8223], abs=1e-3)
    lock.feed(walk(0, 10, 106))
    lock.feed(walk(1, 15, 116))
    assert (lock.reason, lock.seconds) == ("the walk is unlike the owner's", pytest.approx(19.91))
