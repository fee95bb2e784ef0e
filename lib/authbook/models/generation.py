"""Makes more rows like a user's real ones."""

import numpy as np


def ctgan_rows(real: np.ndarray, rows: int, epochs: int, batch_size: int, seed: int) -> np.ndarray:
    from authbook.models import ctgan  # only the worker that fits it should load torch

    return ctgan.sample(real.astype(float), rows, epochs, batch_size, seed)
