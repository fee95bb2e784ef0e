"""Splits that test on what came later."""

import numpy as np
import pandas as pd

from authbook.protocols.base import Protocol, without_copies


class ContiguousBlocks(Protocol):
    """Tests on the end of each recording, and trains on what ended `gap` rows before that."""

    def __init__(self, test_share: float = 0.2, gap: int = 50) -> None:
        self.test_share = test_share
        self.gap = gap

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        # Copies of one recording have one content, and so are cut at the same place.
        cut = origin.groupby("content")["start"].transform("max") * (1 - self.test_share)
        return (origin["stop"] + self.gap <= cut).to_numpy(), (origin["start"] >= cut).to_numpy()


class HeldOutTrials(Protocol):
    """Tests on each activity's last trial. An activity with a single trial is only trained on.

    With all of MotionSense, that is training on the long trials and testing on the short ones.
    A test recording that is a copy of a training recording is left out.
    """

    remedy = "It needs two trials of one activity: choose trials=all."

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        trials = origin.groupby("activity")["trial"]
        held_out = (origin["trial"] == trials.transform("max")) & (origin["trial"] > trials.transform("min"))
        return without_copies(origin, ~held_out)
