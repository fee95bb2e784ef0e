"""The EER under one threshold for all owners, with an interval."""

import numpy as np
import pandas as pd

from authbook.metrics.intervals import RESAMPLES, Estimate
from authbook.metrics.verification import eer

_THRESHOLDS = 400


def pooled_eer(attempts: pd.DataFrame) -> Estimate:
    """`attempts` has the columns owner, genuine and score. The interval resamples owners, on a grid of thresholds."""
    genuine, scores = attempts["genuine"].to_numpy(), attempts["score"].to_numpy(float)
    owners, names = pd.factorize(attempts["owner"])
    # The rates cross among the genuine scores, and mostly among the lowest of them.
    edges = np.quantile(scores[genuine], np.linspace(0, 1, _THRESHOLDS) ** 2, method="lower")
    counts = np.zeros((2, len(names), _THRESHOLDS + 1))
    np.add.at(counts, (genuine.astype(int), owners, np.searchsorted(edges, scores, side="right")), 1)
    drawn = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), RESAMPLES)
    below = drawn @ counts.cumsum(axis=2)
    passed, frr = below / np.maximum(below[..., -1:], 1)
    value, each = eer(genuine, scores), [np.interp(0, b - (1 - a), b) for a, b in zip(passed, frr, strict=True)]
    low, high = np.quantile(each, [0.025, 0.975])
    return Estimate(value, min(value, float(low)), max(value, float(high)))
