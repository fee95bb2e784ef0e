"""Reads typing: a row for each typed sample, or a row for each key."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from authbook.data.keystrokes import timings
from authbook.data.own import cells
from authbook.data.own.columns import Layout
from authbook.data.own.people import Read, Rows

FEWEST_SAMPLES = 6


def read(path: str | Path, layout: Layout) -> Read[pd.DataFrame]:
    """A row of features for each sample, indexed by user and session, with each user's rows in time order."""
    rows = Rows(path, layout)
    labels = pd.DataFrame({"user": rows.users, "session": rows.sessions, "order": np.arange(len(rows.users))})
    if column := rows.columns.find("order"):
        labels["order"] = rows.columns.clock(column, rows.users)[0].to_numpy()
    per_key = not layout.features and rows.columns.could_find("key", "press", "release")
    samples, labels = _from_keys(rows, labels) if per_key else _from_samples(rows, labels)
    kept = rows.with_enough(labels["user"].value_counts(), FEWEST_SAMPLES, "samples")
    labels = labels[labels["user"].isin(kept)].sort_values(["user", "session", "order"], kind="stable")
    samples = samples.loc[labels.index].set_axis(pd.MultiIndex.from_frame(labels[["user", "session"]]))
    counts = labels["user"].value_counts()
    facts = {
        "Each row is": "a key; PP, PR, RP and RR were derived" if per_key else "a typed sample",
        "Users": len(kept),
        "Samples": len(samples),
        "Samples for each user": f"{counts.min():,} to {counts.max():,}",
        "Features": samples.shape[1],
    }
    return rows.result(samples, facts)


def _from_samples(rows: Rows, labels: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    features = rows.columns.features(rows.users, labels.groupby(["user", "session"]).ngroup().to_numpy())
    return features.reset_index(drop=True), labels[rows.complete(features)]


def _from_keys(rows: Rows, labels: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    columns = rows.columns
    press, release, entry = (str(columns.find(role, required=True)) for role in ("press", "release", "entry"))
    key = columns.find("key")
    keys = labels.assign(
        press=columns.clock(press, rows.users)[0].to_numpy(),
        release=columns.clock(release, rows.users)[0].to_numpy(),
        key=cells.labels(rows.table.cells[key]).str.casefold().to_numpy() if key else "",
        entry=columns.labels(entry)[0],
    )
    keys["entry"] = keys.groupby(["user", "session", "entry"], sort=False).ngroup()
    by_entry = keys.sort_values(["entry", "press"], kind="stable").groupby("entry")
    typed = by_entry["key"].agg(tuple)
    password = Counter(typed).most_common(1)[0][0]
    if len(password) < 2:
        raise rows.table.error("most entries have one key. It should be the same for all keys of one password.", entry)
    faults = {
        "its keys are not those of the most common entry: a typo": keys["entry"].map(typed.map(password.__ne__)),
        "a key's time is missing, or it is released before it is pressed": (
            ~(keys["release"] >= keys["press"]).groupby(keys["entry"]).transform("all")
        ),
    }
    for why, faulty in faults.items():
        rows.table.note(
            faulty.set_axis(rows.table.cells.index), f"{keys['entry'][faulty].nunique():,} entries in which {why}"
        )
    keys = keys[~np.any(list(faults.values()), axis=0)].sort_values(["entry", "press"], kind="stable")
    times = (keys[column].to_numpy().reshape(-1, len(password)) for column in ("press", "release"))
    return timings(*times), keys[:: len(password)].reset_index(drop=True)
