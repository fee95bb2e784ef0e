"""Tells whether a window could be of the kind that was enrolled at all, whoever made it.

A likeness to prototypes cannot: a phone on a table is nearer to one of the walkers than to the others.
"""

from collections.abc import Sequence

import numpy as np

from authbook.errors import InputError

type Sensors = Sequence[Sequence[int]]  # each sensor's channels
# Below and above the enrolled size, spread and roughness. Chosen within MotionSense's long trials.
_MARGINS = np.log([[1 / 2, 1 / 3, 1 / 4], [2, 3, 1.15]])[..., None]
_TINY = 1e-12


def vigour(windows: np.ndarray, sensors: Sensors) -> np.ndarray:
    """The logarithms of each sensor's size, spread and roughness, of shape (windows, 3, sensors)."""

    def by_sensor(squares: np.ndarray) -> np.ndarray:
        return np.log(squares[:, np.array(sensors)].sum(axis=2) + _TINY**2) / 2

    spread = by_sensor((windows - windows[:, :1]).var(axis=1))  # exactly zero for a frozen sensor
    steps = by_sensor(np.square(np.diff(windows, axis=1)).mean(axis=1))
    return np.stack([by_sensor(np.square(windows).mean(axis=1)), spread, steps - spread], axis=1)


def usual_range(enrolled: np.ndarray) -> np.ndarray:
    """The lowest and the highest vigour to take. The stillest few do not count: a walk starts from standing."""
    return np.quantile(enrolled, [0.02, 1], axis=0) + _MARGINS


def is_unusual(found: np.ndarray, usual: np.ndarray) -> np.ndarray:
    return ~((usual[0] <= found) & (found <= usual[1])).all(axis=(1, 2))


def refuse_other_units(found: np.ndarray, usual: np.ndarray, name: str) -> None:
    """Gravity is the same for everyone. So if the first sensor is steady, its size can only differ by its unit."""
    (size, spread, _), (low, high) = np.median(found[..., 0], axis=0), usual[:, 0, 0]
    if np.log(_TINY) + 1 < spread < size - 0.1 and high - low < np.log(9) and not low <= size <= high:
        raise InputError(
            f"The sensor of {name} reads about {np.exp(size):.3g} here, and {np.exp((low + high) / 2):.2g} at "
            "enrolment. Give the readings in the enrolment's units; 1 g is 9.81 m/s²."
        )
