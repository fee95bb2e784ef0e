"""One fit of a verifier."""

import pickle
import time
import timeit
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import Pipeline

from authbook.fits import checkpoint
from authbook.models.authenticators.enrolled import EnrolledUsers


class Scored(NamedTuple):
    scores: np.ndarray  # a row for each attempt; with more than two classes, a column for each
    facts: dict[str, float]


def score_attempts(model: BaseEstimator, X: Any, y: np.ndarray, attempts: Any) -> Scored:
    """Fit, then score so that the model's own decision is to accept above zero."""
    model = clone(model).fit(X, y)
    facts = {"training_seconds": checkpoint.seconds_spent()}

    def score(rows: Any) -> np.ndarray:
        if isinstance(last := model[-1] if isinstance(model, Pipeline) else model, EnrolledUsers):
            return last.score_users(rows if last is model else model[:-1].transform(rows))
        if hasattr(model, "decision_function"):
            return model.decision_function(rows)
        probabilities = model.predict_proba(rows)
        return (probabilities[:, 1] if probabilities.shape[1] == 2 else probabilities) - 0.5

    scores = score(attempts)
    facts["decision_seconds"] = min(timeit.repeat(lambda: score(attempts[:1]), timer=time.process_time, number=1))
    facts["bytes"] = _size(model)
    if isinstance(model, Pipeline) and hasattr(model[0], "n_masks_"):
        facts |= {"masks": model[0].n_masks_, "features": model[0].support_.sum()}
    return Scored(scores, facts)


def _size(model: BaseEstimator) -> float:
    if hasattr(getattr(model, "model_", None), "get_weights"):
        return sum(weights.nbytes for weights in model.model_.get_weights())
    try:
        return len(pickle.dumps(model))
    except pickle.PicklingError, AttributeError, TypeError:  # a reader's own model need not pickle
        return float("nan")
