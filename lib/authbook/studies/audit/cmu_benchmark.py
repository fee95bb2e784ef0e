"""Killourhy and Maxion's evaluation, which checks our protocols and metrics against a published table."""

import pandas as pd

from authbook.data.cmu import IMPOSTOR_ATTEMPTS
from authbook.data.dataset import Source
from authbook.data.keystrokes import origin_of
from authbook.metrics.results import Errors
from authbook.models.baselines.detectors import Detector
from authbook.protocols.enrolment import HeldOutSessions


def benchmark(source: Source, detector: str) -> Errors:
    """No detector uses background data, so all other users can be impostors."""
    timings, attempts = source.load(), []
    origin, X = origin_of(timings), timings.to_numpy()
    train, test = HeldOutSessions().sides(origin)
    for owner in origin["user"].unique():
        own = (origin["user"] == owner).to_numpy()
        tested = (own & test) | (~own & (origin["order"] < IMPOSTOR_ATTEMPTS))
        scores = Detector(detector).fit(X[train], own[train]).decision_function(X[tested])
        attempts.append(pd.DataFrame({"owner": owner, "genuine": own[tested], "score": scores}))
    return Errors.of(pd.concat(attempts), threshold=None)
