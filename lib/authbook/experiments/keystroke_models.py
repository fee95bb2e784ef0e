"""Keeps the users who choose a keystroke model apart from those who test it."""

from collections.abc import Mapping
from dataclasses import replace

from sklearn.base import BaseEstimator

from authbook.experiments.keystroke_verification import Enrolment
from authbook.experiments.verification import Verified, verify_each


def development_users(enrolment: Enrolment) -> list:
    """Every third user, in the file's order."""
    return list(enrolment.timings.index.unique("user")[::3])


def held_out_users(enrolment: Enrolment) -> list:
    return list(enrolment.timings.index.unique("user").difference(development_users(enrolment)))


def develop(enrolment: Enrolment, models: Mapping[str, BaseEstimator]) -> dict[str, Verified]:
    """Sees no sample of a test user, not even as background or as an impostor."""
    users = development_users(enrolment)
    theirs = replace(enrolment, timings=enrolment.timings.loc[users])
    return verify_each({name: theirs.case(model) for name, model in models.items()})


def run_test(enrolment: Enrolment, models: Mapping[str, BaseEstimator]) -> dict[str, Verified]:
    """The test users are the owners. Background users and impostors are drawn from everyone."""
    return verify_each({name: enrolment.case(model, held_out_users(enrolment)) for name, model in models.items()})
