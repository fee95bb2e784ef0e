"""One validation split, for a search that must not see the test rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import StratifiedShuffleSplit


@dataclass(frozen=True)
class Holdout:
    """scikit-learn's stratified split, as a dataclass, whose settings the cache of fits can read."""

    share: float
    seed: int

    def split(self, X: np.ndarray, y: np.ndarray, groups: object = None) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        return StratifiedShuffleSplit(1, test_size=self.share, random_state=self.seed).split(X, y)

    def get_n_splits(self, X: object = None, y: object = None, groups: object = None) -> int:
        return 1
