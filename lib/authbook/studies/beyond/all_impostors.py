"""Killourhy and Maxion's own protocol, for a model that needs background users."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from authbook.data.cmu import IMPOSTOR_ATTEMPTS
from authbook.data.dataset import Source
from authbook.data.keystrokes import origin_of
from authbook.evaluation.score import score_attempts
from authbook.fits import pool
from authbook.fits.seeds import derive_seed
from authbook.metrics.results import Errors
from authbook.protocols.enrolment import HeldOutSessions


def against_everyone(model: BaseEstimator, source: Source, people: int | None, seed: int) -> Errors:
    """Every user is an owner, and every other attacks them, through a fit that has never seen that impostor.

    Users get random numbers, and each binary digit parts them into two groups that are enrolled apart. The lowest
    digit in which an owner and an impostor differ picks the fit. The owner's own attempts go by the lowest of all.
    """
    timings = source.load()
    timings = timings.loc[timings.index.unique("user")[:people]]
    origin, X = origin_of(timings), timings.to_numpy()
    train, test = HeldOutSessions().sides(origin)
    names = np.random.default_rng(derive_seed(seed, "digits")).permutation(origin["user"].unique())
    number, first = pd.Index(names).get_indexer(origin["user"]), (origin["order"] < IMPOSTOR_ATTEMPTS).to_numpy()
    fits, plans = [], []
    for digit in 2 ** np.arange((len(names) - 1).bit_length()):
        for inside in (number & digit == 0, number & digit > 0):
            if len(set(number[inside])) == 1:  # the last user alone has this digit, and needs it only against user 0
                inside |= number == 1
            rows = np.flatnonzero(np.where(inside, test & (digit == 1), first))
            fits.append(pool.Fit(score_attempts, (model, X[train & inside], number[train & inside], X[rows])))
            plans.append((digit, np.unique(number[inside]), rows))
    scored = []
    for (digit, owners, rows), result in zip(plans, pool.run(fits), strict=True):
        for owner, scores in zip(owners, result.value.scores.T, strict=True):
            differing = number[rows] ^ owner
            kept = (differing == 0) | (differing & -differing == digit)
            scored.append(pd.DataFrame({"owner": names[owner], "genuine": differing == 0, "score": scores})[kept])
    return Errors.of(pd.concat(scored), threshold=None)
