"""Streams held-out recordings through a lock, and hands the phone to strangers part-way."""

import copy
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authbook.data.motionsense import RATE, Part
from authbook.fits import pool
from authbook.fits.seeds import derive_seed
from authbook.metrics.results import Errors
from authbook.models.authenticators.base import TooFewPeopleWarning
from authbook.models.authenticators.gait_authenticator import GaitAuthenticator, stream_of
from authbook.models.authenticators.lock import LIMIT, Lock
from authbook.protocols.temporal import HeldOutTrials
from authbook.vocabulary import MOVING

DAY = ["sit", "walk", "upstairs", "stand", "jog", "downstairs"]  # the order of a mixed stream
WATCHED_SECONDS = 60  # after a takeover
LIMITS = {"lock": LIMIT, "plain": 0.0}  # the second locks at the first window that is rejected


@dataclass(frozen=True, kw_only=True)
class Takeovers:
    part: Part
    far: float
    seed: int


def hand_over(case: Takeovers) -> dict:
    """Each half of the people is the background for the other, who are enrolled one at a time and attack each other."""
    recordings = case.part.load()
    enrols, tests = HeldOutTrials().sides(recordings.index)
    log = stream_of(recordings).assign(enrols=np.repeat(enrols, recordings.index["rows"]))
    log = log[np.repeat(enrols | tests, recordings.index["rows"])]
    log = log[~log["enrols"] | log["activity"].isin(MOVING)].assign(activity=log["activity"].map(DAY.index))
    users = np.random.default_rng(derive_seed(case.seed, "halves")).permutation(log["user"].unique())
    columns = {name: values.to_numpy() for name, values in log.items()}
    fits = [
        pool.Fit(_follow_half, (columns, half, case.far, case.seed), gigabytes=2.0) for half in np.array_split(users, 2)
    ]
    halves = [result.value for result in pool.run(fits)]
    found = {name: pd.concat([half[name] for half in halves], ignore_index=True) for name in halves[0]}
    windows = found.pop("windows")
    own, first = windows[windows["genuine"]], found["trace"]["owner"] == found["trace"]["owner"].iloc[0]
    return found | {
        "errors": Errors.of(windows.dropna(subset="score")),
        "untold": own["score"].isna().groupby(own["activity"].map(DAY.__getitem__)).mean().to_dict(),
        "trace": found["trace"][first].reset_index(drop=True).round(3),
    }


def mixed(log: pd.DataFrame, first: int = 0) -> pd.DataFrame:
    """One person's recordings end to end, from this activity on and round again, with a second's gap after each."""
    place = (log["activity"] - first) % len(DAY)
    log = log.iloc[np.argsort(place, kind="stable")]
    return log.assign(time=np.arange(len(log)) / RATE + np.sort(place))


def _follow_half(columns: dict, owners: np.ndarray, far: float, seed: int) -> dict[str, pd.DataFrame]:
    log = pd.DataFrame(columns)
    early, late = log[log["enrols"]], dict(list(log[~log["enrols"] & log["user"].isin(owners)].groupby("user")))
    authenticator = GaitAuthenticator(early[~early["user"].isin(owners)], far, seed=seed)
    found: dict[str, list[dict]] = {"windows": [], "own": [], "takeovers": [], "trace": []}
    for owner in owners.tolist():
        with warnings.catch_warnings(action="ignore", category=TooFewPeopleWarning):  # the page says so
            authenticator.enrol(owner, early[early["user"] == owner])
        for (user, activity), rows in pd.concat(late.values()).groupby(["user", "activity"]):
            labels = {"owner": owner, "genuine": user == owner, "activity": activity}
            found["windows"] += [labels | {"score": one.score} for one in authenticator.judge_each(owner, rows)]
        for rule, limit in LIMITS.items():
            lock, stream = authenticator.lock(owner), mixed(late[owner])
            lock.limit, lock.lenient = limit, limit > 0
            lock_outs, midway = _carry(lock, stream)
            found["own"].append(
                {"rule": rule, "owner": owner, "lock_outs": lock_outs, "minutes": len(stream) / RATE / 60}
            )
            for activity, (carried, moment) in midway.items():
                for stranger in (user for user in late if user != owner):
                    taken, theirs = copy.copy(carried), _rest_of(late[stranger], activity, moment + 1)
                    taken.feed(theirs)
                    # The gap that hides the splice is not counted.
                    seconds = max(0.0, taken.origin + taken.seconds - moment - 1) if taken.locked else np.nan
                    found["takeovers"].append(
                        {"rule": rule, "owner": owner, "activity": DAY[activity], "seconds": round(seconds, 1)}
                    )
        if not found["trace"]:
            found["trace"] = _trace(authenticator.lock(owner), late[owner], late[owners[1]])
        authenticator.remove(owner)
    return {name: pd.DataFrame(rows) for name, rows in found.items()}


def _carry(lock: Lock, stream: pd.DataFrame) -> tuple[int, dict[int, tuple[Lock, float]]]:
    """The owner's false lock-outs, after each of which they unlock; and the lock half-way through each movement."""
    lock_outs, midway = 0, {}
    for activity, rows in stream.groupby("activity"):
        pieces = [rows[start : start + RATE] for start in range(0, len(rows), RATE)]
        for place, piece in enumerate(pieces):
            lock.feed(piece)
            if lock.locked:
                lock_outs += 1
                lock.unlock()
            if place == len(pieces) // 2 and DAY[activity] in MOVING:
                midway[activity] = copy.copy(lock), piece["time"].iloc[-1]
    return lock_outs, midway


def _rest_of(log: pd.DataFrame, activity: int, start: float) -> pd.DataFrame:
    """A stranger's stream from the middle of this activity."""
    rest = mixed(log, activity)[(log["activity"] == activity).sum() // 2 :]
    rest = rest.assign(time=rest["time"] - rest["time"].iloc[0] + start)
    return rest[rest["time"] < start + WATCHED_SECONDS]


def _trace(lock: Lock, own: pd.DataFrame, strangers: pd.DataFrame) -> list[dict]:
    """A mixed stream that is taken over half-way through the jog, window by window."""
    stream, jog = mixed(own), DAY.index("jog")
    moment = stream.loc[stream["activity"] == jog, "time"].median()
    stream = pd.concat([stream[stream["time"] <= moment], _rest_of(strangers, jog, moment + 1)])
    rows = []
    for start in range(0, len(stream), RATE // 2):
        piece = stream[start : start + RATE // 2]
        for decision in lock.feed(piece):
            state = {"suspicion": lock.suspicion, "locked": lock.locked, "activity": DAY[piece["activity"].iloc[0]]}
            rows.append({"owner": lock.user, "seconds": lock.seconds - moment - 1, "score": decision.score, **state})
    return rows
