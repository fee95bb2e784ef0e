"""Windows over a signal, copied out only when a model asks for them."""

from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True, eq=False)
class Windows:
    """Acts as an array of shape (windows, length, channels), but overlap costs no memory."""

    signal: np.ndarray  # (rows, channels)
    starts: np.ndarray
    length: int

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.starts), self.length, self.signal.shape[1]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: np.ndarray | slice) -> Windows:
        return replace(self, starts=self.starts[which])

    def __array__(self, dtype: np.dtype | None = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self.signal[self.starts[:, None] + np.arange(self.length)], dtype=dtype)


def flatten(windows: Windows | np.ndarray) -> np.ndarray:
    """One row of length × channels numbers for each window."""
    return np.asarray(windows).reshape(len(windows), -1)
