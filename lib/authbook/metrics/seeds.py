"""One result from the same experiment under several seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from authbook.metrics.intervals import Estimate
from authbook.metrics.results import Errors, Identified


def across_seeds(each: Sequence[Estimate], most: float = 100) -> Estimate:
    """Their mean. Its interval joins a run's own with Student's over the seeds, in quadrature, between 0 and `most`."""
    if len(each) == 1:
        return each[0]
    values, lows, highs = np.array(each, dtype=float).T
    mean, between = values.mean(), stdtrit(len(each) - 1, 0.975) * values.std(ddof=1) / np.sqrt(len(each))
    below, above = np.hypot(np.nan_to_num([values - lows, highs - values]).mean(axis=1), between)
    return Estimate(float(mean), float(max(mean - below, 0)), float(min(mean + above, most)))


def mean_table(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables).groupby(level=0, sort=False).mean()


@dataclass(frozen=True, eq=False, kw_only=True)
class MeanIdentified(Identified):
    """Its rates are means over `runs`. Its counts, confusion matrix and learning curve are the first run's."""

    runs: Sequence[Identified]

    @classmethod
    def over(cls, runs: Sequence[Identified]) -> MeanIdentified:
        return cls(**vars(runs[0]), runs=runs)

    def accuracy(self, side: str = "test", activities: Sequence[str] | None = None) -> Estimate:
        return across_seeds([run.accuracy(side, activities) for run in self.runs])

    def loss(self) -> Estimate:
        return across_seeds([run.loss() for run in self.runs], most=np.inf)

    def per_user(self) -> pd.DataFrame:
        return mean_table([run.per_user() for run in self.runs]).round({"samples": 0}).astype({"samples": int})


@dataclass(frozen=True, eq=False, kw_only=True)
class MeanErrors(Errors):
    """Its rates and counts are means over `runs`. Its curve, histogram and costs are the first run's."""

    runs: Sequence[Errors]

    @classmethod
    def over(cls, runs: Sequence[Errors]) -> MeanErrors:
        users, pooled = mean_table([run.users for run in runs]), np.mean([run.pooled_eer for run in runs])
        return replace(cls(**vars(runs[0]), runs=runs), users=users, pooled_eer=float(pooled))

    def among(self, owners: Sequence) -> MeanErrors:
        return self.over([run.among(owners) for run in self.runs])

    @property
    def rates(self) -> dict[str, Estimate]:
        each = [run.rates for run in self.runs]
        return {name: across_seeds([rates[name] for rates in each]) for name in each[0]}

    def accuracy(self) -> Estimate:
        return across_seeds([run.accuracy() for run in self.runs])


def mean_of(runs: Sequence[Any]) -> Any:
    """The mean of what a study returned under each seed: a result, or a dictionary of them."""
    if isinstance(runs[0], Mapping):
        return {key: mean_of([run[key] for run in runs]) for key in runs[0]}
    return (MeanErrors if isinstance(runs[0], Errors) else MeanIdentified).over(runs)


def averaged[Key](found: Mapping[tuple[Key, int], Any]) -> dict[Key, Any]:
    """The same for many cases, keyed by (case, seed)."""
    runs: dict[Key, list] = {}
    for (key, _), result in found.items():
        runs.setdefault(key, []).append(result)
    return {key: mean_of(each) for key, each in runs.items()}
