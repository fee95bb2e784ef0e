"""Streams held-out recordings through a lock, and hands the phone to strangers part-way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from authbook.data.motionsense import RATE
from authbook.data.recordings import Recordings
from authbook.evaluation.verification import verify_each
from authbook.metrics.intervals import poisson_rate
from authbook.models.authenticators.lock import Lock
from authbook.studies.beyond.motion import STEP, WINDOW, Case
from authbook.vocabulary import STILL

STEP_SECONDS, WINDOW_SECONDS = STEP / RATE, WINDOW / RATE
STILL_BELOW_G = 0.05  # root mean square of the acceleration that is not gravity


def hold_while_still(attempts: pd.DataFrame, recordings: Recordings) -> pd.DataFrame:
    """Blanks the scores of windows in which the phone hardly moves. The signal decides, not the activity's label."""
    energy = recordings.select([f"userAcceleration.{axis}" for axis in "xyz"]).values.astype(float) ** 2
    total = np.append(0, energy.sum(axis=1).cumsum())
    first_row = (recordings.index["rows"].cumsum() - recordings.index["rows"]).to_numpy()[attempts["recording"]]
    mean = (total[first_row + attempts["stop"]] - total[first_row + attempts["start"]]) / WINDOW
    return attempts.assign(score=attempts["score"].mask(mean < STILL_BELOW_G**2))


class Handover(NamedTuple):
    owner: Any
    stranger: Any
    activity: str
    before: np.ndarray  # the scores of the first half of the owner's recording
    after: np.ndarray  # and of the second half of the stranger's


@dataclass(frozen=True)
class Streams:
    """Each owner's scores, in time order: for their own recordings, and for each handover."""

    own: list[np.ndarray]
    handovers: list[Handover]

    @classmethod
    def of(cls, attempts: pd.DataFrame) -> "Streams":
        grouped = attempts.sort_values("start").groupby(["owner", "user", "activity"])["score"]
        scores = {key: values.to_numpy() for key, values in grouped}
        own = {(owner, activity): values for (owner, user, activity), values in scores.items() if owner == user}
        handovers = [
            Handover(owner, user, activity, np.array_split(own[owner, activity], 2)[0], values[len(values) // 2 :])
            for (owner, user, activity), values in scores.items()
            if owner != user and (owner, activity) in own
        ]
        return cls(list(own.values()), handovers)

    @property
    def minutes(self) -> float:
        return sum(map(len, self.own)) * STEP_SECONDS / 60

    def false_lock_outs(self, lock: Lock) -> int:
        return sum(int((lock.follow(scores) < lock.bar).sum()) for scores in self.own)

    def seconds_to_lock(self, lock: Lock) -> Iterator[float]:
        """For each handover; infinite if the recording ends first. The first score comes a whole window after it."""
        for handover in self.handovers:
            locked = lock.follow(handover.after, lock.follow(handover.before)[-1]) < lock.bar
            yield WINDOW_SECONDS + STEP_SECONDS * int(locked.argmax()) if locked.any() else np.inf

    def outcome(self, lock: Lock) -> dict[str, Any]:
        seconds, count = np.fromiter(self.seconds_to_lock(lock), float), self.false_lock_outs(lock)
        median, slow = np.quantile(seconds, [0.5, 0.9], method="higher")
        return {
            "handovers": len(seconds),
            "caught": 100 * np.isfinite(seconds).mean(),
            "median": median if np.isfinite(median) else np.nan,
            "slow": slow if np.isfinite(slow) else np.nan,
            "lock_outs": count,
            "minutes": self.minutes,
            "hourly": poisson_rate(count, self.minutes / 60),
        }


def candidate_locks(attempts: pd.DataFrame, half_life_seconds: float, count: int = 16) -> list[Lock]:
    """From lenient to strict: bars between the typical stranger's score and the typical owner's."""
    stranger, owner = attempts.groupby("genuine")["score"].median()
    fresh = Lock(stranger, owner, half_life_seconds / STEP_SECONDS)
    return [replace(fresh, bar=bar) for bar in np.linspace(stranger, owner, count, endpoint=False)]


def strictest(locks: list[Lock], streams: Streams, hourly_lock_outs: float) -> Lock:
    """The strictest lock that troubles owners no more often than this, or else the most lenient."""
    allowed = hourly_lock_outs * streams.minutes / 60
    return next((lock for lock in reversed(locks) if streams.false_lock_outs(lock) <= allowed), locks[0])


def hand_over(moving: Case, half_life: float, hourly_lock_outs: float) -> dict:
    """Set the bar on the development split, then test each bar, and each policy for a phone that is still."""
    resting = replace(moving, part=replace(moving.part, activities=STILL), train_every=3 * moving.train_every)
    cases = [replace(moving, development=True), moving, resting]
    verified = verify_each({place: case.verification() for place, case in enumerate(cases)})
    rehearsal, attempts, at_rest = (found.attempts() for found in verified.values())
    locks = candidate_locks(rehearsal, half_life)
    lock = strictest(locks, Streams.of(rehearsal), hourly_lock_outs)
    streams, held = (
        Streams.of(hold_while_still(attempts, moving.part.load())),
        hold_while_still(at_rest, resting.part.load()),
    )
    example = next(handover for handover in streams.handovers if handover.activity == "walk")
    return {
        "lock": vars(lock),
        "bars": [{"bar": one.bar, **streams.outcome(one)} for one in locks],
        "policies": {
            "Moving": streams.outcome(lock),
            "Still: hold trust": Streams.of(held).outcome(lock),
            "Still: keep judging": Streams.of(at_rest).outcome(lock),
        },
        "taken_for_still": held["score"].isna().mean(),
        "example": example._replace(before=example.before.round(4), after=example.after.round(4))._asdict(),
    }
