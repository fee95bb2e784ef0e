"""ONE3A as a verifier: enrolled and tested as a real system would be, or in the paper's order."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pandas as pd
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.pipeline import Pipeline, make_pipeline

from authbook.errors import InputError
from authbook.evaluation.score import score_attempts
from authbook.evaluation.split import Split
from authbook.evaluation.verification import Verification
from authbook.fits import pool
from authbook.fits.seeds import derive_seed
from authbook.studies.keystroke.one3a import Generated, Generation, Selection, generate, rows_of, searches


def one3a_model(selection: Selection, owner: object, optimiser: str = "WOA") -> Pipeline:
    """The paper's search and forest, but steered by a validation split of the training rows."""
    seed = derive_seed(selection.seed, "search", owner, 1)
    validation = StratifiedShuffleSplit(1, test_size=selection.test_share, random_state=seed)
    selector = selection.selector("rf", optimiser, seed).set_params(cv=validation)
    return make_pipeline(selector, selector.estimator)


def sound_order(
    split: Split, owners: Sequence, generation: Generation, selection: Selection, optimiser: str = "WOA"
) -> Verification:
    """CTGAN and the search see only the samples that users enrol with."""
    if generation.multiplier < 1:
        raise InputError("ONE3A's validation split needs generated rows here: give a multiplier of at least 1.")
    model = partial(one3a_model, selection, optimiser=optimiser)
    return Verification(model, split, owners=owners, generated=generate(split.enrolled, owners, generation))


def first_runs(timings: pd.DataFrame, generated: Generated, selection: Selection) -> dict[object, dict]:
    """Each user's first WOA-RF search, as the paper runs it."""
    once = replace(selection, runs=1)
    fits = [next(searches(timings, user, rows, ("WOA", "rf"), once)) for user, rows in generated.items()]
    return {user: result.value for user, result in zip(generated, pool.run(fits), strict=True)}


def paper_order(
    timings: pd.DataFrame, generated: Generated, selection: Selection, select_on_test: bool = True
) -> pd.DataFrame:
    """The scored test rows of WOA-RF's first run, which splits after generating. `real` marks typed rows."""
    found, fits, tested = first_runs(timings, generated, selection) if select_on_test else {}, [], []
    for user, rows in generated.items():
        X, y, train, test = selection.draw(timings, user, rows, run=1)
        model = one3a_model(selection, user)
        if select_on_test:
            X, model = X[:, found[user]["support"]], model[-1]
        fits.append(pool.Fit(score_attempts, (model, X[train], y[train], X[test])))
        real = (y[test] == 0) | (test < rows_of(timings, user).sum())
        tested.append(pd.DataFrame({"owner": user, "genuine": y[test] == 1, "real": real}))
    return pd.concat(rows.assign(score=fit.value.scores) for rows, fit in zip(tested, pool.run(fits), strict=True))
