"""Reads a log with a row for each key, or for each press and each release, and tells its entries apart."""

from itertools import chain, permutations

import numpy as np
import pandas as pd

from authbook.data import key_logs
from authbook.data.own import cells
from authbook.data.own.people import Rows
from authbook.data.roles import TOUCH
from authbook.errors import InputError

_UNITS = {1e3: "s", 1: "ms", 1e-3: "µs", 1e-6: "ns"}


def are_rows(rows: Rows) -> bool:
    """Is each row a key? If it looks so, but the columns' names do not say which is which, ask."""
    columns = rows.columns
    if columns.layout.features and not columns.is_given("key", "press", "release", "direction"):
        return False
    if _are_events(rows) or (columns.candidates("press") and columns.candidates("release")):
        return True
    key, clocks = _key_column(rows), _pair_of_clocks(rows)
    numeric = sum(columns.parsed(one)[0].notna().mean() > 0.5 for one in columns.free())
    if key or columns.is_given("key", "press", "release") or (clocks and numeric < 7):
        press, release = clocks or ("COLUMN", "COLUMN")
        raise InputError(
            f"{rows.table.name} seems to have a row for each key. Say which columns hold its times, as in "
            f"press={press} release={release}{f' key={key}' if key else ''}; or time= and direction=, for a row for "
            "each press and each release. If each row is a whole sample, name its features=. "
            f"Its columns: {', '.join(columns.free())}."
        )
    return False


def read(rows: Rows, labels: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, object]]:
    """A row for each key, with its labels, `entry`, `key`, times and touch; and facts for the account.

    The index is each key's place in the table, and `unit` is its clock's, in ms.
    """
    columns, events = rows.columns, _are_events(rows)
    roles = ("time", "direction") if events else ("press", "release")
    first, second = (str(columns.find(role, required=True)) for role in roles)
    key = columns.find("key", required=events, prefer=lambda name: name == columns.candidates("key")[0])
    if not key and (key := _key_column(rows)):
        columns.uses[key] = "key"
    press, in_seconds = columns.clock(first, rows.users)
    typed = labels.assign(
        press=press.to_numpy(), key=cells.labels(rows.table.cells[key]).str.casefold().to_numpy() if key else ""
    )
    typed = typed.assign(**_touch(rows))
    typed["entry"], told_by = _entries(rows, typed, events)
    if not events:
        typed["release"] = columns.clock(second, rows.users)[0].to_numpy()
    repeats = typed.drop(columns="order").assign(kind=rows.table.cells[second].to_numpy()).duplicated().to_numpy()
    rows.table.note(repeats, "an exact repeat of an earlier row")
    typed = typed[~repeats].sort_values(["entry", "press"], kind="stable")
    if events:
        typed = _paired(typed, cells.labels(rows.table.cells[second]).to_numpy()[typed.index])
    if not told_by:
        typed["entry"] = key_logs.entries_by_timing(typed["key"], typed["press"].to_numpy(), typed["entry"].to_numpy())
    unit = _unit(rows, typed, first, second)
    return typed.assign(unit=unit), {
        "Each row is": f"{'a press or a release' if events else 'a key'}; PP, PR, RP and RR were derived",
        "Times are in": _UNITS[unit] + (", from dates" if in_seconds else ""),
        "Entries are told by": ", ".join(told_by) or "the pauses between keys",
    }


def _are_events(rows: Rows) -> bool:
    columns = rows.columns
    if columns.is_given("direction"):
        return True
    two_kinds = [one for one in columns.candidates("direction") if _is_two_even_kinds(rows.table.cells[one])]
    return bool(two_kinds and columns.candidates("key") and not columns.candidates("release"))


def _is_two_even_kinds(values: pd.Series) -> bool:
    shares = cells.labels(values).str.casefold().value_counts(normalize=True)
    return len(shares) == 2 and shares.min() > 0.3


