"""The motion paper's CNN and CNN-Bi-LSTM. TensorFlow is loaded only where one is built."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from authbook.data.windows import Windows
from authbook.fits import checkpoint
from authbook.models.neural.backend import tensorflow

ARCHITECTURES = ["cnn", "hybrid"]
FILTERS = 64
KERNEL = 3
POOL = 2
LSTM_UNITS = 60
DENSE_UNITS = 100
LEARNING_RATE = 0.001
SHORTEST_WINDOW = 2 * (KERNEL - 1) + POOL
_PREDICTION_BATCH = 256
_SCALING_SAMPLE = 20_000

type Samples = Windows | np.ndarray


def build(architecture: str, window: int, channels: int, users: int) -> Any:
    """The Keras model, which gives a logit for each user."""
    tf, keras = tensorflow()
    layers = keras.layers
    # A window too short to be trimmed by the convolutions (one row, say) is padded instead.
    padding = "valid" if window >= SHORTEST_WINDOW else "same"
    stack = [
        layers.Input((window, channels)),
        layers.Conv1D(FILTERS, KERNEL, padding=padding, activation="relu"),
        layers.Conv1D(FILTERS, KERNEL, padding=padding, activation="relu"),
        layers.MaxPooling1D(POOL, padding=padding),
    ]
    if architecture == "hybrid":
        unroll = window <= 256 and not tf.config.list_physical_devices("GPU")  # the same function, twice as fast
        stack += [
            layers.Bidirectional(layers.LSTM(LSTM_UNITS, return_sequences=True, unroll=unroll)),
            layers.Bidirectional(layers.LSTM(LSTM_UNITS, unroll=unroll)),
        ]
    else:
        stack += [layers.Flatten(), layers.Dense(DENSE_UNITS, activation="relu")]
    return keras.Sequential([*stack, layers.Dense(users)])


class Network(ClassifierMixin, BaseEstimator):
    """Names the user of each window. Channels are standardised with the training data's statistics."""

    def __init__(self, architecture: str = "hybrid", epochs: int = 180, batch_size: int = 120, seed: int = 0) -> None:
        self.architecture = architecture
        self.epochs = epochs
        self.batch_size = batch_size
        self.seed = seed

    def fit(self, X: Samples, y: np.ndarray, watch: tuple[Samples, np.ndarray] | None = None) -> Network:
        """Train for all epochs. `watch` is scored for the learning curve, and influences nothing."""
        tf, keras = tensorflow()
        keras.utils.set_random_seed(self.seed)
        self.classes_, labels = np.unique(y, return_inverse=True)
        sample = np.asarray(X[:: 1 + len(X) // _SCALING_SAMPLE], dtype=np.float32)
        self.mean_ = sample.mean(axis=(0, 1), dtype=float).astype(np.float32)
        self.scale_ = sample.std(axis=(0, 1), dtype=float).astype(np.float32)
        self.scale_[self.scale_ == 0] = 1
        self.model_ = build(self.architecture, X.shape[1], X.shape[2], len(self.classes_))
        batch = tf.TensorSpec((None, *X.shape[1:]))
        self._logits = tf.function(self.model_, input_signature=[batch], autograph=False)
        optimiser = keras.optimizers.Adam(LEARNING_RATE)
        optimiser.build(self.model_.trainable_variables)
        step, size = tf.function(self._step(optimiser), autograph=False), min(self.batch_size, len(X))

        def learn(rows: np.ndarray) -> np.ndarray:
            # A graph of one fixed shape is a fifth faster, so the last batch is filled up with rows of no weight.
            filled, weights = np.resize(rows, size), (np.arange(size) < len(rows)).astype(np.float32)
            return step(self._scaled(X[filled]), labels[filled], weights).numpy()

        variables = [*self.model_.variables, *optimiser.variables]
        self.history_, saved = checkpoint.resume() or ([], [])  # type: ignore[var-annotated]
        for variable, value in zip(variables, saved, strict=False):
            variable.assign(value)
        for epoch in range(len(self.history_) + 1, self.epochs + 1):
            order = np.random.default_rng([self.seed, epoch]).permutation(len(X))
            loss, accuracy = np.sum([learn(rows) for rows in np.split(order, range(size, len(X), size))], 0) / len(X)
            point = {"epoch": epoch, "train_loss": float(loss), "train_accuracy": float(accuracy)}
            # About twenty points draw the curve; scoring after every epoch would add a tenth to the time.
            if watch and (self.epochs - epoch) % max(1, self.epochs // 20) == 0:
                point |= self._watched(*watch)
            self.history_.append(point)
            checkpoint.save(lambda: (self.history_, [variable.numpy() for variable in variables]))
        return self

    def predict_proba(self, X: Samples) -> np.ndarray:
        tf, _ = tensorflow()
        starts = range(0, len(X), _PREDICTION_BATCH)
        logits = [self._logits(self._scaled(X[start : start + _PREDICTION_BATCH])) for start in starts]
        return tf.nn.softmax(tf.cast(tf.concat(logits, axis=0), tf.float64)).numpy()

    def predict(self, X: Samples) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def _scaled(self, X: Samples) -> np.ndarray:
        return (np.asarray(X, dtype=np.float32) - self.mean_) / self.scale_

    def _step(self, optimiser: Any) -> Callable:
        tf, _ = tensorflow()
        variables = self.model_.trainable_variables

        def step(windows: Any, labels: Any, weights: Any) -> Any:
            with tf.GradientTape() as tape:
                logits = self.model_(windows, training=True)
                losses = weights * tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits)
                loss = tf.reduce_sum(losses) / tf.reduce_sum(weights)
            optimiser.apply(tape.gradient(loss, variables), variables)
            right = weights * tf.cast(tf.argmax(logits, axis=1) == labels, tf.float32)
            return tf.stack([tf.reduce_sum(losses), tf.reduce_sum(right)])

        return step

    def _watched(self, X: Samples, y: np.ndarray) -> dict[str, float]:
        probabilities = self.predict_proba(X)
        return {
            "test_loss": float(cross_entropy(probabilities, self.classes_, y).mean()),
            "test_accuracy": float(np.mean(self.classes_[probabilities.argmax(axis=1)] == y)),
        }


def cross_entropy(probabilities: np.ndarray, classes: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each sample's loss, with probabilities floored at 1e-7 as Keras floors them."""
    return -np.log(np.maximum((probabilities * (classes == y[:, None])).sum(axis=1), 1e-7))
