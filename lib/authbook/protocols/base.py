"""What all protocols share."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import pandas as pd
from sklearn.model_selection import BaseCrossValidator

from authbook.errors import InputError


class Protocol(BaseCrossValidator):
    """One division into training and test samples.

    `groups` is a table with a row for each sample that says where it came from, such as the one
    from `Recordings.windows`. Samples may be left out of both sides.
    """

    __metadata_request__split: ClassVar = {"groups": True}

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Boolean masks of the training and the test samples."""
        raise NotImplementedError

    def split(
        self, X: object = None, y: object = None, groups: pd.DataFrame | None = None
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        if groups is None:
            raise InputError(f"{self!r} needs `groups`, the table of where each sample came from.")
        train, test = (np.flatnonzero(side) for side in self.sides(groups))
        if not len(train) or not len(test):
            raise InputError(f"{self!r} leaves nothing to {'test' if len(train) else 'train'} on. {self.remedy}")
        yield train, test

    remedy = "Use more data, a shorter window or another test share."

    def get_n_splits(self, X: object = None, y: object = None, groups: object = None) -> int:
        return 1


def without_copies(origin: pd.DataFrame, train: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """`train`, and all other samples but those whose content it holds too."""
    return train.to_numpy(), ~origin["content"].isin(origin.loc[train, "content"].unique()).to_numpy()