def _key_column(rows: Rows) -> str | None:
    """By its name; or one that spells the same thing over and over, and does not merely count."""
    for column in [*rows.columns.candidates("key"), *rows.columns.free()]:
        codes, kinds = pd.factorize(cells.labels(rows.table.cells[column][:2000]))
        changes = np.diff(codes) != 0
        if not 3 <= len(kinds) <= 120 or changes.mean() < 0.4:
            continue
        repeats = max(((codes[lag:] == codes[:-lag]).mean() for lag in range(4, min(80, len(codes) // 3))), default=0)
        counts = (rows.columns.parsed(column)[0].diff() == 1).mean() > 0.6
        is_label = any(
            column in rows.columns.candidates(role, given=False) for role in ("entry", "session", "password")
        )
        if column in rows.columns.candidates("key") or (repeats > 0.6 and not counts and not is_label):
            return column
    return None


def _pair_of_clocks(rows: Rows) -> tuple[str, str] | None:
    """Two rising columns, of which one is always a little ahead."""
    numbers = {column: rows.columns.parsed(column)[0][:2000] for column in rows.columns.free()[:50]}
    rising = {name: one for name, one in numbers.items() if (one.diff() > 0).mean() > 0.7 and one.diff().median() != 1}
    for (first, press), (second, release) in permutations(rising.items(), 2):
        if (release > press).mean() > 0.9 and (release - press).median() < 2 * press.diff().median():
            return first, second
    return None


def _touch(rows: Rows) -> dict[str, np.ndarray]:
    columns, (chosen, included, excluded) = rows.columns, rows.columns.wishes()
    usual = {role: found[0] for role in TOUCH if (found := columns.candidates(role))}
    usual = {role: one for role, one in usual.items() if (not chosen or one in chosen) and one not in excluded}
    usual = {role: one for role, one in usual.items() if one in chosen | included or columns.varies(one, rows.users)}
    wanted = usual | {one: one for one in rows.table.cells if one in (chosen | included) - set(usual.values())}
    columns.uses |= dict.fromkeys(wanted.values(), "a feature for each key")
    return {f"touch:{name}": columns.numbers(column).to_numpy() for name, column in wanted.items()}


def _entries(rows: Rows, typed: pd.DataFrame, events: bool) -> tuple[pd.Series, list[str]]:
    """Numbers the stretches that the labels tell apart. With no column named, they are yet to be cut into entries."""
    columns, given = rows.columns, rows.columns.layout.entry
    named = [columns.named(name, "entry") for name in ([given] if isinstance(given, str) else given or [])]
    usual = {role: columns.candidates(role, given=role == "password") for role in ("entry", "session", "password")}
    parts = {one: columns.labels(one)[0][typed.index] for one in dict.fromkeys([*named, *chain(*usual.values())])}
    whose = typed[["user", "session"]].assign(file=rows.table.cells.index.codes[0][typed.index])
    in_blocks = (np.diff(whose["user"]) != 0).mean() < 0.3
    # A column that changes from each row to the next counts keys, whatever its name.
    parts = {
        one: codes
        for one, codes in parts.items()
        if one in named or not in_blocks or (np.diff(codes) != 0).mean() < 0.6
    }
    columns.uses |= {one: "tells entries apart" for one in parts if one not in usual["password"]}
    group = (
        whose.assign(**{f"by {one}": codes for one, codes in parts.items()})
        .groupby([*whose, *(f"by {one}" for one in parts)], sort=False)
        .ngroup()
    )
    stretch = (group.diff() != 0).cumsum()
    told_by = list(parts) if set(parts) & {*named, *usual["entry"]} else []
    # Numbers that start again, in a sitting that no column names, come back in another stretch of rows.
    start_again = told_by and not events and 1.02 * group.nunique() < stretch.max() <= len(stretch) / 4
    return (stretch if start_again else group), told_by


def _paired(events: pd.DataFrame, directions: np.ndarray) -> pd.DataFrame:
    is_press = key_logs.presses(directions, events["entry"].to_numpy())
    presses, releases = key_logs.paired(list(zip(events["entry"], events["key"], strict=True)), is_press)
    return events.iloc[presses].assign(release=np.where(releases < 0, np.nan, events["press"].to_numpy()[releases]))


def _unit(rows: Rows, typed: pd.DataFrame, press: str, release: str) -> float:
    """The clock's unit in ms, once it is clear that fingers could have made these times."""
    gaps = typed.groupby("entry")["press"].diff()
    if gaps.count() < len(gaps) / 2:
        raise InputError(
            f"{rows.table.name}: most entries have one key. Name the columns that are the same for all keys of one "
            "password, as in entry=session,attempt."
        )
    units = gaps.groupby(typed["user"]).agg(lambda own: key_logs.milliseconds_per_tick(own.to_numpy())).dropna()
    if units.empty:
        raise rows.table.error(
            f"keys come {gaps.median():g} apart, which is no typist's pace in s, ms, µs or ns. Check press=.", press
        )
    if units.nunique() > 1:
        one, other = (f"{rows.names[user]}'s are in {_UNITS[units[user]]}" for user in (units.idxmin(), units.idxmax()))
        raise rows.table.error(f"the times are not in one unit: {one}, and {other}. Convert them.", press)
    hold = (typed["release"] - typed["press"]).median() * units.iloc[0]
    if not 0 <= hold <= key_logs.LONGEST_HOLD_MS / 5:
        what = "released before it is pressed" if hold < 0 else f"held for {hold / 1000:,.0f} s"
        raise rows.table.error(
            f"the usual key is {what}. press= and release= must name two times on one clock.", release
        )
    return units.iloc[0]
