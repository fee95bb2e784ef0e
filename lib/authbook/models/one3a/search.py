"""One run of ONE3A's feature selection, scored on the rows that steered it."""

import numpy as np
from sklearn.base import TransformerMixin, clone
from sklearn.metrics import precision_recall_fscore_support

from authbook.models.one3a.selection import SwarmSelector


def search(
    selector: SwarmSelector, scaler: TransformerMixin, X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray
) -> dict:
    X = clone(scaler).fit(X[train]).transform(X)
    selector = clone(selector).set_params(cv=[(train, test)]).fit(X, y)
    kept = selector.transform(X)
    predicted = clone(selector.estimator).fit(kept[train], y[train]).predict(kept[test])
    precision, recall, f1, _ = precision_recall_fscore_support(y[test], predicted, average="binary", zero_division=0)
    return {
        "accuracy": 100 * np.mean(predicted == y[test]),
        "precision": 100 * precision,
        "recall": 100 * recall,
        "f1": 100 * f1,
        "features": int(selector.support_.sum()),
        "reduction": 100 * (1 - selector.support_.mean()),
        "fitness": selector.fitness_,
        "seconds": selector.seconds_,
        "calls": selector.n_calls_,
        "masks": selector.n_masks_,
        "support": selector.support_,
        "history": selector.history_,
    }
