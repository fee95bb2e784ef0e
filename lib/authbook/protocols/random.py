"""Splits that ignore time, as both papers' do on our reading."""

import numpy as np
import pandas as pd

from authbook.protocols.base import Protocol


class RandomRows(Protocol):
    """Tests on a random share of each user's samples, whose neighbours in time are trained on."""

    def __init__(self, test_share: float = 0.2, seed: int = 0) -> None:
        self.test_share = test_share
        self.seed = seed

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        rng = np.random.default_rng(self.seed)
        test = np.zeros(len(origin), dtype=bool)
        for rows in origin.groupby("user").indices.values():
            test[rng.permutation(rows)[: round(self.test_share * len(rows))]] = True
        return ~test, test


class RandomWindows(RandomRows):
    """The same, for windows. If they overlap, the two sides share the very same readings."""
