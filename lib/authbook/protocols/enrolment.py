"""Splits of each user's typed samples into those that enrol them and those that test them."""

import numpy as np
import pandas as pd

from authbook.protocols.base import Protocol, without_copies


class LaterSamples(Protocol):
    """Enrols each user's first samples and tests on the rest."""

    remedy = "Enrol fewer samples."

    def __init__(self, enrol: int = 10) -> None:
        self.enrol = enrol

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        return without_copies(origin, origin["order"] < self.enrol)


class RandomEnrolment(Protocol):
    """Enrols as many samples, drawn from any time. A real user cannot enrol with tomorrow's typing."""

    remedy = LaterSamples.remedy

    def __init__(self, enrol: int = 10, seed: int = 0) -> None:
        self.enrol = enrol
        self.seed = seed

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        shuffled = origin.sample(frac=1, random_state=self.seed).groupby("user").cumcount()
        return without_copies(origin, shuffled.loc[origin.index] < self.enrol)


class HeldOutSessions(Protocol):
    """Enrols the first half of each user's sessions and tests on the others."""

    remedy = "It needs users with two sessions or more."

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        session = origin.groupby("user")["session"].transform(lambda sessions: sessions.factorize()[0]).astype(int)
        return without_copies(origin, session <= session.groupby(origin["user"]).transform("max") // 2)
