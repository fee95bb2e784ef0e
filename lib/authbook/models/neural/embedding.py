"""A small CNN that turns a window into a few numbers which tell people apart."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from authbook.models.neural.backend import tensorflow

type Layers = list[tuple[np.ndarray, np.ndarray]]  # each convolution's kernel and bias
_CONVOLUTIONS = [(48, 7, 2), (64, 5, 2), (96, 5, 2), (128, 3, 1)]  # filters, width, stride
BATCH = 128


def train(batch: Callable[[], tuple[np.ndarray, np.ndarray]], users: int, steps: int, seed: int) -> Any:
    """A Keras model that names the users in the batches."""
    _, keras = tensorflow()
    keras.utils.set_random_seed(seed)
    layers = keras.layers
    stack = []
    for filters, width, stride in _CONVOLUTIONS:
        convolution = layers.Conv1D(filters, width, stride, use_bias=False)
        stack += [convolution, layers.BatchNormalization(momentum=0.9), layers.ReLU()]
    model = keras.Sequential([*stack, layers.GlobalAveragePooling1D(), layers.Dropout(0.2), layers.Dense(users)])
    schedule = keras.optimizers.schedules.CosineDecay(0.003, steps)
    loss = keras.losses.CategoricalCrossentropy(from_logits=True, label_smoothing=0.1)
    model.compile(keras.optimizers.AdamW(schedule, weight_decay=0.05), loss, jit_compile=False)
    for _ in range(steps):
        windows, labels = batch()
        model.train_on_batch(windows, np.eye(users, dtype=np.float32)[labels])
    return model


def export(model: Any) -> Layers:
    """The convolutions as plain arrays, with each batch normalisation folded in."""
    exported = []
    for place in range(len(_CONVOLUTIONS)):
        convolution, normalisation = model.layers[3 * place : 3 * place + 2]
        gain, offset, mean, variance = normalisation.get_weights()
        scale = gain / np.sqrt(variance + normalisation.epsilon)
        exported.append((convolution.get_weights()[0] * scale, offset - mean * scale))
    return exported


def embed(layers: Layers, windows: np.ndarray) -> np.ndarray:
    """The network's pooled output. Deciding needs only numpy, not TensorFlow."""
    for (kernel, bias), (filters, width, stride) in zip(layers, _CONVOLUTIONS, strict=True):
        patches = sliding_window_view(windows, width, axis=1)[:, ::stride].transpose(0, 1, 3, 2)
        outputs = patches.reshape(-1, kernel[..., 0].size) @ kernel.reshape(-1, filters) + bias
        windows = np.maximum(outputs, 0).reshape(len(windows), -1, filters)
    return windows.mean(axis=1)
