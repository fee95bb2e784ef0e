from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.utils.estimator_checks import parametrize_with_checks

from authbook.data.axes import vectors_among
from authbook.fits import pool
from authbook.metrics.verification import eer
from authbook.models.authenticators import filters, inertial
from authbook.models.baselines.detectors import Detector
from authbook.models.gait import GaitModel
from authbook.models.neural import embedding
from authbook.models.typing_model import TypingModel, _ridge
from authbook.protocols.temporal import HeldOutTrials


@parametrize_with_checks([TypingModel()])
def test_the_typing_model_passes_scikit_learns_checks(estimator, check):
    check(estimator)


def test_the_typing_model_beats_scaled_manhattan_on_simulated_typists_in_any_unit(timings):
    X, users = timings.to_numpy(), timings.index.get_level_values("user")
    early = (timings.groupby("user").cumcount() < 10).to_numpy()
    train = early & (users <= 20)
    model, in_seconds = (TypingModel().fit(unit * X[train], users[train]) for unit in (1, 0.001))
    np.testing.assert_allclose(model.score_users(X), in_seconds.score_users(X / 1000), atol=1e-8)
    ours, plain = [], []
    for owner in range(1, 21):
        test = ~early & ((users == owner) | (users > 20))
        ours.append(eer(users[test] == owner, model.score_user(X[test], owner)))
        plain.append(
            eer(users[test] == owner, Detector().fit(X[train], users[train] == owner).decision_function(X[test]))
        )
    assert np.mean(ours) < np.mean(plain)


@given(st.integers(0, 999), st.integers(1, 3))
def test_body_channels_do_not_depend_on_how_the_phone_is_turned(seed, sensors):
    rng = np.random.default_rng(seed)
    windows, vectors = (
        rng.gamma(2, size=(4, 64, 3 * sensors)) * rng.uniform(1, 3, 3 * sensors),
        np.arange(3 * sensors).reshape(-1, 3).tolist(),
    )
    turned = inertial.turn(windows, vectors, 120, rng)
    assert not np.allclose(turned, windows)
    for channels in (inertial.orientation_free, inertial.body_frame):
        np.testing.assert_allclose(channels(turned, vectors), channels(windows, vectors), atol=0.02)


def test_sensors_are_found_by_their_channels_names():
    names = [
        "AccX",
        "AccY",
        "AccZ",
        "pressure",
        "gyro_z",
        "gyro_y",
        "gyro_x",
        "attitude.yaw",
        "x-axis",
        "y-axis",
        "z-axis",
    ]
    assert vectors_among(names) == [[0, 1, 2], [6, 5, 4], [8, 9, 10]]


def test_statistics_are_what_numpy_and_scipy_compute_in_order():
    windows = np.random.default_rng(0).gamma(2, size=(1, 128, 2))
    x, z = windows[0].T, stats.zscore(windows[0]).T
    power = np.abs(np.fft.rfft(z * np.hanning(128))) ** 2
    edges = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 29, 36, 48, 65]
    expected = [
        np.quantile(x, [0, 0.05, 0.25, 0.5, 0.75, 0.95, 1], axis=1, method="nearest").T,
        x.mean(axis=1),
        np.log(x.std(axis=1)),
        stats.skew(x, axis=1),
        np.log1p(stats.kurtosis(x, axis=1, fisher=False)),
        np.log1p([[own[low:high].sum() for low, high in pairwise(edges)] for own in power]),
        np.corrcoef(x)[0, 1],
        [[a[lag:] @ b[:-lag] / 128 for a in z for b in z] for lag in (2, 5, 10)],
    ]
    np.testing.assert_allclose(inertial.statistics(windows)[0], np.concatenate(expected, axis=None), atol=1e-4)


def test_the_exported_network_is_keras_own():
    def both():
        windows = np.random.default_rng(0).normal(size=(16, 64, 3)).astype("float32")
        model = embedding.train(lambda: (windows, np.arange(16) % 2), users=2, steps=5, seed=0)
        expected = windows
        for layer in model.layers[:-2]:
            expected = layer(expected)
        return embedding.embed(embedding.export(model), windows), expected.numpy()

    np.testing.assert_allclose(*pool.run([pool.Fit(both, ())])[0].value, atol=1e-4)


@pytest.mark.parametrize(
    "channels", [None, ["userAcceleration.x", "userAcceleration.y", "userAcceleration.z"], ["rotationRate.x"]]
)
def test_the_gait_model_names_simulated_walkers_from_any_channels(recordings, channels):
    walks = recordings.select(channels, user=[1, 2, 3], activity=["walk"])
    windows, origin = walks.windows(128, 16)
    train, test = next(HeldOutTrials().split(groups=origin))
    model = GaitModel(walks.channels, views=["stride", "device"]).fit(windows[train], origin["user"][train])
    assert model.score(windows[test], origin["user"][test]) > 0.8


def test_a_random_filter_is_a_dilated_correlation():
    windows = np.random.default_rng(0).normal(size=(5, 128, 4)).astype("float32")
    drawn = filters.draw(windows, np.random.default_rng(1))
    kernels, biases = drawn[1]
    spread_out = np.zeros((4, 17))
    spread_out[:, ::2] = kernels[..., 7]
    output = sum(np.correlate(windows[3, :, one], spread_out[one]) for one in range(4))[::2] - biases[7]
    found = filters.responses(drawn, windows)[3].reshape(4, 2, 64)[1, :, 7]
    np.testing.assert_allclose(found, [output.max(), np.sqrt(output.clip(0).mean())], atol=1e-4)


def test_the_kernel_view_is_scikit_learns_ridge_scaled_by_its_left_out_scores():
    rng, whose = np.random.default_rng(0), np.eye(3)[np.arange(30) % 3]
    rows, weights = rng.normal(whose, 0.2), rng.uniform(0.5, 2, 30)
    ridge = KernelRidge(0.3, kernel="laplacian", gamma=1)
    left_out = cross_val_predict(ridge, rows, whose, cv=LeaveOneOut(), params={"sample_weight": weights})
    scale = [np.average(scores, weights=weights * own) for scores, own in zip(left_out.T, whose.T, strict=True)]
    np.testing.assert_allclose(_ridge(rows, whose, weights), ridge.fit(rows, whose, weights).dual_coef_ / scale)
