"""Sets a threshold for a false-accept rate, from the people at hand."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

# By the rule of three, a rate can be told from zero once three errors are expected. One stranger's attempts on one
# owner succeed or fail together, so what counts is pairs of people.
_ERRORS_NEEDED = 3


@dataclass(frozen=True)
class Calibration:
    """The rate asked for, the threshold that gives it among the people at hand, and whether they are enough."""

    far: float
    threshold: float
    people: int
    other_phone: bool = False  # the background comes from another phone than the users'

    @property
    def people_needed(self) -> int:
        """Users and background people together, for this rate."""
        return math.ceil(0.5 + math.sqrt(0.25 + 2 * _ERRORS_NEEDED / self.far))

    @property
    def supported(self) -> bool:
        """Can these people support the rate?"""
        return self.people >= self.people_needed and not self.other_phone

    def __str__(self) -> str:
        asked = f"a false-accept rate of {100 * self.far:g}%"
        if self.supported:
            return f"The threshold is set for {asked}, among {self.people} people."
        if self.other_phone:
            return (
                f"The built-in people used another phone, so they cannot support {asked}. The threshold is a cautious "
                f"guess. Give {self.people_needed - 1} background people who used a phone like this one."
            )
        return (
            f"There are too few people to support {asked}: {self.people}, where it takes {self.people_needed}. "
            "The true rate may be far from it. Give more background people."
        )


def strangers_scores(
    score: Callable[[Sequence[int], Sequence[int]], np.ndarray], people: int, real: int, folds: int
) -> np.ndarray:
    """Each person's scores as an impostor, from a model that has never seen them.

    `score(known, strangers)` has a column for each of `known`. People from `real` on are made up, and are no owners.
    """
    found = []
    for fold in range(folds := min(folds, people)):
        known = [person for person in range(people) if person % folds != fold]
        if owners := sum(person < real for person in known):
            found.append(score(known, range(fold, people, folds))[:, :owners].ravel())
    return np.concatenate(found)
