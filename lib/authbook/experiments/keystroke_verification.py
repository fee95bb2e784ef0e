"""ONE3A and other keystroke verifiers, enrolled and tested as a real system would be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline, make_pipeline

from authbook.data.keystrokes import origin_of
from authbook.errors import InputError
from authbook.experiments.one3a import Generated, Generation, Selection, generate, rows_of
from authbook.experiments.verification import Verification
from authbook.models.enrolled import EnrolledUsers
from authbook.protocols.base import Protocol
from authbook.protocols.holdout import Holdout
from authbook.seeds import derive_seed


def one3a_model(selection: Selection, owner: object, optimiser: str = "WOA") -> Pipeline:
    """The paper's search and forest, but steered by a validation split of the training rows."""
    seed = derive_seed(selection.seed, "search", owner, 1)
    selector = selection.selector("rf", optimiser, seed).set_params(cv=Holdout(selection.test_share, seed))
    return make_pipeline(selector, selector.estimator)


@dataclass(frozen=True, eq=False)
class Enrolment:
    """A data set, and which of each user's samples enrol them."""

    timings: pd.DataFrame
    within: Protocol
    seed: int
    first_attempts: int = 0

    @cached_property
    def origin(self) -> pd.DataFrame:
        return origin_of(self.timings)

    @cached_property
    def enrolled(self) -> pd.DataFrame:
        """All that a generator may see."""
        return self.timings[self.within.sides(self.origin)[0]]

    def case(self, model: BaseEstimator | Callable, owners: Sequence | None = None, **options: Any) -> Verification:
        shared = self.timings.to_numpy(), self.origin, self.within, self.seed
        return Verification(
            model, *shared, owners, isinstance(model, EnrolledUsers), first_attempts=self.first_attempts, **options
        )

    def one3a(
        self, owners: Sequence, generation: Generation, selection: Selection, optimiser: str = "WOA"
    ) -> Verification:
        if generation.multiplier < 1:
            raise InputError("ONE3A's validation split needs generated rows here: give a multiplier of at least 1.")
        generated = generate(self.enrolled, owners, generation)
        seconds = {owner: rows.attrs["seconds"] for owner, rows in generated.items()}
        model = partial(one3a_model, selection, optimiser=optimiser)
        return self.case(model, owners, generated=generated, generating_seconds=seconds)

    def augmented(
        self, make: Callable[[np.ndarray, int, int], np.ndarray], owners: Sequence, multiplier: int
    ) -> Generated:
        """Rows from a cheap generator, as many as CTGAN would make."""
        real = {owner: self.enrolled[rows_of(self.enrolled, owner)].to_numpy() for owner in owners}
        return {
            owner: pd.DataFrame(make(rows, multiplier * len(rows), derive_seed(self.seed, "augment", owner)))
            for owner, rows in real.items()
        }
