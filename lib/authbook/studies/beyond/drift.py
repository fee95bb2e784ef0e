"""Follows owners through their later sittings, with and without updating, and lets impostors poison the update."""

import copy
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authbook.data.dataset import Source
from authbook.fits import pool
from authbook.fits.seeds import derive_seed
from authbook.metrics.results import Errors
from authbook.models.authenticators.base import TooFewPeopleWarning
from authbook.models.authenticators.decision import CANNOT_TELL, Decision
from authbook.models.authenticators.typing_authenticator import TypingAuthenticator
from authbook.protocols.impostors import cohorts

ENROL = 20
TRIES = 10  # of which a poisoner's best is let in
_POISONERS = 4  # for each owner


@dataclass(frozen=True, kw_only=True)
class Drift:
    source: Source
    password: int
    owners: int  # the first so many of the test users
    far: float
    seed: int


def staged(log: pd.DataFrame) -> pd.DataFrame:
    """Numbers each user's entries, and marks those that enrol, and those of later sessions, which test."""
    number = log.groupby(["user", "session", "entry"]).ngroup()
    log = log.assign(entry=number - number.groupby(log["user"]).transform("min"))
    enrols = log["entry"] < ENROL
    tests = log["session"] > log["session"].where(enrols).groupby(log["user"]).transform("max")
    return log.assign(enrols=enrols)[enrols | tests]


def follow_owners(drift: Drift) -> dict:
    log = drift.source.load()
    log = staged(log[log["password"] == drift.password].drop(columns="password"))
    columns = {name: values.to_numpy(str if name == "key" else None) for name, values in log.items()}
    owners = sorted(set(users := log["user"].unique().tolist()) - set(users[::3]))[: drift.owners]
    fits = [
        pool.Fit(_follow, (columns, owner, cohort.enrolled, cohort.impostors, drift.far))
        for cohort in cohorts(sorted(users), derive_seed(drift.seed, "cohorts"))
        for owner in cohort.owners
        if owner in owners
    ]
    results = [result.value for result in pool.run(fits)]
    attempts, poisoned = (pd.concat(tables, ignore_index=True) for tables in zip(*results, strict=True))
    judged = attempts.dropna(subset="score")
    firsts = judged[judged["first"] | ~judged["genuine"]]
    return {
        "errors": {way: Errors.of(rows) for way, rows in judged.groupby("way")},
        "firsts": {way: Errors.of(rows) for way, rows in firsts.groupby("way")},
        "untold": attempts.loc[attempts["genuine"], "score"].isna().mean(),
        "poisoned": poisoned,
    }


def _follow(columns: dict, owner: int, enrolled: list, impostors: list, far: float) -> tuple[pd.DataFrame, ...]:
    log = pd.DataFrame(columns)
    early, late = log[log["enrols"] & log["user"].isin(enrolled)], log[~log["enrols"]]
    once = TypingAuthenticator(early[early["user"] != owner], far)
    with warnings.catch_warnings(action="ignore", category=TooFewPeopleWarning):  # in the smaller runs
        once.enrol(owner, early[early["user"] == owner])
    updating, attacks = copy.deepcopy(once), late[late["user"].isin(impostors)]
    own = [entry for _, entry in late[late["user"] == owner].groupby("entry")]
    # The impostors' attempts are spread evenly over the owner's, so that they meet the model in each of its states.
    turn = attacks.groupby(["user", "entry"]).ngroup() % max(1, len(own))
    rows, seen = [], set()
    for step, entry in enumerate(own):
        session = entry["session"].iloc[0]
        for way, authenticator in {"enrol_once": once, "updating": updating}.items():
            decision = authenticator.judge(owner, entry)
            rows.append((way, True, session not in seen, decision.score))
            rows += [(way, False, False, one.score) for one in authenticator.judge_each(owner, attacks[turn == step])]
        seen |= {session} if decision.outcome != CANNOT_TELL else set()
        updating.update(owner, entry)
    poisoners = [rows for _, rows in attacks.groupby("user") if rows["entry"].nunique() > TRIES][:_POISONERS]
    return (
        pd.DataFrame(rows, columns=["way", "genuine", "first", "score"]).assign(owner=owner),
        pd.DataFrame([{"owner": owner, **_poison(updating, owner, rows)} for rows in poisoners]),
    )


def _poison(authenticator: TypingAuthenticator, owner: int, log: pd.DataFrame) -> dict[str, float]:
    """The share of one impostor's later attempts that are accepted, under each way of updating on theirs."""
    entries = [entry for _, entry in log.groupby("entry")]
    tries, later, poisoned = entries[:TRIES], entries[TRIES:], copy.deepcopy(authenticator)
    scores = np.nan_to_num([authenticator.judge(owner, entry).score for entry in tries], nan=-np.inf)
    poisoned.update(owner, tries[scores.argmax()])
    before, after = (one.judge_each(owner, pd.concat(later)) for one in (authenticator, poisoned))
    greedy = []
    for entry in later:
        greedy.append(poisoned.judge(owner, entry))
        if greedy[-1]:
            poisoned.update(owner, entry)
    return {"before": _accepted(before), "after": _accepted(after), "greedy": _accepted(greedy)}


def _accepted(decisions: list[Decision]) -> float:
    return float(np.mean([bool(decision) for decision in decisions]))
