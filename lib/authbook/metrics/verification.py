"""Error rates of a verifier. A higher score means genuine, and a score above the threshold is accepted.

The rates here are fractions. `attempts` is a table with the columns owner, genuine and score.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import roc_curve


def error_curve(genuine: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """FAR, FRR and the lowest accepted score, from accepting nobody to accepting everybody."""
    far, accepted, lowest = roc_curve(genuine, scores, drop_intermediate=False)
    return far, 1 - accepted, lowest


def eer(genuine: ArrayLike, scores: ArrayLike) -> float:
    """Where FAR equals FRR, on the straight line between the two nearest thresholds."""
    far, frr, _ = error_curve(genuine, scores)
    return float(np.interp(0, far - frr, far))


def eer_threshold(genuine: ArrayLike, scores: ArrayLike) -> float:
    """The threshold nearest the EER. Take it from development data, never from the test's."""
    far, frr, lowest = error_curve(genuine, scores)
    nearest = 1 + np.abs(far - frr)[1:].argmin()
    return float(lowest[nearest : nearest + 2].mean())


def frr_at(genuine: ArrayLike, scores: ArrayLike, far: float = 0.01) -> float:
    """The lowest FRR of any threshold whose FAR is at most `far`."""
    fars, frrs, _ = error_curve(genuine, scores)
    return float(frrs[fars <= far].min())


def gini(values: ArrayLike) -> float:
    """0 if all users have the same error rate, and near 1 if one user has all the errors."""
    ordered = np.sort(np.asarray(values, dtype=float))
    if not ordered.any():
        return 0.0
    return float((2 * np.arange(1, len(ordered) + 1) - len(ordered) - 1) @ ordered / (len(ordered) * ordered.sum()))


def per_user(attempts: pd.DataFrame, threshold: float = 0.0) -> pd.DataFrame:
    """Each owner's rates and counts. An owner who lacks either kind of attempt has no rates, and is left out."""
    rows = {}
    for owner, own in attempts.groupby("owner"):
        genuine, scores = own["genuine"].to_numpy(), own["score"].to_numpy()
        if genuine.any() and not genuine.all():
            rejected, accepted = scores[genuine] <= threshold, scores[~genuine] > threshold
            rates = eer(genuine, scores), rejected.mean(), accepted.mean(), frr_at(genuine, scores)
            rows[owner] = *rates, rejected.sum(), len(rejected), accepted.sum(), len(accepted)
    columns = ["eer", "frr", "far", "frr_at_1_far", "rejected", "genuine", "accepted", "impostor"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("user")
