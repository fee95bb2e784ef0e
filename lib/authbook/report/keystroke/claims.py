"""Our values for ONE3A's claims. A claim whose users or pairings did not run is left out."""

import pandas as pd

from authbook.metrics.intervals import grouped_mean
from authbook.report.verdicts import Measured, claims

_NUMBERING = "assumes the authors' numbering of users"


def per_user(runs: pd.DataFrame) -> list[Measured]:
    """Claims such as keystroke.user1.woa_rf.accuracy: a mean over runs."""
    return [
        Measured(id, grouped_mean(rows[quantity]), _NUMBERING)
        for (user, pairing), rows in runs.groupby(["user", "pairing"], sort=False)
        for quantity in ("accuracy", "features")
        if (id := f"keystroke.user{user}.{_slug(pairing)}.{quantity}") in claims()
    ]


def _slug(pairing: str) -> str:
    return pairing.lower().replace("-", "_")
