"""A reader's own model, named as package.module:factory."""

import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.metaestimators import available_if

from authbook.errors import InputError


def load_model(name: str, seed: int) -> BaseEstimator:
    """Call the factory. Its module may be installed, or in the current folder."""
    module, _, factory = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    with _blaming(name, "does not give a scikit-learn estimator"):
        model = clone(getattr(import_module(module), factory)())
    if not hasattr(model, "predict_proba") and not hasattr(model, "decision_function"):
        raise InputError(f"model={name} needs predict_proba or decision_function, to give each attempt a score.")
    unseeded = [key for key, value in model.get_params().items() if key.endswith("random_state") and value is None]
    return Named(model.set_params(**dict.fromkeys(unseeded, seed)), name)


@contextmanager
def _blaming(name: str, what: str) -> Iterator[None]:
    """Turns any failure into one message, with the last line of the reader's own code that ran."""
    try:
        yield
    except Exception as error:
        package = name.partition(":")[0].partition(".")[0]
        frames = traceback.extract_tb(error.__traceback__)
        own = [one for one in frames if package in Path(one.filename).with_suffix("").parts[-1 - name.count(".") :]]
        where = f"\n  {Path(own[-1].filename).name}, line {own[-1].lineno}: {own[-1].line}" if own else ""
        cause = str(error).strip().partition("\n\n")[0][:600]
        raise InputError(f"model={name} {what}.{where}\n  {type(error).__name__}: {cause}") from None


class Named(ClassifierMixin, BaseEstimator):
    """Says whose model it is, and why, when it fails or gives scores that cannot be used."""

    def __init__(self, estimator: BaseEstimator, name: str) -> None:
        self.estimator = estimator
        self.name = name

    def fit(self, X: np.ndarray, y: np.ndarray) -> Named:
        with _blaming(self.name, "failed while it was fitted"):
            self.estimator_ = clone(self.estimator)
            self.estimator_.fit(X, y)
        self.classes_ = np.unique(y)
        return self

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self._scores("predict_proba", X, (len(X), len(self.classes_)))

    @available_if(lambda self: hasattr(self.estimator, "decision_function"))
    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self._scores("decision_function", X, (len(X), len(self.classes_))[: 1 + (len(self.classes_) > 2)])

    def _scores(self, method: str, X: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
        with _blaming(self.name, f"failed in {method}"):
            scores = np.asarray(getattr(self.estimator_, method)(X), dtype=float)
        if scores.shape == shape and np.isfinite(scores).all():
            return scores
        code = getattr(inspect.unwrap(getattr(self.estimator_, method)), "__code__", None)
        where = f" ({Path(code.co_filename).name}, line {code.co_firstlineno})" if code else ""
        fault = f"NaN or infinity for {(~np.isfinite(scores)).sum():,} of {scores.size:,} scores"
        fault = fault if scores.shape == shape else f"scores of shape {scores.shape}, in place of {shape}"
        raise InputError(f"model={self.name}: its {method}{where} returned {fault}.")


class WithProbabilities(ClassifierMixin, BaseEstimator):
    """Lets a classifier that has only a decision function name users."""

    def __init__(self, estimator: BaseEstimator) -> None:
        self.estimator = estimator

    def fit(self, X: np.ndarray, y: np.ndarray) -> WithProbabilities:
        self.estimator_ = clone(self.estimator).fit(X, y)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        if hasattr(self.estimator_, "predict_proba"):
            return self.estimator_.predict_proba(X)
        return softmax(self.estimator_.decision_function(X), axis=1)
