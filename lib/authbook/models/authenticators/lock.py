"""Follows a sensor stream, and locks when it no longer looks like the owner's."""

from typing import Any

import numpy as np
import pandas as pd

from authbook.data import streams
from authbook.errors import InputError
from authbook.models.authenticators import raw, walking
from authbook.models.authenticators.decision import CANNOT_TELL, Decision

# Chosen within MotionSense's long trials.
STRONGEST_SCORE, LIMIT, WIDENING = 0.1, 0.41, 15
STRANGERS_UNSUSPECTED = 0.1  # the share of their windows that score above the level at which suspicion grows
_AFTER = 0.35  # seconds of readings past a window's end, which its resampling needs
_ROWS_TO_TELL_THE_UNIT, _MOST_IDLE_ROWS = 32, 500


def suspicion_after(suspicion: float, score: float, leniency: float = 0.0) -> float:
    """A cumulative sum: windows unlike the owner add to it, and those like the owner take from it.

    One that fails by less than `leniency` is still more like the owner on a bad day than like a stranger.
    """
    evidence = (score + leniency) / (1 + WIDENING * leniency)
    return max(0.0, suspicion - min(max(evidence, -STRONGEST_SCORE), STRONGEST_SCORE))


class Lock:
    """Takes the stream in pieces of any size. Once `locked`, only `unlock` opens it.

    It locks when walking is unlike the owner's for long enough, or when the owner has not been recognised for
    `patience` seconds. A still phone is evidence of nothing.
    """

    def __init__(self, authenticator: Any, user: str | int, patience: float) -> None:
        if not isinstance(patience, int | float) or not patience > 0:
            raise InputError(f"patience is a number of seconds above zero, not {patience!r}.")
        self.authenticator, self.user, self.patience, self.limit = authenticator, user, patience, LIMIT
        self.lenient = True
        self.unlock()

    def unlock(self) -> None:
        """Call this when the owner has proved who they are by other means. The stream may then start anew."""
        self.locked, self.reason, self.suspicion = False, "", 0.0
        self.seconds = self.recognised = 0.0  # since the first reading after unlocking; when locked, up to the lock
        self.rows = np.empty((0, 7 if self.authenticator.gyroscope else 4))  # those that a window may still need
        self.origin = self.tick = float("nan")
        self.blank = 0  # rows on end that had no values
        self.judged = -1.0  # the last window's start

    def feed(self, piece: pd.DataFrame) -> list[Decision]:
        """Take the next readings. Returns a decision on each window that they complete, up to any that locks."""
        if self.locked:
            return []
        try:
            return self._follow(piece)
        except BaseException:
            self._lock("the stream could not be read")
            raise

    def _follow(self, piece: pd.DataFrame) -> list[Decision]:
        new = walking.readings(raw.checked(piece), self.authenticator.gyroscope)
        rows = self.rows = np.vstack([self.rows, new])
        # Neither kind of row moves the clock, so patience would never run out.
        self.blank = 0 if len(new) else self.blank + len(piece)
        if self.blank > _MOST_IDLE_ROWS:
            return self._lock("the readings have no values")
        if len(rows) > _MOST_IDLE_ROWS and not np.ptp(rows[-_MOST_IDLE_ROWS:, 0]):
            return self._lock("the clock stands still")
        if np.isnan(self.tick):
            if len(rows) < _ROWS_TO_TELL_THE_UNIT:
                return []
            self.origin, self.tick = rows[0, 0], streams.seconds_per_tick(np.diff(rows[:_ROWS_TO_TELL_THE_UNIT, 0]))
            if np.isnan(self.tick):
                return self._lock("the clock gives no phone's rate, in any unit")
        seconds = (rows[:, 0] - self.origin) * self.tick
        latest = np.maximum.accumulate(seconds)
        end = np.append(np.flatnonzero(seconds < latest - 1), len(rows))[0]
        seconds, values = streams.without_ties(latest[:end], rows[:end, 1:])  # a reading that comes late is dropped
        starts = walking.complete_starts(seconds, _AFTER)
        decisions = self._judge(seconds, values, starts[starts > self.judged])
        if not self.locked:
            self._wait_until(seconds[-1])
            self.rows = rows[latest >= self.judged - 1][-streams.FASTEST_RATE * 10 :]
        if end < len(rows):
            self._lock("the clock went back")
        return decisions

    def _judge(self, seconds: np.ndarray, values: np.ndarray, starts: np.ndarray) -> list[Decision]:
        decisions: list[Decision] = []
        for some in np.split(starts, range(32, len(starts), 32)):  # so that little is scored past a lock
            found = self.authenticator._decisions(self.user, walking.windows_at(seconds, values, some))
            for start, decision in zip(some.tolist(), found, strict=True):
                self.judged = start
                self._wait_until(start + walking.WINDOW_SECONDS + _AFTER)
                if self.locked:
                    return decisions
                decisions.append(decision)
                if decision.outcome != CANNOT_TELL:
                    leniency = self.lenient * self.authenticator.leniency
                    self.suspicion = suspicion_after(self.suspicion, decision.score, leniency)
                if decision and not self.suspicion:
                    self.recognised = self.seconds
                if self.suspicion > self.limit:
                    self._lock("the walk is unlike the owner's")
                    return decisions
        return decisions

    def _wait_until(self, seconds: float) -> None:
        self.seconds = min(float(seconds), self.recognised + self.patience)
        if seconds > self.seconds:
            self._lock(f"the owner has not been recognised for {self.patience:g} s")

    def _lock(self, reason: str) -> list[Decision]:
        if not self.locked:
            self.locked, self.reason = True, reason
        return []
