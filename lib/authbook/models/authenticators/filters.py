"""Random convolutions, after Dempster and colleagues' ROCKET, which see the shape of a stride and need no training."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

# For each dilation: kernels of shape (channels, taps, filters), and biases.
type Filters = list[tuple[np.ndarray, np.ndarray]]
_DILATIONS, _TAPS, _FILTERS, _MOST_CHANNELS = (1, 2, 4, 7), 9, 64, 3
_CHUNK = 64  # windows whose responses fit in the processor's cache


def draw(windows: np.ndarray, rng: np.random.Generator) -> Filters:
    """Each filter mixes a few channels, and fires for a share of these windows' rows that is drawn too."""
    channels, found = windows.shape[2], []
    scale = windows.std(axis=(0, 1)) + 0.01 * np.abs(windows).mean() + 1e-9
    for dilation in _DILATIONS:
        kernels = rng.normal(size=(channels, _TAPS, _FILTERS))
        used = rng.random((channels, 1, _FILTERS)).argsort(axis=0) < rng.integers(1, 1 + _MOST_CHANNELS, _FILTERS)
        kernels = (used * (kernels - kernels.mean(axis=1, keepdims=True)) / scale[:, None, None]).astype(np.float32)
        outputs = _convolved(windows[:: 1 + len(windows) // 200], kernels, dilation).reshape(-1, _FILTERS)
        outputs.sort(axis=0)
        found.append((kernels, outputs[(rng.uniform(0.1, 0.9, _FILTERS) * len(outputs)).astype(int), range(_FILTERS)]))
    return found


def responses(filters: Filters, windows: np.ndarray) -> np.ndarray:
    """For each window and filter: the root of its mean response above the bias, and its greatest response."""

    def of(chunk: np.ndarray) -> np.ndarray:
        parts = []
        for dilation, (kernels, biases) in zip(_DILATIONS, filters, strict=True):
            outputs = _convolved(chunk, kernels, dilation) - biases
            parts += [outputs.max(axis=1), np.sqrt(np.maximum(outputs, 0, out=outputs).mean(axis=1))]
        return np.hstack(parts)

    return np.vstack([of(windows[start : start + _CHUNK]) for start in range(0, len(windows), _CHUNK)])


def _convolved(windows: np.ndarray, kernels: np.ndarray, dilation: int) -> np.ndarray:
    patches = sliding_window_view(windows, (_TAPS - 1) * dilation + 1, axis=1)[:, ::2, :, ::dilation]
    outputs = patches.reshape(-1, kernels[..., 0].size) @ kernels.reshape(-1, _FILTERS)
    return outputs.reshape(len(windows), -1, _FILTERS)
