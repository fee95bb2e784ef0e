"""The leaderboard's updating protocol: score each attempt, and then learn from it if it was genuine."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from authbook.evaluation.verification import Verification
from authbook.fits import pool
from authbook.metrics.results import Errors
from authbook.metrics.verification import per_user
from authbook.studies.beyond.arenas import ENROLS, LATER
from authbook.studies.beyond.trials import Trial, attempts, judged, with_one_curve

KEPT = 40  # of each user's latest samples, as the typing authenticator keeps
_TURNS = 10  # an impostor's attempt is tried at every tenth step, so that impostors meet the model in each state


def run_updating[Key](trials: Mapping[Key, Trial]) -> dict[Key, list[dict]]:
    """For each draw: the `errors`, the `pooled` EER, and the errors on a sitting's `first` attempt."""
    found: dict[Key, list[dict]] = {}
    for key, trial in trials.items():
        draws = list(trial.draws(trial.arena.split()))
        plans = [_fits(draw) for draw in draws]
        results = iter(pool.run([fit for plan in plans for fit in plan]))
        origin, runs = draws[0].split.origin, []
        origin = origin.assign(opens=~origin.duplicated(["user", "since", "use"]))
        for plan in plans:
            scored = pd.concat([next(results).value for _ in plan], ignore_index=True).join(origin, on="row")
            scored["role"] = np.where(scored["user"] == scored["owner"], "genuine", "unseen")
            run, tested = judged(scored, trial.arena), attempts(scored, LATER)
            firsts, threshold = tested[tested["opens"] | ~tested["genuine"]], run["errors"].threshold
            users = per_user(firsts, threshold).round(5).assign(far=run["errors"].users["far"])
            runs.append(run | {"first": Errors(users=users, threshold=threshold)})
        found[key] = with_one_curve(runs)
    return found


def _fits(draw: Verification) -> list[pool.Fit]:
    split, fits = draw.split, []
    users, use = split.origin["user"].to_numpy(), split.origin["use"]
    turn = split.origin.groupby(["user", "use"], observed=True).cumcount().to_numpy()
    steps = np.select([use == ENROLS, use == LATER], [-1, turn], np.inf)
    for cohort in split.cohorts():
        if owners := [owner for owner in cohort.owners if owner in (draw.owners or [])]:
            people = owners, cohort.enrolled, cohort.impostors
            fits.append(pool.Fit(follow, (draw.model, np.asarray(split.samples), users, steps, *people)))
    return fits


def follow(
    model: BaseEstimator,
    X: np.ndarray,
    users: np.ndarray,
    steps: np.ndarray,
    owners: list,
    enrolled: list,
    impostors: list,
) -> pd.DataFrame:
    """All enrolled users make their nth attempt at step n, and so one fit serves them all. Enrolment is step -1."""
    later, scored = np.isfinite(steps) & (steps >= 0), []
    for step in range(int(steps[later & np.isin(users, owners)].max(initial=-1)) + 1):
        known = np.flatnonzero(np.isin(users, enrolled) & (steps < step))
        known = pd.Series(known).groupby(users[known]).tail(KEPT).to_numpy()
        fitted = clone(model).fit(X[known], users[known])
        own = np.isin(users, owners) & (steps == step)
        attacks = later & np.isin(users, impostors) & (np.arange(len(X)) % _TURNS == step % _TURNS)
        rows = np.flatnonzero(own | attacks)
        scores = fitted.score_users(X[rows])
        for owner in users[own]:
            meets = attacks[rows] | (users[rows] == owner)
            score = scores[meets, list(fitted.classes_).index(owner)]
            scored.append(pd.DataFrame({"owner": owner, "row": rows[meets], "score": score}))
    return pd.concat(scored) if scored else pd.DataFrame()
