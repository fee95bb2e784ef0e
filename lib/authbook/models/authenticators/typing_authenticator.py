"""Enrols owners by how they type one password, and judges new entries of it."""

import hashlib
import json
import secrets
from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd

from authbook.data import key_logs
from authbook.data.roles import TOUCH
from authbook.errors import InputError
from authbook.models.authenticators import raw
from authbook.models.authenticators.base import Authenticator, Samples
from authbook.models.authenticators.entries import Entry, entries
from authbook.models.typing_model import TypingModel

FEWEST_KEYS, MOST_KEYS = 4, 200
# Made-up people fill up to the first number. Real strangers come closer than they do, so with fewer real people than
# the second, the threshold has a floor. All were chosen on the development users of RHU and MOBIKEY.
_FEWEST_PEOPLE, _FEWEST_REAL, _FLOOR = 9, 4, 1.6


class TypingAuthenticator(Authenticator):
    """For a log with the columns key, press and release, or key, time and direction, in any usual unit.

    `background` is such a log of other people typing the same password, with a column `user`. `far` is the share
    of strangers' attempts that may be accepted. Pressure, area, x and y are used if the background and the first user
    have them.
    """

    FEWEST, MOST, MOST_OF_BACKGROUND, SAMPLES = 5, 40, 20, "entries"
    LOWEST_THRESHOLD, FOLDS = -1.0, 10

    def __init__(self, background: pd.DataFrame | None = None, far: float = 0.02, seed: int = 0) -> None:
        super().__init__(far, seed)
        self.salt, self.password, self.touch = secrets.token_hex(16), "", list(TOUCH)
        if background is not None:
            self._adopt(raw.checked(background))
            self._take_background(background)

    def _adopt(self, log: pd.DataFrame) -> None:
        if self.users:
            return
        touch = [role for role in (self.touch if self.background else TOUCH) if raw.named(log, role)]
        self.background = [one[..., [0, 1, *(2 + self.touch.index(role) for role in touch)]] for one in self.background]
        self.touch = touch
        typed = Counter(entry.keys for entry in entries(log, []))
        keys = typed.most_common(1)[0][0] if typed else ()
        if not FEWEST_KEYS <= len(keys) <= MOST_KEYS:
            raise InputError(
                f"A password has {FEWEST_KEYS} to {MOST_KEYS} keys, and this log's usual entry has {len(keys)}. "
                "If it was cut wrongly, number the entries in a column named entry."
            )
        if self.background and self._digest(keys) != self.password:
            raise InputError("The background people typed other keys than this user. They must share the password.")
        self.password = self._digest(keys)

    def _digest(self, keys: tuple[str, ...]) -> str:
        return hashlib.sha256(json.dumps([self.salt, *keys]).encode()).hexdigest()

    def _cut(self, log: pd.DataFrame, whole: bool = False) -> Samples:
        found = entries(log, self.touch, whole)
        doubts = [self._doubt(entry) for entry in found] or ["nothing was typed"]
        return Samples(np.array([one.values for one, why in zip(found, doubts, strict=False) if not why]), doubts)

    def _doubt(self, entry: Entry) -> str:
        if not secrets.compare_digest(self._digest(entry.keys), self.password):
            return "a typo: these are not the password's keys"
        if not np.isfinite(entry.values).all():
            return "a value is missing, or the pace is no typist's in any unit"
        holds = entry.values[:, 1] - entry.values[:, 0]
        if holds.min() < 0 or holds.max() > key_logs.LONGEST_HOLD_MS:
            return f"a key is released before it is pressed, or held for over {key_logs.LONGEST_HOLD_MS // 1000} s"
        return ""

    def _kept(self, samples: np.ndarray, most: int) -> np.ndarray:
        return samples[-most:]

    def _features(self, samples: np.ndarray) -> np.ndarray:
        return key_logs.features(samples, self.touch).to_numpy()

    def _prepared(self, X: np.ndarray, y: np.ndarray) -> Callable[[np.ndarray], TypingModel]:
        return lambda rows: TypingModel().fit(X[rows], y[rows])

    def _plausible(self, samples: np.ndarray, place: int) -> np.ndarray:
        return self.model.leeway(self._features(samples))[:, place] >= 0

    def _set_threshold(self, strangers: np.ndarray) -> None:
        few = len(self.users) + len(self.background) < _FEWEST_REAL
        super()._set_threshold(strangers.clip(min=_FLOOR) if few else strangers)

    def _people(self) -> list[np.ndarray]:
        real, rng = super()._people(), np.random.default_rng(self.seed)
        return real + [_made_up(real[n % len(real)], rng) for n in range(_FEWEST_PEOPLE - len(real))]


def _made_up(entries: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Someone as steady as this typist, whose pace, rhythm and touch differ as people's usually do."""

    def varied(times: np.ndarray, overall: float, by_key: float) -> np.ndarray:
        return times * np.exp(rng.normal(0, overall) + rng.normal(0, by_key, times.shape[1]))

    # Each key comes from another entry, or the model would meet the same hesitations in everyone.
    drawn = rng.integers(len(entries), size=(TypingAuthenticator.MOST_OF_BACKGROUND, entries.shape[1]))
    press, release, each = entries[..., 0], entries[..., 1], (drawn, np.arange(entries.shape[1]))
    new_press = varied(np.diff(press, prepend=0)[each], 0.35, 0.3).cumsum(axis=1)
    new_release = new_press + varied((release - press)[each], 0.28, 0.15)
    touch = entries[..., 2:]
    return np.dstack([new_press, new_release, touch[each] + touch.std(axis=0) * rng.normal(0, 1.2, touch.shape[1:])])
