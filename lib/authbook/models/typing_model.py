"""The recommended model for keystrokes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, special
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data

from authbook.errors import InputError
from authbook.models.authenticators.enrolled import EnrolledUsers

# Chosen on the development users of RHU, CMU and MOBIKEY.
WEIGHTS = {"likelihood": 0.5, "decorrelated": 1.0, "kernel": 2.0}
THRESHOLD = 0.7
_TAIL_DEGREES = 4
_PRIOR_SAMPLES = 8
_RECENCY = 5.0
_PRACTICE, _PRACTICE_SAMPLES = 0.5, 50  # how much of the enrolment's trend goes on, given many more samples than this
_SITTING_SHARE = 0.1  # one person's sittings differ as people do, by this share of the variance
_RIDGE, _SHARPNESS, _FAINTEST_USER = 0.3, 1.2, 0.25
_CHUNK = 2000
# The kernel's cost is cubic in its samples, so it keeps about this many: each user's latest.
_KERNEL_SAMPLES = 2600
# In a user's own spreads. No accepted attempt of a development user was further off on average than the first,
# and a single timing beyond the second is a hesitation at best.
_FURTHEST_ATTEMPT, _FURTHEST_TIMING = 2.5, 12.0
_SMALLEST_SIZE = 0.25  # of a user's usual timings


class TypingModel(EnrolledUsers, BaseEstimator):
    """Enrols several users at once, each from samples in time order. Any numeric features, in any unit.

    The score adds three views of the log timings:

    - "likelihood": how much likelier a sample is under the user's heavy-tailed distribution than under everyone's.
      Recent samples count for more, and a user with few samples borrows everyone's spread.
    - "decorrelated": the same, after removing half of the correlation between timings.
    - "kernel": ridge regression with a Laplacian kernel on those, which learns what sets the user apart from the
      others. It is scaled so that a user's own samples, each left out in turn, score about one.

    Enrolled samples are first moved a little further along the way that everyone's changed with practice.
    The views only compare users. An attempt that is far from the user's own timings is rejected, whatever they say.
    """

    def __init__(self, views: Sequence[str] = tuple(WEIGHTS), threshold: float = THRESHOLD) -> None:
        self.views = views
        self.threshold = threshold

    def fit(self, X: ArrayLike, y: ArrayLike) -> TypingModel:
        """`X` has a row for each sample, and `y` names its user."""
        logs, labels, weights = self.fit_likelihoods(X, y)
        steadiness = 1 / _positive(np.abs((logs - self.centres_[labels]) @ self.rotations_[1]).mean(axis=0), np.inf)
        self.kernel_space_ = self.rotations_[1] * steadiness * _SHARPNESS / _positive(steadiness @ self.everyone_[1])
        users, each = np.arange(len(self.classes_)), max(1, _KERNEL_SAMPLES // len(self.classes_))
        kept = np.concatenate([np.flatnonzero(labels == user)[-each:] for user in users])
        self.references_ = logs[kept] @ self.kernel_space_
        self.coefficients_ = _ridge(self.references_, 1.0 * (labels[kept, None] == users), weights[kept])
        self.weights_ = dict(WEIGHTS)
        return self

    def fit_likelihoods(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """All of `fit` but the kernel. Returns the samples as the views learn them, their labels and their weights."""
        table, users = validate_data(self, X, y, dtype=float, ensure_min_samples=2)
        labels = self._enrol(users)
        # arcsinh is a logarithm that also takes the negative times of overlapping keys.
        self.knee_ = _positive(np.median(np.abs(table), axis=0) / 4, otherwise=np.abs(table).mean(axis=0))
        logs = np.arcsinh(table / self.knee_)
        self.mean_, self.scale_ = logs.mean(axis=0), _positive(logs.std(axis=0))
        own = [labels == label for label in range(len(self.classes_))]
        progress, weights = np.empty((2, len(labels)))
        for rows in own:
            progress[rows] = (np.arange(rows.sum()) + 0.5) / rows.sum()
            weights[rows] = rows.sum() * special.softmax(_RECENCY * progress[rows])
        logs = _practised(self.logs(table), progress)
        self.centres_ = np.array([_trimmed_mean(logs[rows], weights[rows]) for rows in own])
        residuals = logs - self.centres_[labels]

        self.rotations_ = np.array([np.eye(logs.shape[1]), _half_whitening(residuals, self.centres_)])
        distances = np.abs(residuals @ self.rotations_)
        prior = _PRIOR_SAMPLES * _positive(distances.mean(axis=1))
        spreads = [(weights[rows] @ distances[:, rows] + prior) / (rows.sum() + _PRIOR_SAMPLES) for rows in own]
        self.spreads_ = 1.1 * np.stack(spreads, axis=1)
        self.everyone_ = _positive((logs @ self.rotations_).std(axis=1))
        return logs, labels, weights

    def score_users(self, X: ArrayLike, check_units: bool = True) -> np.ndarray:
        check_is_fitted(self)
        table = validate_data(self, X, dtype=float, reset=False).clip(-1e100, 1e100)  # or the logs could overflow
        leeway = self.leeway(table)
        if check_units and (leeway < 0).all():
            self._refuse_other_units(table)
        chunks = np.array_split(self.logs(table), 1 + len(table) // _CHUNK)
        scores = [sum(self.weights_[view] * self._view(view, chunk) for view in self.views) for chunk in chunks]
        return np.minimum(np.vstack(scores) - self.threshold, np.where(leeway < 0, leeway, np.inf))

    def _view(self, view: str, logs: np.ndarray) -> np.ndarray:
        if view == "kernel":
            return np.exp(-cdist(logs @ self.kernel_space_, self.references_, "cityblock")) @ self.coefficients_
        which = ["likelihood", "decorrelated"].index(view)
        logs, centres = logs @ self.rotations_[which], self.centres_ @ self.rotations_[which]
        users = _student(logs[:, None] - centres, self.spreads_[which], _TAIL_DEGREES)
        anyone = _student(logs[:, None], self.everyone_[which], 2 * _TAIL_DEGREES)
        # The user's tail is the heavier, so a timing far from everyone's would otherwise speak for them.
        far = np.abs(logs[:, None] - centres) > _FURTHEST_TIMING * self.spreads_[which]
        return np.where(far, np.minimum(users - anyone, 0), users - anyone).mean(axis=2)

    def leeway(self, table: np.ndarray) -> np.ndarray:
        """For each attempt and user: below zero if the attempt cannot be theirs, however others type."""
        chunks = np.array_split(self.logs(table), 1 + len(table) // _CHUNK)
        distances = np.vstack(
            [(np.abs(logs[:, None] - self.centres_) / self.spreads_[0]).mean(axis=2) for logs in chunks]
        )
        if table.shape[1] > 4:
            distances[np.ptp(table, axis=1) == 0] += 2 * _FURTHEST_ATTEMPT  # no hand makes every timing the same
        # arcsinh brings zero close, and within reach of a typist who has wide spreads.
        smallest = _SMALLEST_SIZE * np.abs(np.sinh(self.centres_ * self.scale_ + self.mean_)).mean(axis=1)
        sizes = np.abs(table / self.knee_).mean(axis=1, keepdims=True)
        return np.minimum(_FURTHEST_ATTEMPT - distances, sizes / _positive(smallest) - 1)

    def _refuse_other_units(self, table: np.ndarray) -> None:
        for factor in (1e-9, 1e-6, 1e-3, 1e3, 1e6, 1e9):
            if np.median(self.leeway(table / factor).max(axis=1)) >= 0:
                raise InputError(
                    f"These timings are about {factor:g} times the enrolled ones. Give them in the enrolment's unit."
                )

    def logs(self, table: np.ndarray) -> np.ndarray:
        return (np.arcsinh(table / self.knee_) - self.mean_) / self.scale_


def _student(distances: np.ndarray, spreads: np.ndarray, degrees: int) -> np.ndarray:
    """The log density of Student's t. For one attempt, scipy.stats spends most of a decision on its checks."""
    constant = np.log(special.poch(degrees / 2, 0.5) / np.sqrt(degrees * np.pi) / spreads)
    return constant - (degrees + 1) / 2 * np.log1p(np.square(distances / spreads) / degrees)


