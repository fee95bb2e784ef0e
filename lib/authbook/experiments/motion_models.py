"""Identification and verification of motion models, on the same windows and the same people."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from authbook.data.recordings import Recordings
from authbook.data.windows import Windows, flatten
from authbook.experiments.identification import Identified, divide, identify_with
from authbook.experiments.verification import Verification, Verified, verify_each
from authbook.models.enrolled import EnrolledUsers
from authbook.models.inertial import turn, vectors_among
from authbook.models.networks import Network
from authbook.protocols.base import Protocol
from authbook.protocols.development import LaterRecordings
from authbook.protocols.impostors import cohorts
from authbook.protocols.temporal import HeldOutTrials
from authbook.seeds import derive_seed
from authbook.vocabulary import LONG_TRIALS

WINDOW, STEP = 128, 10  # as MotionSense's authors cut theirs
# Trials of one activity may share a pocket, so development turns its test recordings by about this angle.
DEVELOPMENT_TURN_DEGREES = 20


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Windows, and a split of them."""

    windows: Windows
    origin: pd.DataFrame
    within: Protocol
    seed: int
    train_every: int = 1
    owners: Sequence | None = None

    def identify(self, models: Mapping[str, BaseEstimator]) -> dict[str, Identified]:
        divided = divide(self.windows, self.origin, self.within, self.train_every)
        return identify_with({name: (model, divided) for name, model in models.items()})

    def verify(self, models: Mapping[str, BaseEstimator]) -> dict[str, Verified]:
        def case(model: BaseEstimator) -> Verification:
            takes_windows = isinstance(model, Network | EnrolledUsers)
            flat = model if takes_windows else make_pipeline(FunctionTransformer(flatten), model)
            shared = self.windows, self.origin, self.within, self.seed, self.owners
            return Verification(flat, *shared, joint=True, train_every=self.train_every)

        return verify_each({name: case(model) for name, model in models.items()})


def held_out(recordings: Recordings, train_every: int, seed: int) -> Evaluation:
    """The test: long trials to short ones."""
    return Evaluation(*recordings.windows(WINDOW, STEP), HeldOutTrials(), seed, train_every)


def development(recordings: Recordings, train_every: int, seed: int) -> Evaluation:
    """Within the long trials alone. One cohort's owners are enough to compare candidates."""
    long = recordings.select(trial=LONG_TRIALS)
    windows, origin = long.windows(WINDOW, STEP)
    _, test = LaterRecordings().sides(origin)
    rng, vectors = np.random.default_rng(derive_seed(seed, "turn")), vectors_among(long.channels)
    each = np.split(long.values, long.index["rows"].cumsum()[:-1])
    turned = [turn(values[None], vectors, DEVELOPMENT_TURN_DEGREES, rng)[0] for values in each]
    windows = replace(windows, signal=np.vstack([long.values, *turned]), starts=windows.starts + test * len(long))
    owners = cohorts(sorted(set(origin["user"])), derive_seed(seed, "cohorts"))[0].owners
    return Evaluation(windows, origin, LaterRecordings(), seed, train_every, owners)
