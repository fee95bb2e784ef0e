"""Is this attempt the owner's? One experiment for every verifier, modality and protocol."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from authbook.data.windows import Windows, flatten
from authbook.errors import InputError
from authbook.evaluation.score import score_attempts
from authbook.evaluation.split import Split
from authbook.fits import pool
from authbook.fits.seeds import derive_seed
from authbook.metrics.results import Errors
from authbook.models.authenticators.enrolled import EnrolledUsers
from authbook.models.neural.networks import Network
from authbook.protocols.impostors import UnseenImpostors
from authbook.protocols.negatives import balanced


@dataclass(frozen=True, eq=False)
class Verification:
    """Motion models and `EnrolledUsers` are fitted on a whole cohort at once, and others once for each owner."""

    model: BaseEstimator | Callable[[Any], BaseEstimator]  # or a function from an owner to a model
    split: Split
    owners: Sequence | None = None  # None: everyone
    generated: Mapping[Any, pd.DataFrame] | None = None  # each owner's extra positives, made from `split.enrolled`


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

    def errors(self, impostors: str = "unseen", threshold: float | None = 0.0, **wanted: Sequence) -> Errors:
        costs = self.costs.median().to_dict() | self.costs.filter(["features"]).mean().to_dict()
        return Errors.of(self.attempts(impostors, **wanted), threshold, costs)


class _Planned(NamedTuple):
    fit: pool.Fit
    tested: pd.DataFrame  # the origin of the attempts that it scores
    columns: dict  # each owner's column of scores
    enrolled: list


def verify_each[Key](cases: Mapping[Key, Verification]) -> dict[Key, Verified]:
    plans = {key: list(_plan(case)) for key, case in cases.items()}
    results = iter(pool.run([one.fit for plan in plans.values() for one in plan]))
    done = {}
    for key, case in cases.items():
        scored, costs = [], {}
        for _, tested, columns, enrolled in plans[key]:
            scores, facts = next(results).value
            for owner, column in columns.items():
                # With two classes there is one column, which speaks for the second.
                own = scores[:, column] if scores.ndim == 2 else scores if column else -scores
                role = _roles(tested, owner, enrolled, case.split.first_attempts)
                scored.append(tested.assign(owner=owner, role=role, score=own))
                generating = case.generated[owner].attrs.get("seconds", 0) if case.generated else 0
                costs[owner] = facts | {"training_seconds": facts["training_seconds"] + generating}
        done[key] = Verified(pd.concat(scored, ignore_index=True), pd.DataFrame.from_dict(costs, orient="index"))
    return done


def _roles(tested: pd.DataFrame, owner: object, enrolled: list, first_attempts: int) -> pd.Categorical:
    late = tested["order"] >= first_attempts if first_attempts else False
    codes = np.select([tested["user"] == owner, tested["user"].isin(enrolled), late], [0, 1, 2], 3)
    return pd.Categorical.from_codes(codes, ["genuine", "seen", "practised", "unseen"])


def _plan(case: Verification) -> Iterator[_Planned]:
    split, model, users = case.split, case.model, case.split.origin["user"].to_numpy()
    if unknown := set(case.owners or []) - set(users):
        raise InputError(f"There is no user {min(unknown)}. Choose from: {', '.join(map(str, np.unique(users)))}.")
    of_motion = isinstance(split.samples, Windows)
    if of_motion and not isinstance(model, Network | EnrolledUsers):
        model = make_pipeline(FunctionTransformer(flatten), model)
    for cohort in split.cohorts():
        owners = [owner for owner in cohort.owners if case.owners is None or owner in case.owners]
        if not owners:
            continue
        protocol = UnseenImpostors(split.within, cohort.enrolled, cohort.impostors, split.first_attempts)
        train, test = next(protocol.split(groups=split.origin))
        train = train[:: split.train_every]
        trained, labels = np.unique(users[train], return_inverse=True)
        if len(trained) < 2:
            raise InputError("Too few users have samples to train on. Use longer recordings, or more samples.")
        columns = {owner: list(trained).index(owner) for owner in owners if owner in trained}
        X, attempts, tested = split.take(train), split.take(test), split.origin.take(test).drop(columns="content")
        if of_motion or isinstance(model, EnrolledUsers):
            fit = pool.Fit(score_attempts, (model, X, labels, attempts), gigabytes=2.0)
            yield _Planned(fit, tested, columns, cohort.enrolled)
            continue
        for owner, column in columns.items():
            own = labels == column
            rows, y = X, own.astype(int)
            if case.generated:
                rows, y = balanced(X[own], case.generated[owner], X[~own], derive_seed(split.seed, "negatives", owner))
            fit = pool.Fit(score_attempts, (model if hasattr(model, "fit") else model(owner), rows, y, attempts))
            yield _Planned(fit, tested, {owner: 1}, cohort.enrolled)
