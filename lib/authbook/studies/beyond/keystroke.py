"""Keeps the users who choose a keystroke model apart from those who test it."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd
from sklearn.base import BaseEstimator

from authbook.data.dataset import Source
from authbook.evaluation.split import Split
from authbook.evaluation.verification import Key, Verification, verify_each
from authbook.metrics.results import Errors
from authbook.protocols.base import Protocol
from authbook.studies.keystroke.one3a import Generation, Selection
from authbook.studies.keystroke.sound import sound_order


@dataclass(frozen=True, kw_only=True)
class Enrolment:
    """A data set, and which of each user's samples enrol them."""

    source: Source
    within: Protocol
    seed: int
    first_attempts: int = 0

    def split(self, timings: pd.DataFrame) -> Split:
        return Split.of_typing(timings, self.within, seed=self.seed, first_attempts=self.first_attempts)


@dataclass(frozen=True)
class Case:
    model: BaseEstimator
    enrolment: Enrolment
    threshold: float = 0.0


def development_users(timings: pd.DataFrame) -> list:
    """Every third user, in the file's order."""
    return list(timings.index.unique("user")[::3])


def held_out_users(timings: pd.DataFrame) -> list:
    return list(timings.index.unique("user").difference(development_users(timings)))


def develop(cases: Mapping[Key, Case]) -> dict[Key, Errors]:
    """Sees no sample of a test user, not even as background or as an impostor."""
    planned = {}
    for key, case in cases.items():
        timings = case.enrolment.source.load()
        planned[key] = Verification(case.model, case.enrolment.split(timings.loc[development_users(timings)]))
    return {key: found.errors(threshold=cases[key].threshold) for key, found in verify_each(planned).items()}


def run_test(cases: Mapping[Key, Case]) -> dict[Key, dict[str, Errors]]:
    """By kind of impostor. The test users are the owners; background users and impostors are drawn from everyone."""
    planned = {}
    for key, case in cases.items():
        timings = case.enrolment.source.load()
        planned[key] = Verification(case.model, case.enrolment.split(timings), held_out_users(timings))
    return {
        key: {
            impostors: found.errors(impostors, cases[key].threshold)
            for impostors in ("unseen", "practised")
            if (found.scored["role"] == impostors).any()
        }
        for key, found in verify_each(planned).items()
    }


def run_one3a(enrolment: Enrolment, owners: int, generation: Generation, selection: Selection) -> Errors:
    """The same test, for the first few test users."""
    timings = enrolment.source.load()
    case = sound_order(enrolment.split(timings), held_out_users(timings)[:owners], generation, selection)
    return verify_each({0: case})[0].errors()
