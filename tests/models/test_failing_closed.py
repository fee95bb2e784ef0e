"""An attempt unlike anyone's is rejected or refused, by a new authenticator and by one from a format 1 file."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
import skops.io
from hypothesis import given
from hypothesis import strategies as st

from authbook.data import cmu
from authbook.data.dataset import Source
from authbook.data.keystrokes import simulated_typing, timings
from authbook.errors import InputError
from authbook.models.gait import GaitModel
from authbook.models.saving import load, save
from authbook.models.typing_model import TypingModel

SAVED = Path(__file__).with_name("saved")
ABSURD = {
    "scaled up": lambda X, rng: X * 10 ** rng.uniform(1, 6),
    "scaled down": lambda X, rng: X / 10 ** rng.uniform(1, 6),
    "constant": lambda X, rng: np.full_like(X, rng.uniform(0, 2) * np.abs(X).mean()),
    "frozen": lambda X, rng: np.repeat(X[:, :1], X.shape[1], axis=1),
    "zero": lambda X, rng: 0 * X,
    "negated": lambda X, rng: -X,
    "huge": lambda X, rng: np.full(X.shape, 10 ** rng.uniform(6, 37)) * rng.uniform(1, 2, X.shape),
    "partly huge": lambda X, rng: np.where(np.arange(X.shape[-1]) % 3 == 0, 1e9, X),
    "normal": lambda X, rng: rng.normal(0, X.std() * 10 ** rng.uniform(-1, 1), X.shape),
    "uniform": lambda X, rng: rng.uniform(0, 3 * np.abs(X).max(), X.shape),
}


def accepted(model, X):
    try:
        scores = model.score_users(X)
    except InputError:
        return 0
    assert np.isfinite(scores).all()
    return (scores > 0).sum()


@cache
def typists(count):
    rng = np.random.default_rng(count)
    X = np.stack([timings(*simulated_typing(rng, 24, 11)).to_numpy() for _ in range(count)])
    return TypingModel().fit(np.vstack(X[:, :20]), np.repeat(range(count), 20)), np.vstack(X[:, 20:])


@cache
def walkers(count, sensors, views=("stride",)):
    """Each has a pace and two harmonics of their own. The first sensor carries gravity."""
    rng = np.random.default_rng(count)
    pace, reach = rng.uniform(0.7, 1.3, (count, 1, 1, 1)), rng.uniform(0.1, 0.4, (2, count, 1, 1, 3 * sensors))
    phase = rng.uniform(0, 2 * np.pi, reach.shape)
    angle = 2 * np.pi * (pace * np.arange(128)[:, None] / 50 + rng.random((count, 28, 1, 1)))
    X = reach[0] * np.sin(angle + phase[0]) + reach[1] * np.sin(2 * angle + phase[1]) / 2
    X += rng.normal(0, 0.03, X.shape) + np.eye(3 * sensors)[1]
    channels = [f"{sensor}_{axis}" for sensor in ("acc", "gyro")[:sensors] for axis in "xyz"]
    model = GaitModel(channels, views=views).fit(np.vstack(X[:, :24]), np.repeat(range(count), 24))
    return model, np.vstack(X[:, 24:])


def as_format_1(model, path):
    """Format 1 differs from today's, for these views, only in lacking `usual_`."""
    save(model, path)
    saved = skops.io.load(path)
    del saved["model"]["state"]["usual_"]
    skops.io.dump(saved | {"format": 1}, path)
    return load(path)


@pytest.mark.parametrize("kind", ABSURD)
@given(st.integers(2, 50), st.integers(0, 999))
def test_absurd_typing_is_never_accepted(kind, users, seed):
    model, later = typists(users)
    assert accepted(model, ABSURD[kind](later[:16], np.random.default_rng(seed))) == 0


@pytest.mark.parametrize("kind", ABSURD)
@given(st.sampled_from([2, 3, 9, 50]), st.integers(1, 2), st.integers(0, 999))
def test_absurd_motion_is_never_accepted(kind, users, sensors, seed):
    model, later = walkers(users, sensors)
    assert accepted(model, ABSURD[kind](later[:8], np.random.default_rng(seed))) == 0


@pytest.mark.parametrize("users", [2, 9, 50])
def test_owners_still_get_in(users):
    for model, later in (typists(users), walkers(users, 2)):
        assert np.mean(model.score_users(later)[np.arange(len(later)), np.repeat(range(users), 4)] > 0) > 0.6


@pytest.mark.parametrize("users", [2, 9])
def test_a_model_from_format_1_is_protected_too(users, tmp_path):
    model, later = walkers(users, 2, views=("body", "device"))
    old, rng = as_format_1(model, tmp_path / "old.skops"), np.random.default_rng(0)
    np.testing.assert_array_equal(old.score_users(later), model.score_users(later))
    on_a_table = later.mean(axis=1, keepdims=True) + 0.005 * later
    for one in (model, old):
        assert accepted(one, on_a_table) == 0
        assert {kind: accepted(one, make(later, rng)) for kind, make in ABSURD.items()} == dict.fromkeys(ABSURD, 0)
        with pytest.raises(InputError, match="enrolment's units"):
            one.score_users(later * np.repeat([9.81, 1], 3))


@pytest.mark.parametrize("model", ["typing", "gait"])
@pytest.mark.parametrize("kind", ["scaled up", "scaled down", "frozen", "zero", "negated", "huge", "partly huge"])
def test_the_files_that_release_0_1_wrote_are_protected(model, kind):
    attempts = np.load(SAVED / f"{model}_format_1.npz")["attempts"]
    absurd = ABSURD[kind](attempts, np.random.default_rng(0))
    assert accepted(load(SAVED / f"{model}_format_1.skops"), absurd) == 0


def test_real_typing_in_another_unit_is_refused_with_the_factor(real_file):
    table = cmu.load(Source(cmu.DATA_SET, real_file("DSL-StrongPasswordData.csv"))) / 1000
    table = table.loc[table.index.unique("user")[:20]]
    enrolled, later = table.query("session <= 2"), table.query("session == 3").to_numpy()
    model = TypingModel().fit(enrolled.to_numpy(), enrolled.index.get_level_values("user"))
    with pytest.raises(InputError, match="about 1000 times"):
        model.score_users(1000 * later)
    assert accepted(model, np.vstack([1000 * later, -later, np.full((1, 31), 1e6)])) == 0
