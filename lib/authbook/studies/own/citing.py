"""What a researcher needs to write up a run: its methods, its raw scores, and any reason for doubt."""

import warnings
from collections.abc import Mapping
from importlib.metadata import version

import numpy as np
import pandas as pd
from sklearn.feature_selection import f_classif

from authbook.data.own.people import Read
from authbook.report.page import Page
from authbook.report.style import label
from authbook.report.tables import as_text, listed
from authbook.studies.own.report import plain

type Attempts = Mapping[tuple[str, str], pd.DataFrame]  # by (protocol, model)
NEAR_PERFECT = 0.5  # percent of errors


def scores(attempts: Attempts, names: list[str]) -> pd.DataFrame:
    """A row for each scored attempt. A higher score is more like the owner."""
    table = pd.concat(
        {(protocol, as_text(model)): rows for (protocol, model), rows in attempts.items()}, names=["protocol", "model"]
    ).reset_index(["protocol", "model"])
    table = table.rename(columns={"trial": "session"}).reindex(
        columns=["protocol", "model", "owner", "user", "session", "genuine", "score"]
    )
    safe = dict(enumerate(map(as_text, names)))
    return table.assign(
        owner=table["owner"].map(safe), user=table["user"].map(safe), session=table["session"].astype("Int64")
    )


def doubt(page: Page, read: Read, errors: Mapping[str, float], values: pd.DataFrame, users: np.ndarray) -> None:
    """People's behaviour overlaps. If a model hardly errs under the sound protocol, say what could be leaking."""
    best = min(errors, key=lambda model: errors[model])
    if not errors[best] < NEAR_PERFECT:
        return
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        ratios = pd.Series(f_classif(values, users)[0], values.columns).dropna().nlargest(3)
    causes = [
        f"a column may name the person or their phone ({plain(listed(ratios.index))} tell users apart best; "
        "try exclude=)",
        "training and test may come from one sitting" + ("" if read.has_sessions else ", since no session= was given"),
        "each person may have used a phone of their own",
        "samples may have been copied",
    ]
    page.say(
        f"**{plain(label(best))} is near perfect under the sound protocol, which real behaviour seldom allows. "
        f"Look for a leak: {'; '.join(causes)}.**",
        alert=bool(page.data),
    )


def of_keystrokes(page: Page, read: Read, models: list[str]) -> str:
    time = "sessions" if read.has_sessions else "samples, in the file's order,"
    kind = f"with {read.data.shape[1]} features"
    kind = f"judging each of {len(read.passwords)} passwords apart" if read.passwords else kind
    return (
        f"We analysed {read.facts['Samples']:,} typed samples from {read.facts['Users']:,} people, {kind}. "
        f"We compared {listed(map(_named, models))}. For up to {page.owners} people, each with at most "
        f"{page.real_rows} samples to enrol, we also ran ONE3A (Eltoukhy et al., 2024), with {page.multiplier} "
        f"generated rows for each real one, {page.gan_epochs} epochs of CTGAN, and WOA with {page.population} agents "
        f"for {page.generations} generations. The paper's protocol tested on a random {page.test_share:.0%} of the "
        "samples, against impostors seen in training. Under the sound protocol, the first half of each person's "
        f"{time} enrolled them and the rest tested. {_shared(page)}"
    )


def of_motion(page: Page, read: Read, models: list[str], epochs: int, updates: int) -> str:
    return (
        f"We analysed {read.facts['Recordings']:,} recordings of {read.facts['Channels']} channels from "
        f"{read.facts['Users']:,} people, at 50 Hz, in windows without overlap. We compared "
        f"{listed(map(_named, models))}. The CNN-Bi-LSTM (Alzahrani et al., 2023) saw 1 s windows, and was trained for "
        f"{epochs} epochs in batches of {page.batch_size}. The others saw 2.56 s windows, and the gait model's "
        f"network was trained for {updates:,} steps. The paper's protocol tested on a random {page.test_share:.0%} of "
        "the windows. The sound protocol tested on each person's last session of each activity or, if there was only "
        f"one, on the last {page.test_share:.0%} of each recording, after a gap of 1 s. Intervals for accuracy "
        f"resample recordings. {_shared(page)}"
    )


def _named(model: str) -> str:
    return label(model).replace("Our", "authbook's")


def _shared(page: Page) -> str:
    return (
        "For verification, each owner's model was trained with up to 25 other people, and tested against up to 25 "
        "impostors whom it had never seen. Equal error rates are means over owners, with 95% bootstrap intervals over "
        f"owners. We used authbook {version('authbook')}, with seed {page.seed}."
    )
