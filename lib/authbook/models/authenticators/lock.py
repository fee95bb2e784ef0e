"""Turns a stream of window scores into decisions to lock."""

import math
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Lock:
    """Trust is a running mean of past scores, and the phone locks when it falls below `bar`."""

    bar: float
    fresh: float  # the trust just after the owner has unlocked by other means
    half_life: float  # in windows

    def follow(self, scores: np.ndarray, trust: float | None = None) -> np.ndarray:
        """The trust after each window. A NaN score is no evidence, and a lock-out starts trust afresh."""
        keep, trust = 0.5 ** (1 / self.half_life), self.fresh if trust is None else trust
        trusts = []
        for score in scores.tolist():
            if trust < self.bar:
                trust = self.fresh
            if not math.isnan(score):
                trust = keep * trust + (1 - keep) * score
            trusts.append(trust)
        return np.array(trusts)
