"""The extra-trees baseline's input."""

import numpy as np


def log_timings(milliseconds: np.ndarray) -> np.ndarray:
    """A logarithm that also takes the negative times of overlapping keys."""
    return np.arcsinh(milliseconds / 50)
