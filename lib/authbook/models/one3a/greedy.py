"""The first reading's WOA. Importing this loads mealpy."""

import numpy as np
from mealpy.swarm_based.WOA import OriginalWOA


class GreedyWOA(OriginalWOA):
    """WOA by the rule of mealpy 3.0.3, which later releases replace.

    The first reading chose that rule before any result was seen, so it may not follow the library. Against the
    published WOA, it draws one number for both A and C, explores from a fresh point, and keeps only moves that help.
    """

    def evolve(self, epoch: int) -> None:
        a, best = 2 - 2 * epoch / self.epoch, self.g_best.solution
        for place, whale in enumerate(self.pop):
            r, turn, p = self.generator.random(3)
            A, C, turn = 2 * a * r - a, 2 * r, 2 * turn - 1
            if p >= 0.5:
                moved = best + np.exp(turn) * np.cos(2 * np.pi * turn) * np.abs(best - whale.solution)
            else:
                leader = best if abs(A) < 1 else self.problem.generate_solution()
                moved = leader - A * np.abs(C * leader - whale.solution)
            tried = self.generate_agent(self.correct_solution(moved))
            self.pop[place] = self.get_better_agent(tried, whale, self.problem.minmax)
