"""Brings authenticators that earlier formats saved up to date."""

import numpy as np

from authbook.models.authenticators.base import Authenticator
from authbook.models.authenticators.gait_authenticator import GaitAuthenticator
from authbook.models.authenticators.lock import Lock
from authbook.models.gait import GaitModel
from authbook.models.typing_model import TypingModel


def from_format_2(saved: object) -> None:
    """An estimator keeps its scores. An authenticator holds its samples, so it is fitted and calibrated anew."""
    if isinstance(saved, TypingModel):
        saved.kernel_space_ = np.diag(saved.__dict__.pop("kernel_weights_"))
        saved.references_ = saved.references_ @ saved.kernel_space_
        saved.weights_ = {"likelihood": 1.0, "decorrelated": 1.0, "kernel": 2.0}
    if isinstance(saved, Lock):
        saved.lenient = True
        from_format_2(saved.authenticator)
    if isinstance(saved, GaitAuthenticator):
        saved.leniency = 0.0
    if isinstance(saved, Authenticator) and saved.users:
        saved.recalibrate()


def usual_range_of_format_1(model: GaitModel) -> np.ndarray:
    """Format 1 kept no range of vigour, only the enrolled windows' mean statistics. This range is wider for it."""
    sensors = len(model.sensors)
    usual = np.array([np.full((3, sensors), -np.inf), np.full((3, sensors), np.inf)])
    view = next((view for view in ("body", "device") if view in model.views), None)
    if view is None:
        length = np.log(np.abs(model.mean_).max() + model.scale_.max())
        usual[1, 0], usual[0, 1] = length + np.log(5), length - np.log(1e5)
        return usual
    # A view's first statistics are seven quantiles of each channel, then the means, then the log spreads.
    channels, statistics = np.size(model.sensors), model.prototypes_[view].mean_
    quantiles = statistics[: 7 * channels].reshape(sensors, -1, 7)
    means, log_spreads = statistics[7 * channels : 9 * channels].reshape(2, sensors, -1)
    typical = np.linalg.norm(np.exp(log_spreads), axis=1)
    average = np.linalg.norm(quantiles[..., 5] - quantiles[..., 1], axis=1) / 3.2
    # The arithmetic mean of the spreads exceeds their geometric mean by half the variance of their logarithms.
    reach = np.log(2) + 3 * np.sqrt(2 * np.log(np.maximum(average / typical, 1.05)))
    usual[:, 1] = np.log(typical) - reach, np.log(typical) + reach
    usual[1, 0] = np.log(np.linalg.norm(np.abs(quantiles).max(axis=2), axis=1) + 1e-6) + np.log(3) + reach
    gravity = means[0, 0]  # in the body frame, whose first axis is up
    if view == "body" and model.vectors_ and gravity > average[0]:
        usual[:, 0, 0] = np.log(gravity / 2.5), np.log(2.5 * gravity)
    return usual
