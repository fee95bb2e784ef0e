"""The motion paper's CNN-Bi-LSTM as a rival: trained until it converges, on whichever channels it is given."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp
from sklearn.base import BaseEstimator

from authbook.data.windows import Windows
from authbook.models.authenticators.enrolled import EnrolledUsers
from authbook.models.baselines.gait_inputs import GaitInputs
from authbook.models.neural.backend import tensorflow
from authbook.models.neural.networks import Network

_CROPS = 3  # of each tested window, which together cover it
_BATCH, _BATCHES_AN_EPOCH, _FIRST_RATE = 60, 100, 0.005  # chosen on the development data


class _Annealed(Network):
    """One pass over its windows, with a learning rate that falls to zero, so that the weights come to rest."""

    def fit(self, X: Any, y: np.ndarray, watch: Any = None) -> _Annealed:
        self.updates_ = -(-len(X) // self.batch_size)
        super().fit(X, y)
        return self

    def _step(self, optimiser: Any) -> Callable:
        _, keras = tensorflow()
        step, rate = super()._step(optimiser), keras.optimizers.schedules.CosineDecay(_FIRST_RATE, self.updates_)

        def annealed(*batch: Any) -> Any:
            optimiser.learning_rate.assign(rate(optimiser.iterations))
            return step(*batch)

        return annealed


class ConvergedHybrid(EnrolledUsers, BaseEstimator):
    """Learns from random crops of the paper's length, 6,000 to an epoch. `free` gives it the gait model's channels.

    A window's score is the log odds of a user, from the mean log probabilities of its crops.
    """

    def __init__(
        self, channels: Sequence[str], free: bool = False, epochs: int = 15, crop: int = 50, seed: int = 0
    ) -> None:
        self.channels = channels
        self.free = free
        self.epochs = epochs
        self.crop = crop
        self.seed = seed

    def fit(self, X: ArrayLike, y: ArrayLike) -> ConvergedHybrid:
        self.inputs_ = GaitInputs(self.channels, "free" if self.free else "logged").fit(X, y)
        windows, labels, rng = self.inputs_.transform(X), self._enrol(np.asarray(y)), np.random.default_rng(self.seed)
        self.network_ = _Annealed(epochs=1, batch_size=_BATCH, seed=self.seed)
        rows = np.resize(rng.permutation(len(windows)), self.epochs * _BATCHES_AN_EPOCH * _BATCH)
        offsets = rng.integers(windows.shape[1] - self.crop + 1, size=len(rows))
        self.model_ = self.network_.fit(self._crops(windows, rows, offsets), labels[rows]).model_
        return self

    def score_users(self, X: ArrayLike) -> np.ndarray:
        windows = self.inputs_.transform(X)
        offsets = np.linspace(0, windows.shape[1] - self.crop, _CROPS).astype(int)
        crops = self._crops(windows, np.arange(len(windows))[:, None], offsets)
        logs = np.log(self.network_.predict_proba(crops) + 1e-300).reshape(len(windows), _CROPS, -1).mean(axis=1)
        others = [logsumexp(np.delete(logs, user, axis=1), axis=1) for user in range(logs.shape[1])]
        return logs - np.transpose(others)

    def _crops(self, windows: np.ndarray, rows: np.ndarray, offsets: np.ndarray) -> Windows:
        return Windows(windows.reshape(-1, windows.shape[2]), np.ravel(rows * windows.shape[1] + offsets), self.crop)
