"""A reader's own model, named as package.module:factory."""

import sys
from importlib import import_module
from pathlib import Path

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from authbook.errors import InputError


def load_model(name: str, seed: int) -> BaseEstimator:
    """Call the factory. Its module may be installed, or in the current folder."""
    module, _, factory = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        model = clone(getattr(import_module(module), factory)())
    except (ImportError, AttributeError, TypeError) as error:
        raise InputError(f"model={name} does not give a scikit-learn estimator: {error}") from error
    if not hasattr(model, "predict_proba") and not hasattr(model, "decision_function"):
        raise InputError(f"model={name} needs predict_proba or decision_function, to give each attempt a score.")
    unseeded = [key for key, value in model.get_params().items() if key.endswith("random_state") and value is None]
    return model.set_params(**dict.fromkeys(unseeded, seed))


class WithProbabilities(ClassifierMixin, BaseEstimator):
    """Lets a classifier that has only a decision function name users."""

    def __init__(self, estimator: BaseEstimator) -> None:
        self.estimator = estimator

    def fit(self, X: np.ndarray, y: np.ndarray) -> "WithProbabilities":
        self.estimator_ = clone(self.estimator).fit(X, y)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        if hasattr(self.estimator_, "predict_proba"):
            return self.estimator_.predict_proba(X)
        return softmax(self.estimator_.decision_function(X), axis=1)
