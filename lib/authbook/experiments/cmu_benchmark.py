"""Killourhy and Maxion's evaluation, which checks our protocols and metrics against a published table."""

from collections.abc import Sequence

import pandas as pd

from authbook.data.keystrokes import origin_of
from authbook.models.detectors import Detector
from authbook.protocols.enrolment import HeldOutSessions

IMPOSTOR_ATTEMPTS = 5


def benchmark(timings: pd.DataFrame, detectors: Sequence[str]) -> dict[str, pd.DataFrame]:
    """Each detector's attempts. No detector uses background data, so all other users can be impostors."""
    origin, X = origin_of(timings), timings.to_numpy()
    train, test = HeldOutSessions().sides(origin)
    attempts: dict[str, list] = {name: [] for name in detectors}
    for owner in origin["user"].unique():
        own = (origin["user"] == owner).to_numpy()
        tested = (own & test) | (~own & (origin["order"] < IMPOSTOR_ATTEMPTS))
        for name in detectors:
            scores = Detector(name).fit(X[train], own[train]).decision_function(X[tested])
            attempts[name].append(pd.DataFrame({"owner": owner, "genuine": own[tested], "score": scores}))
    return {name: pd.concat(parts, ignore_index=True) for name, parts in attempts.items()}
