"""Samples, and how they are divided."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from authbook.data.keystrokes import origin_of
from authbook.data.recordings import Recordings
from authbook.data.windows import Windows
from authbook.fits.seeds import derive_seed
from authbook.protocols.base import Protocol
from authbook.protocols.impostors import Cohort, cohorts


@dataclass(frozen=True, eq=False, kw_only=True)
class Split:
    samples: pd.DataFrame | Windows
    origin: pd.DataFrame  # where each sample came from
    within: Protocol  # divides each user's samples
    seed: int = 0  # decides who is background and who is an impostor
    first_attempts: int = 0  # if set, impostors attack with this many of their first samples
    train_every: int = 1  # thins overlapping training windows

    @classmethod
    def of_typing(cls, timings: pd.DataFrame, within: Protocol, **options: int) -> Split:
        return cls(samples=timings, origin=origin_of(timings), within=within, **options)

    @classmethod
    def of_motion(cls, recordings: Recordings, within: Protocol, *, window: int, step: int, **options: int) -> Split:
        windows, origin = recordings.windows(window, step)
        return cls(samples=windows, origin=origin, within=within, **options)

    @property
    def enrolled(self) -> pd.DataFrame:
        """The samples that users enrol with, which are all that a generator may see."""
        return self.samples[self.within.sides(self.origin)[0]]

    def take(self, rows: np.ndarray) -> Any:
        return self.samples[rows] if isinstance(self.samples, Windows) else self.samples.to_numpy()[rows]

    def cohorts(self) -> list[Cohort]:
        return cohorts(sorted(set(self.origin["user"].to_numpy())), derive_seed(self.seed, "cohorts"))
