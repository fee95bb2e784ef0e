"""Finds the passwords among entries, and sets aside the entries that are typos."""

import numpy as np
import pandas as pd

from authbook.data import key_logs
from authbook.data.own.people import FEWEST_USERS, Rows
from authbook.errors import InputError

# By password, which is "" if there is only one: the features, and the labels of those rows that are kept.
type Samples = dict[str, tuple[pd.DataFrame, pd.DataFrame]]
MOST_PASSWORDS = 20


def by_column(rows: Rows) -> dict[str, np.ndarray]:
    """The rows of each password that a column names. Empty if none does, or if it holds what was typed."""
    found = rows.columns.candidates("password")
    if not found:
        return {}
    codes, names = rows.columns.labels(found[0])
    if not rows.columns.is_given("password") and (
        len(names) > MOST_PASSWORDS or np.bincount(codes).min() < len(codes) / 10 / len(names)
    ):
        return {}
    if len(names) > MOST_PASSWORDS:
        raise rows.table.error(
            f"it names {len(names):,} passwords, and at most {MOST_PASSWORDS} can be judged.", found[0]
        )
    rows.columns.uses[found[0]] = "password"
    return {name: codes == code for code, name in enumerate(names)}


def of_keys(rows: Rows, typed: pd.DataFrame) -> Samples:
    entries = typed.groupby("entry").agg(keys=("key", tuple), user=("user", "first"))
    entries["row"] = typed.index.to_series().groupby(typed["entry"]).first()
    spelling, spellings = pd.factorize(entries["keys"])
    entries["spelling"], entries["password"] = spelling, None
    groups = {name: own[entries["row"]] for name, own in by_column(rows).items()} or {"": np.ones(len(entries), bool)}
    for name, own in groups.items():
        for number, code in enumerate(_passwords(rows, entries[own], spellings, several=len(groups) == 1), 1):
            entries.loc[own & (spelling == code), "password"] = name if len(groups) > 1 else str(number)
    touch = [column for column in typed if column.startswith("touch:")]
    holds = (typed["release"] - typed["press"]) * typed["unit"]
    possible = holds.between(0, key_logs.LONGEST_HOLD_MS) & typed[touch].notna().all(axis=1)
    password = typed["entry"].map(entries["password"])
    faults = {
        "the keys are not the password's: a typo": password.isna(),
        "a value is missing, or a key is released before it is pressed or held for over 10 s": (
            password.notna() & ~possible.groupby(typed["entry"]).transform("all")
        ),
    }
    for why, faulty in faults.items():
        where = np.isin(np.arange(len(rows.users)), typed.index[faulty])
        rows.table.note(where, f"{typed['entry'][faulty].nunique():,} entries in which {why}")
    typed, found = typed[~np.any(list(faults.values()), axis=0)], {}
    names = list(groups) if len(groups) > 1 else sorted(set(entries["password"].dropna()), key=int)
    for name in names:
        own = typed[password[typed.index] == name]
        length = len(entries.loc[entries["password"] == name, "keys"].iloc[0])
        values = own[["press", "release", *touch]].to_numpy().reshape(-1, length, 2 + len(touch))
        _refuse_glued(rows, np.diff(values[..., 0]) * own["unit"].max())
        table = key_logs.features(values, [column.removeprefix("touch:") for column in touch])
        found[name if len(names) > 1 else ""] = table, own[::length].reset_index(drop=True)
    return found


def _passwords(rows: Rows, entries: pd.DataFrame, spellings: np.ndarray, several: bool) -> list[int]:
    """The commonest spelling, and any other that many people typed nearly as often, which no typo is."""
    counts = (
        entries.groupby("spelling")["user"].agg(["size", "nunique"]).sort_values("size", ascending=False, kind="stable")
    )
    shared = counts[(counts["nunique"] >= FEWEST_USERS) & (counts["size"] >= counts["size"].iloc[0] / 3)]
    shared = shared[: MOST_PASSWORDS if several and any(spellings[0]) else 1]
    if shared["size"].sum() >= len(entries) / 4 and (shared["size"] > shared["nunique"]).all():
        return list(shared.index)
    if entries.groupby(["user", "spelling"]).size().groupby("user").max().median() >= 4:
        raise InputError(
            f"{rows.table.name}: each person types a password of their own, so nobody can stand in for an impostor. "
            f"It takes one password that {FEWEST_USERS} people or more have typed."
        )
    raise InputError(
        f"{rows.table.name}: hardly two entries have the same keys, and free text is not supported. If one password "
        "was typed over and over, name the columns that tell its entries apart, with entry=."
    )


def _refuse_glued(rows: Rows, gaps: np.ndarray) -> None:
    usual = np.median(gaps, axis=0) if gaps.size else np.zeros(1)
    if usual.max() > max(2500, 8 * np.median(usual)):
        raise InputError(
            f"{rows.table.name}: most entries pause for {usual.max() / 1000:,.0f} s after key {usual.argmax() + 1}, so "
            "each seems to be several. Name all columns that tell entries apart, as in entry=password,attempt."
        )
