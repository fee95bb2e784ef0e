"""Statistics of a window's channels as logged, then a plain classifier."""

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from authbook.models.authenticators import inertial


def _statistics(flat: np.ndarray, channels: int) -> np.ndarray:
    return inertial.statistics(flat.reshape(len(flat), -1, channels))


def statistics_baseline(classifier: str, *, channels: int, seed: int, trees: int = 100) -> Pipeline:
    """The classifier is extra "trees" or "lda"."""
    last = {
        "trees": ExtraTreesClassifier(trees, random_state=seed),
        "lda": LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.1),
    }
    statistics = FunctionTransformer(_statistics, kw_args={"channels": channels})
    return make_pipeline(statistics, StandardScaler(), last[classifier])
