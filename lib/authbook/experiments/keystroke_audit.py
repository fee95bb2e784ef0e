"""The audit of ONE3A: its paper's order, step by step, and controls for what each part adds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GroupKFold

from authbook.errors import InputError
from authbook.experiments.keystroke_verification import Enrolment, one3a_model
from authbook.experiments.one3a import Generated, Generation, Selection, generate, rows_of, select_features
from authbook.experiments.score import score_attempts
from authbook.experiments.verification import Verified, verify_each
from authbook.fits import pool
from authbook.models.controls import RandomSelector, jittered_rows, smote_rows
from authbook.seeds import derive_seed


def paper_order(
    timings: pd.DataFrame, generated: Generated, selection: Selection, select_on_test: bool = True
) -> pd.DataFrame:
    """The scored test rows of WOA-RF's first run, which splits after generating. `real` marks typed rows."""
    selection = replace(selection, runs=1)
    if select_on_test:
        supports = select_features(timings, generated, ["rf"], ["WOA"], selection).set_index("user")["support"]
    fits, tested = [], []
    for user, rows in generated.items():
        X, y, train, test = selection.draw(timings, user, rows, run=1)
        model = one3a_model(selection, user)
        if select_on_test:
            X, model = X[:, supports[user]], model[-1]
        fits.append(pool.Fit(score_attempts, (model, X[train], y[train], X[test])))
        real = (y[test] == 0) | (test < rows_of(timings, user).sum())
        tested.append(pd.DataFrame({"owner": user, "genuine": y[test] == 1, "real": real}))
    return pd.concat(rows.assign(score=fit.value.scores) for rows, fit in zip(tested, pool.run(fits), strict=True))


def spot_generated(timings: pd.DataFrame, generated: Generated, seed: int) -> pd.DataFrame:
    """Score rows as typed or generated, with a forest that has seen neither kind from their user."""
    if len(generated) < 2:
        raise InputError("Telling generated from real rows across users needs at least two users.")
    real = timings[timings.index.get_level_values("user").isin(generated)]
    X = np.vstack([real, *generated.values()])
    users = np.concatenate([real.index.get_level_values("user"), *([u] * len(rows) for u, rows in generated.items())])
    typed = (np.arange(len(X)) < len(real)).astype(int)
    folds = list(GroupKFold(min(5, len(generated))).split(X, groups=users))
    forest = RandomForestClassifier(class_weight="balanced", random_state=seed)
    results = pool.run([pool.Fit(score_attempts, (forest, X[train], typed[train], X[test])) for train, test in folds])
    return pd.concat(
        pd.DataFrame({"owner": users[test], "genuine": typed[test] == 1, "score": result.value.scores})
        for (_, test), result in zip(folds, results, strict=True)
    )


def nobodies(timings: pd.DataFrame, count: int, generation: Generation, selection: Selection) -> pd.DataFrame:
    """The paper's pipeline for made-up users, each a typical number of rows drawn from all people at random."""
    users = timings.index.get_level_values("user").to_numpy().astype(object)
    names, size = [f"mixture {n + 1}" for n in range(count)], int(pd.Series(users).value_counts().median())
    drawn = np.random.default_rng(derive_seed(selection.seed, "nobodies")).permutation(len(users))[: count * size]
    users[drawn] = np.repeat(names, size)
    mixed = timings.set_axis(pd.Index(users, name="user"))
    return select_features(mixed, generate(mixed, names, generation), ["rf"], ["WOA"], replace(selection, runs=1))


def augmentations(
    enrolment: Enrolment, gan_owners: Sequence, owners: Sequence, generation: Generation
) -> dict[str, Verified]:
    """One forest on all features, after each way of making up for few positives. CTGAN runs for `gan_owners` only."""
    forest = RandomForestClassifier(random_state=enrolment.seed)
    cases = {
        "CTGAN": enrolment.case(forest, gan_owners, generated=generate(enrolment.enrolled, gan_owners, generation)),
        "No augmentation": enrolment.case(forest, owners),
        "Class weights": enrolment.case(
            RandomForestClassifier(class_weight="balanced", random_state=enrolment.seed), owners
        ),
    }
    for name, make in (("SMOTE", smote_rows), ("Jitter", jittered_rows)):
        cases[name] = enrolment.case(forest, owners, generated=enrolment.augmented(make, owners, generation.multiplier))
    return verify_each(cases)


def selectors(
    enrolment: Enrolment, owners: Sequence, generation: Generation, selection: Selection
) -> dict[str, Verified]:
    """CTGAN and a forest, after each way of choosing features."""
    cases = {name: enrolment.one3a(owners, generation, selection, name) for name in ("WOA", "HHO")}
    swarms = verify_each(cases)

    def as_many_at_random(owner: object, optimiser: str) -> BaseEstimator:
        model = one3a_model(selection, owner)
        swarm, masks = model[0], int(swarms[optimiser].costs.loc[owner, "masks"])
        return model.set_params(
            swarmselector=RandomSelector(swarm.estimator, masks, swarm.weight, swarm.cv, swarm.random_state)
        )

    controls = {"All features": replace(cases["WOA"], model=lambda owner: one3a_model(selection, owner)[-1])}
    for name, case in cases.items():
        controls[f"Random search, as long as {name}'s"] = replace(
            case, model=partial(as_many_at_random, optimiser=name)
        )
    return swarms | verify_each(controls)
