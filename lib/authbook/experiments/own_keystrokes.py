"""The book's keystroke experiments, on any table of typed samples."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from authbook.data.keystrokes import origin_of
from authbook.errors import InputError
from authbook.experiments.keystroke_audit import paper_order
from authbook.experiments.keystroke_verification import Enrolment
from authbook.experiments.one3a import Generation, Selection, generate
from authbook.experiments.verification import verify_each
from authbook.protocols.enrolment import HeldOutSessions
from authbook.protocols.random import RandomRows
from authbook.seeds import derive_seed
from authbook.vocabulary import PAPER, SOUND

Results = dict[tuple[str, str], pd.DataFrame]  # attempts, by (protocol, model)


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


def compare(paper: Enrolment, sound: Enrolment, models: Mapping[str, BaseEstimator], owners: list) -> Results:
    """Each cheap model under both protocols. The paper's tests on impostors that were trained on."""
    splits = {PAPER: paper, SOUND: sound}
    cases = {
        (protocol, name): split.case(model, owners)
        for protocol, split in splits.items()
        for name, model in models.items()
    }
    return {key: found.attempts("seen" if key[0] == PAPER else "unseen") for key, found in verify_each(cases).items()}


def on_everyone(timings: pd.DataFrame, models: Mapping[str, BaseEstimator], selection: Selection) -> Results:
    paper = Enrolment(timings, RandomRows(selection.test_share, selection.seed), selection.seed)
    return compare(paper, replace(paper, within=HeldOutSessions()), models, testable_users(timings))


def on_subset(
    timings: pd.DataFrame,
    models: Mapping[str, BaseEstimator],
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
    sound = Enrolment(timings.set_axis(index)[kept | test], HeldOutSessions(), selection.seed)
    paper = Enrolment(sound.enrolled, RandomRows(selection.test_share, selection.seed), selection.seed)
    rng = np.random.default_rng(derive_seed(selection.seed, "owners"))
    chosen = sorted(rng.permutation(testable_users(timings))[:owners].tolist())
    one3a = {
        (SOUND, "one3a"): verify_each({0: sound.one3a(chosen, generation, selection)})[0].attempts(),
        (PAPER, "one3a"): paper_order(sound.enrolled, generate(sound.enrolled, chosen, generation), selection),
    }
    return dict(reversed(one3a.items())) | compare(paper, sound, models, chosen)
