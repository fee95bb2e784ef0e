"""Simple stand-ins for ONE3A's two costly steps, to show what those steps add."""

from collections.abc import Callable

import numpy as np

from authbook.models.one3a.selection import Search, SwarmSelector

_JITTER = 0.5  # of the user's own standard deviation


def jittered_rows(real: np.ndarray, rows: int, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    copies = real[rng.integers(len(real), size=rows)]
    return copies + rng.normal(0, _JITTER * real.std(axis=0), copies.shape)


def smote_rows(real: np.ndarray, rows: int, seed: int) -> np.ndarray:
    from imblearn.over_sampling import SMOTE

    # SMOTE insists on a second class, which plays no part in the rows that it makes.
    X, y = np.vstack([real, real[:1]]), np.repeat([1, 0], [len(real), 1])
    smote = SMOTE(sampling_strategy={1: len(real) + rows}, k_neighbors=min(5, len(real) - 1), random_state=seed)
    return smote.fit_resample(X, y)[0][len(X) :]


class RandomSelector(SwarmSelector):
    """The best of `population` random masks, by the same fitness: a swarm's first agents, and no move."""

    def _searcher(self) -> Search:
        def search(fitness: Callable[[np.ndarray], float], seed: int) -> tuple[np.ndarray, list[float]]:
            masks = np.random.default_rng(seed).random((self.population, self.n_features_in_)) > 0.5
            return min(masks, key=fitness), []

        return search
