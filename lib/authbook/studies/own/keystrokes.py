"""The book's keystroke experiments, on any table of typed samples."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from authbook.data.keystrokes import origin_of
from authbook.errors import InputError
from authbook.evaluation.split import Split
from authbook.evaluation.verification import Verification, verify_each
from authbook.fits.seeds import derive_seed
from authbook.metrics.results import Errors
from authbook.protocols.enrolment import HeldOutSessions
from authbook.protocols.random import RandomRows
from authbook.studies.keystroke.one3a import Generation, Selection, generate
from authbook.studies.keystroke.sound import paper_order, sound_order
from authbook.studies.own.settings import PAPER, SOUND

type Results = dict[tuple[str, str], pd.DataFrame]  # the scored attempts, by (protocol, model)


def errors(results: Results) -> dict[tuple[str, str], Errors]:
    return {key: Errors.of(rows, None if key[1] == "scaled_manhattan" else 0.0) for key, rows in results.items()}


def with_halves(timings: pd.DataFrame) -> pd.DataFrame:
    """Lets the first and the second half of each user's rows stand in for two sessions."""
    origin = origin_of(timings)
    half = 1 + (origin["order"] >= origin.groupby("user")["order"].transform("size") / 2)
    return timings.set_axis(pd.MultiIndex.from_frame(origin[["user"]].assign(session=half)))


def testable_users(timings: pd.DataFrame) -> list:
    """Those who have samples to enrol with, and new ones in a later session."""
    origin = origin_of(timings)
    train, test = (origin.loc[side, "user"].value_counts() for side in HeldOutSessions().sides(origin))
    users = sorted(set(train.index[train >= 3]) & set(test.index))
    if not users:
        raise InputError("No user has three samples to enrol with and a later session. Leave session= out.")
    return users


def compare(
    sound: Split, mixed: pd.DataFrame, models: Mapping[str, BaseEstimator], owners: list, share: float
) -> Results:
    """Each cheap model under both protocols. The paper's splits `mixed` at random, and tests on impostors seen."""
    splits = {PAPER: Split.of_typing(mixed, RandomRows(share, sound.seed), seed=sound.seed), SOUND: sound}
    cases = {(way, name): Verification(models[name], split, owners) for way, split in splits.items() for name in models}
    return {key: found.attempts("seen" if key[0] == PAPER else "unseen") for key, found in verify_each(cases).items()}


def on_everyone(timings: pd.DataFrame, models: Mapping[str, BaseEstimator], selection: Selection) -> Results:
    sound = Split.of_typing(timings, HeldOutSessions(), seed=selection.seed)
    return compare(sound, timings, models, owners=testable_users(timings), share=selection.test_share)


def on_subset(
    timings: pd.DataFrame,
    models: Mapping[str, BaseEstimator],
    *,
    owners: int,
    real_rows: int,
    generation: Generation,
    selection: Selection,
) -> Results:
    """ONE3A and the cheap models for a few seeded owners, with everyone's enrolment cut to `real_rows` samples."""
    origin = origin_of(timings)
    train, test = HeldOutSessions().sides(origin)
    kept = train & (origin["order"] < real_rows).to_numpy()
    # Sessions are renumbered, since cutting rows may leave a user fewer of them.
    index = pd.MultiIndex.from_frame(origin[["user"]].assign(session=1 + test))
    sound = Split.of_typing(timings.set_axis(index)[kept | test], HeldOutSessions(), seed=selection.seed)
    rng = np.random.default_rng(derive_seed(selection.seed, "owners"))
    chosen = sorted(rng.permutation(testable_users(timings))[:owners].tolist())
    case = sound_order(sound, chosen, generation, selection)
    return {
        (PAPER, "one3a"): paper_order(sound.enrolled, generate(sound.enrolled, chosen, generation), selection),
        (SOUND, "one3a"): verify_each({0: case})[0].attempts(),
        **compare(sound, sound.enrolled, models, owners=chosen, share=selection.test_share),
    }
