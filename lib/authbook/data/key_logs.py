"""From a log of key events to entries of one password, and their features."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from authbook.data.keystrokes import timings
from authbook.errors import InputError

LONGEST_HOLD_MS = 10_000
_PAUSE = 5  # in usual gaps between two presses


def presses(directions: np.ndarray, typist: np.ndarray) -> np.ndarray:
    """Which events, in time order, are presses. However they are spelled, typing starts with one."""
    spelled = np.array([str(direction).strip().casefold() for direction in directions], dtype=object)
    if len(set(spelled)) > 2:
        raise InputError(
            f"Events must be of two kinds, a press and a release, not {', '.join(sorted(set(spelled))[:5])}."
        )
    first = Counter(spelled[np.diff(typist, prepend=-1) != 0])
    return spelled == max(first, key=lambda kind: first[kind], default="")


def paired(keys: Sequence, is_press: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Among events in time order, the place of each press and of its release, which is -1 if it never came."""
    releases: dict[int, int] = {}
    held: dict[object, int] = {}
    for place, (key, pressed) in enumerate(zip(keys, is_press, strict=True)):
        if pressed and key not in held:  # a key that is held down repeats its press
            held[key], releases[place] = place, -1
        elif not pressed and key in held:
            releases[held.pop(key)] = place
    return np.array(list(releases), dtype=int), np.array(list(releases.values()), dtype=int)


def milliseconds_per_tick(gaps: np.ndarray) -> float:
    """The clock's unit, from the gaps between presses. Units are a thousand apart, so only one is a typist's."""
    gaps = gaps[gaps > 0]
    usual = np.median(gaps) if len(gaps) else np.nan
    return next((unit for unit in (1e3, 1, 1e-3, 1e-6) if 10 <= unit * usual < 10_000), np.nan)


def entries_by_timing(keys: Sequence, press: np.ndarray, typist: np.ndarray) -> np.ndarray:
    """Numbers the entries among keys in time order, for a log that does not.

    Pauses suggest the password. Wherever it occurs is then an entry, even if the typist hesitated in it.
    """
    gaps, other = np.diff(press, prepend=np.nan), np.diff(typist, prepend=-1) != 0
    usual = pd.Series(gaps).mask(other).groupby(typist).transform("median").to_numpy()
    starts, keys = other | (gaps > _PAUSE * usual), tuple(keys)
    edges = [*np.flatnonzero(starts), len(keys)]
    pieces = Counter(keys[start:stop] for start, stop in pairwise(edges))
    password = max(pieces, key=lambda piece: (pieces[piece] > 1, pieces[piece] * len(piece)))
    place, length = 0, len(password)
    while len(set(password)) > 1 and place < len(keys):  # without the keys' names, any run of keys would match
        if keys[place : place + length] == password and not other[place + 1 : place + length].any():
            starts[place + 1 : place + length] = False
            starts[place : place + length + 1 : length] = True
            place += length - 1
        place += 1
    return np.cumsum(starts) - 1


def features(entries: np.ndarray, touch: Sequence[str] = ()) -> pd.DataFrame:
    """A row for each entry. `entries` has the shape (entries, keys, columns): press, release, then those of `touch`."""
    found = timings(entries[..., 0], entries[..., 1])
    if not touch:
        return found
    names = [f"{name}_{key + 1}" for name in touch for key in range(entries.shape[1])]
    touches = entries[..., 2:].transpose(0, 2, 1).reshape(len(entries), -1)
    return pd.DataFrame(np.hstack([found, touches]), columns=[*found, *names])
