"""Splits by session, for people who came back an uneven number of times."""

import numpy as np
import pandas as pd

from authbook.protocols.base import Protocol, without_copies


class LaterSessions(Protocol):
    """Enrols each user's first samples, and tests on the sessions after the last of them."""

    remedy = "Enrol fewer samples."

    def __init__(self, enrol: int = 20) -> None:
        self.enrol = enrol

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        train, others = without_copies(origin, origin["order"] < self.enrol)
        last = origin["session"].where(train).groupby(origin["user"]).transform("max")
        return train, others & (origin["session"] > last).to_numpy()
