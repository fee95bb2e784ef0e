"""Extra trees on log timings."""

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer


def log_timings(milliseconds: np.ndarray) -> np.ndarray:
    """A logarithm that also takes the negative times of overlapping keys."""
    return np.arcsinh(milliseconds / 50)


def extra_trees(trees: int, seed: int) -> Pipeline:
    return make_pipeline(FunctionTransformer(log_timings), ExtraTreesClassifier(trees, random_state=seed))
