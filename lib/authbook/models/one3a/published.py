"""WOA and HHO as their authors published them, where mealpy departs. Importing this loads mealpy."""

import math

import numpy as np
from mealpy.swarm_based.HHO import OriginalHHO
from mealpy.swarm_based.WOA import OriginalWOA

_BETA = 1.5
_SIGMA = (
    math.gamma(1 + _BETA)
    * math.sin(math.pi * _BETA / 2)
    / (math.gamma((1 + _BETA) / 2) * _BETA * 2 ** ((_BETA - 1) / 2))
) ** (1 / _BETA)


class PublishedWOA(OriginalWOA):
    """Mirjalili and Lewis (2016).

    mealpy draws A, C and the kind of move for each dimension, where the authors' code draws them for each whale.
    """

    def evolve(self, epoch: int) -> None:
        a, best = 2 - 2 * (epoch - 1) / self.epoch, self.g_best.solution
        for place, whale in enumerate(self.pop):
            r1, r2, p, turn = self.generator.random(4)
            A, C, turn = 2 * a * r1 - a, 2 * r2, 2 * turn - 1
            if p >= 0.5:  # spiral in on the best position
                moved = np.abs(best - whale.solution) * np.exp(turn) * np.cos(2 * np.pi * turn) + best
            else:  # encircle it, or explore around another whale, drawn anew for each dimension
                leader = best
                if abs(A) >= 1:
                    others = self.generator.integers(self.pop_size, size=len(best))
                    leader = np.array([other.solution for other in self.pop])[others, np.arange(len(best))]
                moved = leader - A * np.abs(C * leader - whale.solution)
            self.pop[place] = self.generate_agent(self.correct_solution(moved))


class PublishedHHO(OriginalHHO):
    """Heidari and others (2019).

    mealpy takes one number for the flock's mean position and one for a Lévy flight, and keeps a move only if it helps.
    """

    def evolve(self, epoch: int) -> None:
        rabbit, low, high = self.g_best.solution, self.problem.lb, self.problem.ub
        for place, hawk in enumerate(self.pop):
            energy, choice, jump, r1, r2 = self.generator.random(5)
            E, J = 2 * (2 * energy - 1) * (1 - (epoch - 1) / self.epoch), 2 * (1 - jump)
            X, mean = hawk.solution, np.mean([other.solution for other in self.pop], axis=0)
            if abs(E) >= 1 and choice >= 0.5:  # perch by another hawk
                other = self.pop[self.generator.integers(self.pop_size)].solution
                moved = other - r1 * np.abs(other - 2 * r2 * X)
            elif abs(E) >= 1:  # perch on a random tree
                moved = rabbit - mean - r1 * (low + r2 * (high - low))
            elif choice >= 0.5:  # a soft or a hard besiege
                moved = rabbit - X - E * np.abs(J * rabbit - X) if abs(E) >= 0.5 else rabbit - E * np.abs(rabbit - X)
            else:
                self._dive(place, rabbit - E * np.abs(J * rabbit - (X if abs(E) >= 0.5 else mean)))
                continue
            self.pop[place] = self.generate_agent(self.correct_solution(moved))

    def _dive(self, place: int, Y: np.ndarray) -> None:
        """The only moves that must improve on the hawk's position: straight, or else with a Lévy flight."""
        u, v = self.generator.normal(size=(2, len(Y)))
        Z = Y + self.generator.random(len(Y)) * 0.01 * u * _SIGMA / np.abs(v) ** (1 / _BETA)
        for position in (Y, Z):
            tried = self.generate_agent(self.correct_solution(position))
            if tried.target.fitness < self.pop[place].target.fitness:
                self.pop[place] = tried
                return
