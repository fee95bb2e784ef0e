"""The recommended model for motion."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from authbook.data.axes import vectors_among
from authbook.errors import InputError
from authbook.models.authenticators import filters, inertial, vigour
from authbook.models.authenticators.enrolled import EnrolledUsers
from authbook.models.authenticators.prototypes import Prototypes
from authbook.models.neural import embedding

# Chosen within MotionSense's long trials, and on Hoang's development users.
WEIGHTS = {"stride": 4.0, "body": 2.0, "network": 1.0, "device": 1.0}
VIEWS = ("stride", "network")
THRESHOLD = 0.58
_TURN_DEGREES = 25
_CHUNK = 1024
_MIRROR_MARGIN, _MIRRORED_EVERY = 0.02, 8
_VETO = 3.0  # more than the range of a cosine


class GaitModel(EnrolledUsers, BaseEstimator):
    """Enrols several users at once from windows of about 2.5 s at 50 Hz, flat or of shape (rows, channels).

    The score is a weighted mean of `views`, each the likeness to a user's nearest prototype:

    - "stride": statistics and random filters of channels that do not depend on how the phone sits.
    - "network": a small CNN on such channels, trained with random changes of pace and vigour.
    - "body": those statistics alone.
    - "device": statistics of the channels as logged. It fails if the phone is pocketed another way up.

    If some channels are named as a sensor's x, y and z, only those are used. A window is rejected for everyone if
    it is stiller, wilder or noisier than the enrolled ones, or if its mirror image is the better match.
    """

    def __init__(
        self,
        channels: Sequence[str],
        views: Sequence[str] = VIEWS,
        updates: int = 1500,
        threshold: float = THRESHOLD,
        seed: int = 0,
    ) -> None:
        self.channels = channels
        self.views = views
        self.updates = updates
        self.threshold = threshold
        self.seed = seed

    def fit(self, X: ArrayLike, y: ArrayLike) -> GaitModel:
        """`X` holds the windows, and `y` names each one's user."""
        return self.fit_network(X, y).fit_users(X, y)

    def fit_network(self, X: ArrayLike, y: ArrayLike) -> GaitModel:
        """The slow half of `fit`, and the only one that needs TensorFlow."""
        windows, labels = self._windows(X), self._enrol(np.asarray(y))
        rng, sample = np.random.default_rng(self.seed), _sample(windows)
        self.vectors_ = vectors_among(self.channels)
        if self.vectors_:
            # The sensor that carries gravity is the one whose mean is most of its size.
            steadiness = [
                np.abs(sample[..., v].mean(axis=1)).mean() / (np.abs(sample[..., v]).mean() + 1e-9)
                for v in self.vectors_
            ]
            self.vectors_.insert(0, self.vectors_.pop(int(np.argmax(steadiness))))
        if "stride" in self.views:
            self.filters_ = filters.draw(self.framed(sample), rng)
        if "network" in self.views:
            free = self.free(sample)
            self.mean_, self.scale_ = free.mean(axis=(0, 1)), free.std(axis=(0, 1)) + 0.01 * np.abs(free).mean() + 1e-9

            def batch() -> tuple[np.ndarray, np.ndarray]:
                rows = rng.integers(len(windows), size=embedding.BATCH)
                varied, force = inertial.warp(windows[rows], rng), rng.uniform(0.9, 1.1, (len(rows), 1, 1))
                for axes in self.vectors_[1:]:
                    varied[..., axes] *= force
                return (self.free(varied) - self.mean_) / self.scale_, labels[rows]

            self.layers_ = embedding.export(embedding.train(batch, len(self.classes_), self.updates, self.seed))
        return self

    def fit_users(self, X: ArrayLike, y: ArrayLike) -> GaitModel:
        """The other half: enrol these users in place of any before them. The network may have learned from others."""
        return self.fit_described(self.described(X), y)

    def described(self, X: ArrayLike) -> dict[str, np.ndarray]:
        """All that enrolling needs of each window. It is the same whoever else enrols."""
        windows, rng = self._windows(X), np.random.default_rng(self.seed)
        found = {"vigour": self._vigour(windows)}
        for view in self.views:
            shown = inertial.turn(windows, self.vectors_, _TURN_DEGREES, rng) if view == "device" else windows
            found[view] = self.features(view, shown)
            mirrored = self.features(view, -shown[::_MIRRORED_EVERY])
            found[f"mirrored {view}"] = mirrored[np.arange(len(shown)) // _MIRRORED_EVERY]
        return found

    def fit_described(self, described: Mapping[str, np.ndarray], y: ArrayLike) -> GaitModel:
        labels, self.usual_ = self._enrol(np.asarray(y)), vigour.usual_range(_sample(described["vigour"]))
        self.prototypes_ = {}
        for view in self.views:
            mirrored = np.array([described[f"mirrored {view}"][labels == label].mean(axis=0) for label in set(labels)])
            self.prototypes_[view] = Prototypes(seed=self.seed).fit(described[view], labels, foils=mirrored)
        return self

    def score_users(self, X: ArrayLike, check_units: bool = True) -> np.ndarray:
        check_is_fitted(self)
        windows = self._windows(X)
        found = self._vigour(windows)
        if check_units and self.vectors_:
            vigour.refuse_other_units(found, self.usual_, self.channels[self.vectors_[0][0]])
        few = len(windows) <= 4  # then a second call for their mirror images would cost more than the arithmetic
        both = self._likeness(np.concatenate([windows, -windows]) if few else windows)
        views, weights = both[:, : len(windows)], [WEIGHTS[view] for view in self.views]
        scores = np.average(views, axis=0, weights=weights) - self.threshold
        scores -= _VETO * vigour.is_unusual(found, self.usual_)[:, None]
        passing = np.flatnonzero(scores.max(axis=1) > 0)
        if len(passing):
            # No turn of the phone changes every sign. A phone that is upside down comes close, but only in one view.
            mirrors = both[:, len(windows) + passing] if few else self._likeness(-windows[passing])
            gains = mirrors.max(axis=2) - views[:, passing].max(axis=2)
            margin = np.where(gains.min(axis=0) > -_MIRROR_MARGIN, _MIRROR_MARGIN, 5 * _MIRROR_MARGIN)
            mirrored = passing[np.average(gains, axis=0, weights=weights) > margin]
            # This is weaker evidence, so the window only just fails.
            scores[mirrored] -= scores[mirrored].max(axis=1, keepdims=True) + _MIRROR_MARGIN
        return scores

    def is_usual(self, X: ArrayLike) -> np.ndarray:
        """Which windows are neither stiller, wilder nor noisier than the enrolled ones."""
        return ~vigour.is_unusual(self._vigour(self._windows(X)), self.usual_)

    def _vigour(self, windows: np.ndarray) -> np.ndarray:
        return np.concatenate([vigour.vigour(chunk, self.sensors) for chunk in _chunks(windows)])

    @property
    def sensors(self) -> list[list[int]]:
        """The channels in use, by sensor."""
        return self.vectors_ or [[channel] for channel in range(len(self.channels))]

    def _likeness(self, windows: np.ndarray) -> np.ndarray:
        """Of shape (views, windows, users)."""
        return np.array([self.prototypes_[v].decision_function(self.features(v, windows)) for v in self.views])

    def _windows(self, X: ArrayLike) -> np.ndarray:
        windows = unflatten(X, len(self.channels))
        if windows.shape[1] < 64 or not np.isfinite(windows).all():
            raise InputError("A window needs at least 64 rows, and no missing value.")
        return windows.clip(-1e9, 1e9)  # or their products could overflow

    def free(self, windows: np.ndarray) -> np.ndarray:
        return inertial.orientation_free(windows, self.vectors_) if self.vectors_ else windows

    def framed(self, windows: np.ndarray) -> np.ndarray:
        return inertial.body_frame(windows, self.vectors_) if self.vectors_ else windows

    def features(self, view: str, windows: np.ndarray) -> np.ndarray:
        def of(chunk: np.ndarray) -> np.ndarray:
            if view == "network":
                return embedding.embed(self.layers_, (self.free(chunk) - self.mean_) / self.scale_)
            if view == "device":
                return inertial.statistics(chunk[..., np.ravel(self.sensors)])
            framed = self.framed(chunk)
            parts = [inertial.statistics(framed), *([inertial.statistics(self.free(chunk))] if self.vectors_ else [])]
            return np.hstack([*parts, filters.responses(self.filters_, framed)] if view == "stride" else parts)

        return np.vstack([of(chunk) for chunk in _chunks(windows)])


def _sample(windows: np.ndarray) -> np.ndarray:
    return windows[:: 1 + len(windows) // 2000]


def _chunks(windows: np.ndarray) -> list[np.ndarray]:
    return np.split(windows, range(_CHUNK, len(windows), _CHUNK))


def unflatten(X: ArrayLike, channels: int) -> np.ndarray:
    windows = np.asarray(X, dtype=np.float32)
    if not windows.size or windows.ndim < 2 or windows.shape[2:] not in ((), (channels,)) or windows[0].size % channels:
        raise InputError(f"Give windows of shape (windows, rows, {channels}), or each as one flat row.")
    return windows.reshape(len(windows), -1, channels)
