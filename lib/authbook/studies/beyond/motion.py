"""Identification and verification of motion models, on the same windows and the same people."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from sklearn.base import BaseEstimator

from authbook.data.axes import vectors_among
from authbook.data.motionsense import Part
from authbook.evaluation.identification import Key, divide, identify_each
from authbook.evaluation.split import Split
from authbook.evaluation.verification import Verification, verify_each
from authbook.fits.seeds import derive_seed
from authbook.metrics.results import Errors, Identified
from authbook.metrics.verification import per_user
from authbook.models.authenticators.inertial import turn
from authbook.protocols.development import LaterRecordings
from authbook.protocols.temporal import HeldOutTrials
from authbook.vocabulary import LONG_TRIALS

WINDOW, STEP = 128, 10  # as MotionSense's authors cut theirs
# Trials of one activity may share a pocket, so development turns its test recordings by about this angle.
DEVELOPMENT_TURN_DEGREES = 20


@dataclass(frozen=True, kw_only=True)
class Case:
    """The test goes from long trials to short ones. Development stays within the long trials."""

    model: BaseEstimator
    part: Part
    train_every: int
    seed: int
    development: bool = False
    threshold: float = 0.0

    def split(self) -> Split:
        options = {"window": WINDOW, "step": STEP, "seed": self.seed, "train_every": self.train_every}
        if not self.development:
            return Split.of_motion(self.part.load(), HeldOutTrials(), **options)
        long = self.part.load().select(trial=LONG_TRIALS)
        split = Split.of_motion(long, LaterRecordings(), **options)
        rng, vectors = np.random.default_rng(derive_seed(self.seed, "turn")), vectors_among(long.channels)
        each = np.split(long.values, long.index["rows"].cumsum()[:-1])
        turned = [turn(values[None], vectors, DEVELOPMENT_TURN_DEGREES, rng)[0] for values in each]
        starts = split.samples.starts + split.within.sides(split.origin)[1] * len(long)
        return replace(split, samples=replace(split.samples, signal=np.vstack([long.values, *turned]), starts=starts))

    def verification(self) -> Verification:
        split = self.split()
        # One cohort's owners are enough to compare candidates.
        return Verification(self.model, split, split.cohorts()[0].owners if self.development else None)


def identify(cases: Mapping[Key, Case]) -> dict[Key, Identified]:
    return identify_each({key: (case.model, divide(case.split())) for key, case in cases.items()})


def verify(cases: Mapping[Key, Case]) -> dict[Key, dict[str, Errors]]:
    """The errors on "all" activities, and in the test on each."""
    found = {}
    for key, verified in verify_each({key: case.verification() for key, case in cases.items()}).items():
        activities = [] if cases[key].development else verified.scored["activity"].unique()
        each = {name: Errors(users=per_user(verified.attempts(activity=[name]))) for name in activities}
        found[key] = {"all": verified.errors(threshold=cases[key].threshold), **each}
    return found
