"""Keeps the impostors that a verifier is tested on out of its training."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from authbook.errors import InputError
from authbook.protocols.base import Protocol

# With more people than this on each side, the work would grow with the square of their number.
MOST_BACKGROUND_USERS = MOST_IMPOSTORS = 25


class Cohort(NamedTuple):
    """Each of `owners` has the rest of `enrolled` as background users, and meets `impostors` unseen."""

    owners: list
    enrolled: list
    impostors: list


def cohorts(users: Sequence, seed: int) -> list[Cohort]:
    """Makes each user an owner once. Owners share cohorts, so that one multi-class training serves many."""
    if len(users) < 3:
        raise InputError("Verification needs three users: an owner, a background user and an unseen impostor.")
    order = [users[position] for position in np.random.default_rng(seed).permutation(len(users))]
    size = min(len(users) // 2, MOST_BACKGROUND_USERS) + 1
    found = []
    for first in range(0, len(users), size):
        turned = order[first:] + order[:first]
        found.append(Cohort(order[first : first + size], turned[:size], turned[size : size + MOST_IMPOSTORS]))
    return found


class UnseenImpostors(Protocol):
    """Splits as `within` does, but trains only on `enrolled`. The test side has them and `impostors`.

    With `first_attempts`, that many of each impostor's earliest samples are tested too.
    """

    def __init__(self, within: Protocol, enrolled: Sequence, impostors: Sequence, first_attempts: int = 0) -> None:
        self.within = within
        self.enrolled = enrolled
        self.impostors = impostors
        self.first_attempts = first_attempts

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        enrolled, impostor = (origin["user"].isin(users).to_numpy() for users in (self.enrolled, self.impostors))
        if (enrolled & impostor).any():
            raise InputError("An impostor cannot be unseen and enrolled at once.")
        train, test = np.zeros((2, len(origin)), dtype=bool)
        train[enrolled | impostor], test[enrolled | impostor] = self.within.sides(origin[enrolled | impostor])
        if self.first_attempts:
            test |= impostor & (origin["order"] < self.first_attempts).to_numpy()
        return train & enrolled, test