def _positive(values: np.ndarray, otherwise: np.ndarray | float = 1.0) -> np.ndarray:
    """Keeps a feature that never varies from dividing by zero."""
    values = np.where(values > 1e-12, values, otherwise)
    return np.where(values > 1e-12, values, 1.0)


def _practised(logs: np.ndarray, progress: np.ndarray) -> np.ndarray:
    """Each sample as it might be typed a little after the enrolment, through which `progress` runs from 0 to 1."""
    trend = (progress - 0.5) @ logs / (np.square(progress - 0.5).sum() + _PRACTICE_SAMPLES / 12)
    return logs + _PRACTICE * np.outer(1.2 - progress, trend)


def _trimmed_mean(logs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """People now and then hesitate."""
    ordered, cut = np.sort(logs, axis=0), round((len(logs) - 1) / 10)
    return np.average(logs.clip(ordered[cut], ordered[-1 - cut]), axis=0, weights=weights)


def _half_whitening(residuals: np.ndarray, centres: np.ndarray) -> np.ndarray:
    limit = 2 * residuals.std(axis=0)
    within, between = (np.atleast_2d(np.cov(rows.T)) for rows in (residuals.clip(-limit, limit), centres))
    covariance = within + _SITTING_SHARE * between
    deviation = _positive(np.sqrt(covariance.diagonal()))
    values, vectors = linalg.eigh((covariance / np.outer(deviation, deviation) + np.eye(len(deviation))) / 2)
    return (vectors / np.sqrt(values)) @ vectors.T / deviation[:, None]


def _ridge(references: np.ndarray, whose: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Kernel ridge regression, whose leave-one-out predictions follow from the same factorisation."""
    gram = np.exp(-squareform(pdist(references, "cityblock"))) + np.diag(_RIDGE / weights)
    root = linalg.lapack.dtrtri(linalg.cholesky(gram))[0]
    coefficients = root @ (root.T @ whose)
    left_out = whose - coefficients / np.square(root).sum(axis=1, keepdims=True)
    return coefficients / np.maximum(weights @ (left_out * whose) / (weights @ whose), _FAINTEST_USER)
