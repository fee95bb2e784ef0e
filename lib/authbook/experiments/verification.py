"""Is this attempt the owner's? One experiment for every verifier, modality and protocol."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from authbook.errors import InputError
from authbook.experiments.one3a import Generated, balanced
from authbook.experiments.score import score_attempts
from authbook.fits import pool
from authbook.protocols.base import Protocol
from authbook.protocols.impostors import UnseenImpostors, cohorts
from authbook.seeds import derive_seed

Key = TypeVar("Key")


@dataclass(frozen=True, eq=False)
class Verification:
    """A model, the samples, and how each user's samples are split. Who is background depends only on `seed`."""

    model: BaseEstimator | Callable[[Any], BaseEstimator]  # or a function from an owner to a model
    samples: Any  # an array or Windows
    origin: pd.DataFrame
    within: Protocol
    seed: int
    owners: Sequence | None = None  # None: everyone
    joint: bool = False  # one multi-class model for a whole cohort, in place of one binary model an owner
    generated: Generated | None = None  # extra positives, made from the enrolled samples alone
    generating_seconds: Mapping | None = None  # what making them cost, for each owner
    first_attempts: int = 0  # if set, impostors attack with this many of their first samples
    train_every: int = 1  # thins overlapping training windows


@dataclass(frozen=True, eq=False)
class Verified:
    """Every scored attempt, with its `owner`, `role`, `score` and origin; and what each owner's model cost."""

    scored: pd.DataFrame
    costs: pd.DataFrame

    def attempts(self, impostors: str = "unseen", **wanted: Sequence) -> pd.DataFrame:
        """The owners' attempts and one kind of impostor's, as in `attempts("seen", activity=["walk"])`.

        "seen" are the background users. "practised" are unseen impostors after their `first_attempts`.
        """
        keep = self.scored["role"].isin(["genuine", impostors])
        for column, choices in wanted.items():
            keep &= self.scored[column].isin(choices)
        return self.scored[keep].assign(genuine=lambda rows: rows["role"] == "genuine")


def verify_each(cases: Mapping[Key, Verification]) -> dict[Key, Verified]:
    plans = {key: list(_plan(case)) for key, case in cases.items()}
    results = iter(pool.run([fit for plan in plans.values() for fit, *_ in plan]))
    done = {}
    for key, plan in plans.items():
        scored, costs = [], {}
        for _, tested, columns, enrolled in plan:
            scores, facts = next(results).value
            for owner, column in columns.items():
                # With two classes there is one column, which speaks for the second.
                own = scores[:, column] if scores.ndim == 2 else scores if column else -scores
                role = _roles(tested, owner, enrolled, cases[key].first_attempts)
                scored.append(tested.assign(owner=owner, role=role, score=own))
                generating = (cases[key].generating_seconds or {}).get(owner, 0)
                costs[owner] = facts | {"training_seconds": facts["training_seconds"] + generating}
        done[key] = Verified(pd.concat(scored, ignore_index=True), pd.DataFrame.from_dict(costs, orient="index"))
    return done


def _roles(tested: pd.DataFrame, owner: object, enrolled: list, first_attempts: int) -> pd.Categorical:
    late = tested["order"] >= first_attempts if first_attempts else False
    codes = np.select([tested["user"] == owner, tested["user"].isin(enrolled), late], [0, 1, 2], 3)
    return pd.Categorical.from_codes(codes, ["genuine", "seen", "practised", "unseen"])


def _plan(case: Verification) -> Iterator[tuple[pool.Fit, pd.DataFrame, dict, list]]:
    """Each fit, the origin of the attempts that it scores, each owner's column, and who was enrolled."""
    users = case.origin["user"].to_numpy()
    everyone = sorted(set(users))
    if unknown := set(case.owners or []) - set(everyone):
        raise InputError(f"There is no user {min(unknown)}. Choose from: {', '.join(map(str, everyone))}.")
    for cohort in cohorts(everyone, derive_seed(case.seed, "cohorts")):
        owners = [owner for owner in cohort.owners if case.owners is None or owner in case.owners]
        if not owners:
            continue
        protocol = UnseenImpostors(case.within, cohort.enrolled, cohort.impostors, case.first_attempts)
        train, test = next(protocol.split(groups=case.origin))
        train = train[:: case.train_every]
        trained = set(users[train])
        if len(trained) < 2:
            raise InputError("Too few users have samples to train on. Use longer recordings, or more samples.")
        owners = [owner for owner in owners if owner in trained]
        X, attempts = case.samples[train], case.samples[test]
        tested = case.origin.take(test).drop(columns="content")
        if case.joint:
            classes, y = np.unique(users[train], return_inverse=True)
            columns = {owner: list(classes).index(owner) for owner in owners}
            yield pool.Fit(score_attempts, (case.model, X, y, attempts), 2.0), tested, columns, cohort.enrolled
            continue
        for owner in owners:
            own = users[train] == owner
            rows, y = X, own.astype(int)
            if case.generated is not None:
                rows, y = balanced(X[own], case.generated[owner], X[~own], derive_seed(case.seed, "negatives", owner))
            model = case.model if hasattr(case.model, "fit") else case.model(owner)
            yield pool.Fit(score_attempts, (model, rows, y, attempts)), tested, {owner: 1}, cohort.enrolled
