"""ONE3A's feature selection, as a scikit-learn transformer."""

import logging
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import xxhash
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MetaEstimatorMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.model_selection import check_cv
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from authbook.errors import InputError
from authbook.models.one3a.optimisers import BINARISATIONS, optimiser_class
from authbook.models.one3a.subset_scoring import subset_predictor

# Worse than any mask with a feature in it, whose fitness is at most 1.
EMPTY_MASK_FITNESS = 2.0
# The transfer functions are as good as 0 or 1 at this distance from zero.
_TRANSFER_BOUND = 6.0

type Search = Callable[[Callable[[np.ndarray], float], int], tuple[np.ndarray, list[float]]]


class SwarmSelector(SelectorMixin, MetaEstimatorMixin, BaseEstimator):
    """Keeps the features that minimise `weight` × error + (1 − `weight`) × share of features kept.

    Parameters
    ----------
    estimator : the classifier whose error is measured. Give it a fixed `random_state`, if it has one.
    optimiser : any in mealpy, by name: "WOA", "HHO", "GWO", "HI_WOA" and so on.
    binarisation : how a position becomes a mask. "threshold" cuts [0, 1] at 0.5. "sigmoid" and
        "v_shaped" keep a feature with probability sigmoid(x) or |tanh(x)|, for x in [−6, 6].
    cv : folds, a splitter or a list of (train, test) indices. The error is the mean over them.

    Attributes
    ----------
    support_, fitness_, error_ : the best mask, and the scores that this very mask got.
    history_ : the best fitness after each generation.
    n_calls_, n_masks_ : fitness calls, and the distinct masks among them. Each mask is scored once.
    seconds_ : wall time of the search.
    """

    def __init__(
        self,
        estimator: BaseEstimator,
        optimiser: str = "WOA",
        population: int = 10,
        generations: int = 100,
        weight: float = 0.99,
        binarisation: str = "threshold",
        cv: Any = 3,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.estimator = estimator
        self.optimiser = optimiser
        self.population = population
        self.generations = generations
        self.weight = weight
        self.binarisation = binarisation
        self.cv = cv
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, groups: Any = None) -> SwarmSelector:
        table, labels = validate_data(self, X, y, ensure_min_samples=2)
        check_classification_targets(labels)
        if self.binarisation not in BINARISATIONS:
            raise InputError(f"binarisation must be one of {BINARISATIONS}, not {self.binarisation!r}.")
        if not 0 <= self.weight <= 1:
            raise InputError(f"weight must be from 0 to 1, not {self.weight}.")
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31 - 1)
        search = self._searcher()

        started = time.perf_counter()
        folds = [
            (subset_predictor(self.estimator, table[train], labels[train], table[test]), labels[test])
            for train, test in check_cv(self.cv, labels, classifier=True).split(table, labels, groups)
        ]
        scored: dict[bytes, tuple[float, float]] = {}
        self.n_calls_ = 0

        def fitness(mask: np.ndarray) -> float:
            self.n_calls_ += 1
            if not mask.any():
                return EMPTY_MASK_FITNESS
            if (key := mask.tobytes()) not in scored:
                error = 1 - float(np.mean([np.mean(predict(mask) == truth) for predict, truth in folds]))
                scored[key] = self.weight * error + (1 - self.weight) * float(mask.mean()), error
            return scored[key][0]

        found, history = search(fitness, int(seed))
        if not scored:
            raise InputError("The search tried only empty masks. Raise population or generations.")
        # Some optimisers lose or move their best agent, so its mask only breaks ties.
        best = min(scored, key=lambda key: (scored[key][0], key != found.tobytes()))
        self.support_ = np.frombuffer(best, dtype=bool).copy()
        self.fitness_, self.error_ = scored[best]
        self.history_ = np.minimum.accumulate([*history[:-1], self.fitness_]).clip(min=self.fitness_)
        self.n_masks_ = len(scored)
        self.seconds_ = time.perf_counter() - started
        return self

    def _searcher(self) -> Search:
        """A function from a fitness and a seed to the best mask and each generation's best fitness."""
        from mealpy import FloatVar

        kind = optimiser_class(self.optimiser)
        try:
            optimiser = kind(epoch=self.generations, pop_size=self.population)
        except (ValueError, TypeError) as error:
            raise InputError(
                f"mealpy's {self.optimiser} refuses population={self.population} "
                f"with generations={self.generations}: {error}"
            ) from error
        low, high = (0.0, 1.0) if self.binarisation == "threshold" else (-_TRANSFER_BOUND, _TRANSFER_BOUND)

        def search(fitness: Callable[[np.ndarray], float], seed: int) -> tuple[np.ndarray, list[float]]:
            problem = {
                "bounds": FloatVar(lb=[low] * self.n_features_in_, ub=[high] * self.n_features_in_),
                "obj_func": lambda position: fitness(self._mask(position, seed)),
                "minmax": "min",
                "log_to": "console",  # any other makes it draw a progress bar
            }
            # A few of mealpy's optimisers draw from scipy, and so from numpy's global generator.
            callers_state = np.random.get_state()
            np.random.seed(seed)
            log = logging.getLogger(f"{kind.__module__}.{kind.__name__}")
            was_disabled, log.disabled = log.disabled, True
            try:
                best = optimiser.solve(problem, seed=seed)
            finally:
                np.random.set_state(callers_state)
                log.disabled = was_disabled
            return self._mask(best.solution, seed), optimiser.history.list_global_best_fit

        return search

    def _mask(self, position: np.ndarray, seed: int) -> np.ndarray:
        if self.binarisation == "threshold":
            return position > 0.5
        chance = 1 / (1 + np.exp(-position)) if self.binarisation == "sigmoid" else np.abs(np.tanh(position))
        # The position seeds its own draw, so that it always stands for the mask that was scored.
        rng = np.random.default_rng([seed, xxhash.xxh64_intdigest(position.tobytes())])
        return rng.random(len(position)) < chance

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
