"""A sound split for data in which only some activities were recorded twice."""

import numpy as np
import pandas as pd

from authbook.protocols.base import Protocol, without_copies
from authbook.protocols.temporal import ContiguousBlocks


class LaterRecordings(Protocol):
    """Tests on each user's last trial of each activity. If there is only one, it tests on its end, after a gap."""

    def __init__(self, test_share: float = 0.3, gap: int = 128) -> None:
        self.test_share = test_share
        self.gap = gap

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        trials = origin.groupby(["user", "activity"])["trial"]
        last, only = origin["trial"] == trials.transform("max"), trials.transform("nunique") == 1
        train, test = (side.copy() for side in without_copies(origin, ~last))
        only = only.to_numpy() & test
        # A single trial that is a copy of a test recording must not be trained on.
        spared = ~origin["content"].isin(origin.loc[test & ~only, "content"].unique()).to_numpy()
        train[only], test[only] = ContiguousBlocks(self.test_share, self.gap).sides(origin[only])
        return train & spared, test
