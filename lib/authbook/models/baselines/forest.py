"""scikit-learn's random forest, for tables on which its trees would fill the memory."""

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier

from authbook.fits import checkpoint


def forest_probabilities(forest: RandomForestClassifier, X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Equal to `forest.fit(X, y).predict_proba(new)`, but each tree votes and is then dropped.

    On a million rows, 100 trees would take 5 GB.
    """
    growing = clone(forest).set_params(warm_start=True)
    done, votes = checkpoint.resume() or (0, np.zeros((len(new), len(np.unique(y)))))
    for grown in range(done + 1, forest.n_estimators + 1):
        # A warm start takes the next tree's seed from the number of earlier trees, and nothing else.
        growing.estimators_ = [None] * (grown - 1)
        votes += growing.set_params(n_estimators=grown).fit(X, y).estimators_[-1].predict_proba(new)
        checkpoint.save(lambda: (grown, votes))  # noqa: B023
    return votes / forest.n_estimators
