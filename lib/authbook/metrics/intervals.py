"""Bootstrap intervals that resample whole groups, since rows of one group are not independent."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import gammaincinv

RESAMPLES = 2000


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float = float("nan")
    high: float = float("nan")

    def percent(self) -> Estimate:
        return Estimate(*(100 * part for part in self))


def grouped_mean(values: ArrayLike, groups: ArrayLike | None = None) -> Estimate:
    """The mean of `values`, resampling their groups (by default, each value is its own group)."""
    values = np.asarray(values, dtype=float)
    codes = np.arange(len(values)) if groups is None else pd.factorize(np.asarray(groups))[0]
    return ratio(np.bincount(codes, values), np.bincount(codes))


def ratio(totals: ArrayLike, counts: ArrayLike) -> Estimate:
    """The same, from each group's total and count."""
    sums, sizes = np.asarray(totals, dtype=float), np.asarray(counts)
    mean = float(sums.sum() / sizes.sum()) if len(sizes) else float("nan")
    if len(sizes) < 2:
        return Estimate(mean)
    drawn = np.random.default_rng(0).integers(len(sizes), size=(RESAMPLES, len(sizes)))
    low, high = np.quantile(sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), [0.025, 0.975])
    return Estimate(mean, float(low), float(high))


def poisson_rate(events: int, exposure: float) -> Estimate:
    """Events for each unit of exposure, with Garwood's exact interval."""
    low = gammaincinv(events, 0.025) if events else 0.0
    return Estimate(events / exposure, low / exposure, gammaincinv(events + 1, 0.975) / exposure)
