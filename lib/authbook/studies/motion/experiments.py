"""The motion paper's experiment, on our reading."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from sklearn.base import BaseEstimator

from authbook.data.motionsense import Part
from authbook.errors import InputError
from authbook.evaluation.identification import Divided, divide, identify_each
from authbook.evaluation.split import Split
from authbook.fits.seeds import derive_seed
from authbook.metrics.results import Identified
from authbook.models import classical
from authbook.models.neural.networks import ARCHITECTURES, Network
from authbook.protocols.base import Protocol
from authbook.protocols.random import RandomRows
from authbook.protocols.temporal import ContiguousBlocks, HeldOutTrials

# Training accuracy is measured on this many training samples at most: KNN would need minutes for all.
SEEN_SAMPLES = 50_000
_SLOWEST_FIRST = ["catboost", "hybrid", "rf", "cnn", "lightgbm"]


@dataclass(frozen=True, kw_only=True)
class Setup:
    """How samples are cut and split, and the models' sizes. The defaults are our reading of the paper."""

    timestamp: str = "none"
    split: str = "random"
    test_share: float = 0.2
    row_share: float = 1.0  # of the rows that the classical models get, drawn at random
    tested_rows: int | None = None  # None: the classical models are scored on all test rows
    window: int = 50
    step: int | None = None  # None: no overlap
    neighbours: int = 5
    scaling: str = "none"
    trees: int = 100  # of the forest and of LightGBM
    rounds: int = 1000  # of CatBoost
    epochs: int = 180
    batch_size: int = 120
    seed: int = 0

    def __post_init__(self) -> None:
        if self.step == self.window:  # one spelling, so that pages share the result
            object.__setattr__(self, "step", None)

    def without_models(self) -> Setup:
        """Cases that agree in this share their samples and split, which take over 100 MB for the merged table."""
        return replace(self, neighbours=0, scaling="", trees=0, rounds=0, epochs=0, batch_size=0)

    def protocol(self) -> Protocol:
        return {
            "random": RandomRows(self.test_share, derive_seed(self.seed, "split")),
            "blocks": ContiguousBlocks(self.test_share),
            "trial": HeldOutTrials(),
        }[self.split]

    def model(self, name: str) -> BaseEstimator:
        seed = derive_seed(self.seed, name)
        if name in ARCHITECTURES:
            return Network(name, epochs=self.epochs, batch_size=self.batch_size, seed=seed)
        return classical.build(name.removesuffix("_windows"), **vars(self) | {"seed": seed})


@dataclass(frozen=True)
class Case:
    model: str
    part: Part
    setup: Setup


def identify[Key](cases: Mapping[Key, Case]) -> dict[Key, Identified]:
    """Fit and test each case, side by side."""
    planned, divisions = {}, {}
    for key, case in sorted(cases.items(), key=lambda item: [*_SLOWEST_FIRST, item[1].model].index(item[1].model)):
        shared = repr(case.part), case.setup.without_models(), case.model in classical.NAMES
        if shared not in divisions:
            divisions[shared] = divided(case.part, case.setup, by_row=shared[2])
        if case.model == "knn" and case.setup.neighbours > (rows := len(divisions[shared].train)):
            raise InputError(f"neighbours={case.setup.neighbours} is more than the {rows} training rows.")
        planned[key] = case.setup.model(case.model), divisions[shared]
    done = identify_each(planned)
    return {key: done[key] for key in cases}


def divided(part: Part, setup: Setup, by_row: bool = False) -> Divided:
    length, step = (1, 1) if by_row else (setup.window, setup.step or setup.window)
    windows, origin = part.load().with_timestamp(setup.timestamp).windows(length, step)
    rng = np.random.default_rng(derive_seed(setup.seed, "samples"))
    if by_row and setup.row_share < 1:
        kept = np.sort(rng.choice(len(origin), round(setup.row_share * len(origin)), replace=False))
        windows, origin = windows[kept], origin.take(kept).reset_index(drop=True)
    whole = divide(Split(samples=windows, origin=origin, within=setup.protocol()))
    test, seen = whole.test, rng.permutation(whole.train)[:SEEN_SAMPLES]
    if by_row and setup.tested_rows:
        test, seen = np.sort(rng.permutation(test)[: setup.tested_rows]), seen[: setup.tested_rows // 10]
    return whole._replace(test=test, seen=np.sort(seen))
