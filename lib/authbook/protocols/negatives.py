"""Draws other people's rows to set against a user's."""

import numpy as np
import pandas as pd


def balanced(real: np.ndarray, generated: pd.DataFrame, others: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The user's real then generated rows (label 1), then as many of other people's (label 0).

    If other people have too few rows, all are used once and the classes are unequal: repeating
    a row would put it on both sides of the split.
    """
    positives = np.vstack([real, generated])
    negatives = np.random.default_rng(seed).permutation(others)[: len(positives)]
    return np.vstack([positives, negatives]), np.repeat([1, 0], [len(positives), len(negatives)])
