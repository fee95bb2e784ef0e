"""The first reading's optimisers against mealpy 3.0.3, which gave the expected values from the same random numbers."""

import numpy as np
import pytest
from mealpy import FloatVar

from authbook.models.one3a.optimisers import optimiser_class
from authbook.studies.keystroke.one3a import Selection


def bowl(position):
    return float((position - 1) @ (position - 1))


def steps(position):  # full of ties, as a mask's fitness is
    return float(np.sum(position > 0.5) + 3 * (position[0] < 0.5))


@pytest.mark.parametrize(
    ("name", "fitness", "sum_of_positions"),
    [("WOA", bowl, 0.183683669), ("WOA", steps, 11.92839575), ("HHO", bowl, 14.413059351), ("HHO", steps, 6.350504794)],
)
def test_the_first_reading_moves_as_it_did_when_it_was_chosen(name, fitness, sum_of_positions):
    class Seeded(optimiser_class(Selection().selector("knn", name, 0).optimiser)):
        def before_main_loop(self):  # releases turn a seed into a generator differently
            self.generator = np.random.default_rng(7)

    optimiser = Seeded(epoch=10, pop_size=5)
    optimiser.solve({"bounds": FloatVar([-10.0] * 3, [10.0] * 3), "obj_func": fitness, "log_to": None}, seed=1)
    assert sum(agent.solution.sum() for agent in optimiser.pop) == pytest.approx(sum_of_positions)
