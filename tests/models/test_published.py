"""Each move against its equation, worked by hand from given random numbers."""

from types import SimpleNamespace

import numpy as np
import pytest
from mealpy import FloatVar

from authbook.models.one3a.published import PublishedHHO, PublishedWOA

FLOCK = np.array([[2.0, -1], [1, 0.5], [3, 4], [-2, 2], [1, 4.5]])  # the best is the second, and the mean (1, 2)


def sphere(bound=10.0):
    return {"bounds": FloatVar([-bound] * 2, [bound] * 2), "obj_func": lambda x: float(x @ x), "log_to": None}


def first_move(kind, draws, flock=FLOCK):
    """Where the first agent goes in the first generation, when a = 2 and E = 2 E0."""
    optimiser = kind(epoch=10, pop_size=5)
    optimiser.check_problem(sphere(), seed=0)
    optimiser.pop = [optimiser.generate_agent(position) for position in flock]
    optimiser.g_best = optimiser.pop[1]
    optimiser.generator = SimpleNamespace(
        random=lambda count: np.array(draws) if count == len(draws) else np.ones(count),
        integers=lambda high, size=None: 2 if size is None else np.array([2, 3]),
        normal=lambda size: np.array([[-100.0, 100], [1, 1]]),
    )
    optimiser.evolve(1)
    return optimiser.pop[0].solution.tolist()


@pytest.mark.parametrize(
    ("draws", "expected"),
    [
        # Encircling, (2.1) and (2.2): A = 0.5, C = 1.5, so D = |(1.5, 0.75) - (2, -1)|.
        ([0.625, 0.75, 0.1, 0], [1 - 0.5 * 0.5, 0.5 - 0.5 * 1.75]),
        # Exploring, (2.7) and (2.8): A = -1.5, C = 1, around (3, 2). It is worse than where it was, and is taken.
        ([0.125, 0.5, 0.1, 0], [3 + 1.5 * 1, 2 + 1.5 * 3]),
        # The spiral, (2.5): l = 0.5, so the cosine is -1.
        ([0, 0, 0.9, 0.75], [1 - 1 * np.exp(0.5), 0.5 - 1.5 * np.exp(0.5)]),
    ],
)
def test_a_whales_moves(draws, expected):
    assert first_move(PublishedWOA, draws) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("draws", "expected"),
    [
        # Exploring, (1), with E = 1.6: by the hawk at (3, 4), then on a tree.
        ([0.9, 0.9, 0, 0.5, 0.25], [3 - 0.5 * 2, 4 - 0.5 * 4.5]),
        ([0.9, 0.1, 0, 0.5, 0.25], [1 - 1 + 0.5 * 5, 0.5 - 2 + 0.5 * 5]),
        # The soft besiege, (4), with E = 0.8 and J = 1.5; and the hard one, (6), with E = 0.4.
        ([0.7, 0.9, 0.25, 0, 0], [-1 - 0.8 * 0.5, 1.5 - 0.8 * 1.75]),
        ([0.6, 0.9, 0.25, 0, 0], [1 - 0.4 * 1, 0.5 - 0.4 * 1.5]),
        # Their dives, (7) and (12). The second aims from the flock's mean.
        ([0.7, 0.1, 0.25, 0, 0], [1 - 0.8 * 0.5, 0.5 - 0.8 * 1.75]),
        ([0.6, 0.1, 0.25, 0, 0], [1 - 0.4 * 0.5, 0.5 - 0.4 * 1.25]),
        # With E = -0.8 the dive to (1.4, 1.9) is no better, nor is a flight from there, so the hawk stays.
        ([0.3, 0.1, 0.25, 0, 0], [2, -1]),
    ],
)
def test_a_hawks_moves(draws, expected):
    assert first_move(PublishedHHO, draws) == pytest.approx(expected)


def test_a_dive_that_fails_is_tried_again_with_a_levy_flight():
    flock = np.array([[0.5, -1.2], [1, -1], *FLOCK[2:]])  # E = -0.8 and J = 1 aim at (1.4, -0.84)
    assert first_move(PublishedHHO, [0.3, 0.1, 0.5, 0, 0], flock) == pytest.approx(
        [1.4 - 0.6966, -0.84 + 0.6966], abs=1e-4
    )


@pytest.mark.parametrize("kind", [PublishedWOA, PublishedHHO])
def test_the_best_position_is_kept_apart_and_converges(kind):
    optimiser = kind(epoch=60, pop_size=10)
    assert optimiser.solve(sphere(), seed=1).target.fitness < 1e-6
    assert (np.diff(optimiser.history.list_global_best_fit) <= 0).all()
