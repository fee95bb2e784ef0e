"""Reads typing: a row for each typed sample, for each key, or for each press and each release."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from authbook.data.own import keys, passwords
from authbook.data.own.features import features
from authbook.data.own.layout import Layout
from authbook.data.own.people import Read, Rows

FEWEST_SAMPLES = 6


def read(path: str | Path, layout: Layout) -> Read[pd.DataFrame]:
    """A row of features for each sample, indexed by user and session, with each user's rows in time order."""
    rows = Rows(path, layout)
    labels = pd.DataFrame({"user": rows.users, "session": rows.sessions, "order": np.arange(len(rows.users))})
    if column := rows.columns.find("order"):
        labels["order"] = rows.columns.clock(column, rows.users)[0].to_numpy()
    if keys.are_rows(rows):
        typed, facts = keys.read(rows, labels)
        found = passwords.of_keys(rows, typed)
    else:
        found, facts = _of_samples(rows, labels), {"Each row is": "a typed sample"}
    tables = {}
    for name, (samples, whose) in found.items():
        kept = rows.with_enough(
            whose["user"].value_counts(), FEWEST_SAMPLES, f"samples{name and ' of password '}{name}"
        )
        whose = whose[whose["user"].isin(kept)].sort_values(["user", "session", "order"], kind="stable")
        tables[name] = samples.loc[whose.index].set_axis(pd.MultiIndex.from_frame(whose[["user", "session"]]))
    everything = pd.concat([table.index.to_frame(index=False) for table in tables.values()])
    counts, sessions = (everything.groupby("user")["session"].agg(how) for how in ("size", "nunique"))
    facts |= {
        "Users": len(counts),
        "Sessions for each user": rows.span(sessions) if rows.session_column else rows.no_sessions(),
        "Samples": len(everything),
        "Samples for each user": rows.span(counts),
    }
    for name, table in tables.items():
        facts |= (
            {f"Password {name}": f"{len(table):,} samples, {table.shape[1]} features"}
            if name
            else {"Features": table.shape[1]}
        )
    return replace(rows.result(next(iter(tables.values())), facts), passwords=tables if len(tables) > 1 else {})


def tidy(found: Read[pd.DataFrame]) -> pd.DataFrame:
    """user, session and the features; with several passwords, a column that names each."""
    table = (
        pd.concat(found.passwords, names=["password"]).swaplevel(0, 1).swaplevel(1, 2)
        if found.passwords
        else found.data
    )
    return table.rename(index=dict(enumerate(found.names)), level="user").reset_index(allow_duplicates=True)


def _of_samples(rows: Rows, labels: pd.DataFrame) -> passwords.Samples:
    rows.columns.spread_lists()
    groups = passwords.by_column(rows)
    runs = labels.groupby(["user", "session"]).ngroup().to_numpy()
    table = features(rows.columns, rows.users, runs)
    if len(groups) > 1:  # a shorter password leaves the last columns empty
        tables = {name: table[own].dropna(axis=1, how="all") for name, own in groups.items()}
    else:
        tables = {"": table}
    whole = table.reset_index(drop=True)
    return {
        name: (whole[list(part)], labels[groups[name] if name else slice(None)][rows.complete(part)])
        for name, part in tables.items()
    }
