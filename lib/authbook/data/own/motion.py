"""Reads motion: a row for each sensor reading."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from authbook.data import streams
from authbook.data.axes import vectors_among
from authbook.data.motionsense import RATE
from authbook.data.own import cells, clocks, physics, sensors
from authbook.data.own.features import features, no_features
from authbook.data.own.layout import Layout
from authbook.data.own.people import Read, Rows
from authbook.data.recordings import Recordings
from authbook.errors import InputError

FEWEST_SECONDS = 20
SHORTEST_RECORDING_SECONDS = 2.56


class _Piece(NamedTuple):
    """One sensor's readings, without a gap."""

    seconds: np.ndarray
    values: np.ndarray
    origin: float  # the clock's time at second zero, in seconds


def read(path: str | Path, layout: Layout) -> Read[Recordings]:
    """Recordings at the book's rate. A session is a trial."""
    rows = Rows(path, layout, sensors.by_file_name)
    columns = rows.columns
    columns.spread_lists(as_axes=True)
    activities, activity_names = np.zeros_like(rows.users), ["all"]
    if column := columns.find("activity"):
        activities, activity_names = columns.labels(column)
    clock = columns.find("time", prefer=lambda name: "elapsed" not in name)
    # Files that differ only in their sensor's name hold one recording.
    stems = {label: file.recording or label for label, file in rows.table.files.items()}
    labels = pd.DataFrame({"user": rows.users, "trial": rows.sessions, "activity": activities})
    labels["file"] = pd.factorize(rows.table.by_file(stems))[0]
    sensor, sensor_names, labels["device"] = sensors.streams_of(rows, labels.groupby(list(labels)).ngroup().to_numpy())
    run = labels.groupby(list(labels)).ngroup().to_numpy()
    channels, pieces = _by_sensor(rows, clock, run, sensor, sensor_names)

    first, found = labels.groupby(run).first(), []
    for number in sorted(set.union(*map(set, pieces))):
        user, trial, activity = first.loc[number, ["user", "trial", "activity"]]
        together = list(_together([one.get(number, []) for one in pieces])) or [(0, np.empty((0, 0)))]
        found += [(user, trial, activity_names[activity], start, values) for start, values in together]
    index = pd.DataFrame(found, columns=["user", "trial", "activity", "start", "values"])
    index["seconds"] = index["values"].map(len) / RATE
    if short := (index["seconds"] < SHORTEST_RECORDING_SECONDS).sum():
        why = f"shorter than {SHORTEST_RECORDING_SECONDS} s" + (
            ", while all sensors were on" if len(pieces) > 1 else ""
        )
        rows.table.notes.append((cells.counted(short, "recording"), why))
    index = index[index["seconds"] >= SHORTEST_RECORDING_SECONDS]
    seconds = index.groupby("user")["seconds"].sum().round(1)
    kept = rows.with_enough(seconds, FEWEST_SECONDS, "seconds")
    index = _in_time_order(index[index["user"].isin(kept)])
    parts = {(one.user, one.trial, one.activity, n): one.values for n, one in enumerate(index.itertuples())}
    gravity = physics.check_gravity(parts, channels, rows.names, layout.gravity)
    rates = [1 / np.median(np.diff(one.seconds)) for some in pieces for own in some.values() for one in own]
    low, high = (
        f"{rate:.3g}" if rate < 1000 else f"{rate:.0f}" for rate in np.quantile(rates, [0.02, 0.98], method="nearest")
    )
    facts = {
        "Users": len(kept),
        "Sessions for each user": rows.span(index.groupby("user")["trial"].nunique())
        if rows.session_column
        else rows.no_sessions(),
        "Recordings": len(parts),
        "Seconds for each user": rows.span(seconds[kept]),
        "Readings a second": (low if low == high else f"{low} to {high}")
        + ("" if {low, high} == {"50"} else f", resampled to {RATE}"),
        "Channels": len(channels),
        "Sensors (x, y, z)": "; ".join(", ".join(channels[axis] for axis in axes) for axes in vectors_among(channels))
        or "none",
        "Gravity": gravity,
    }
    return rows.result(Recordings.merge(parts, channels, RATE), facts)


def tidy(found: Read[Recordings]) -> pd.DataFrame:
    """user, session, activity, recording and the channels, at the book's rate."""
    index = found.data.index.rename(columns={"trial": "session"})
    index = index.assign(
        user=index["user"].map(found.names.__getitem__), recording=index.groupby("user").cumcount() + 1
    )
    labels = index.loc[index.index.repeat(index["rows"]), ["user", "session", "activity", "recording"]]
    return pd.concat(
        [labels.reset_index(drop=True), pd.DataFrame(found.data.values, columns=found.data.channels)], axis=1
    )


def _by_sensor(
    rows: Rows, clock: str | None, run: np.ndarray, sensor: np.ndarray, names: list[str]
) -> tuple[list[str], list[dict[int, list[_Piece]]]]:
    """All channels' names; and for each sensor, the pieces of each run."""
    times, in_seconds = rows.columns.clock(clock, run) if clock else (None, False)
    unit = 1 if in_seconds else clocks.unit_in_name(clock or "")
    tables = {name: features(rows.columns, rows.users, run, sensor == code) for code, name in enumerate(names)}
    channels, pieces = [], []
    for code, (name, table) in enumerate(tables.items()):
        if table.empty:
            continue
        places = np.flatnonzero(sensor == code)
        usable = rows.complete(table if times is None else table.assign(**{str(clock): times.to_numpy()[places]}))
        _refuse_lost_axis(rows, list(table))
        shared = sum(set(table) & set(other) != set() for other in tables.values()) > 1
        channels += [f"{name} {column}" if shared else column for column in table]
        values, places, stray, own = table.to_numpy()[usable], places[usable], np.zeros(len(run), bool), {}
        for number, among in pd.Series(places).groupby(run[places]).indices.items():
            ticks = np.arange(len(among), dtype=float) if times is None else times.to_numpy()[places[among]]
            stray[places[among]] = far = clocks.strays(ticks)
            source = rows.table.cells.index[places[among[0]]][0]
            own[number] = list(_pieces(ticks[~far], values[among[~far]], unit, rows.columns.layout.rate, source))
        rows.table.note(stray, "its time is far from those of the rows around it")
        pieces.append(own)
    if not channels:
        raise no_features(rows.columns)
    return channels, pieces


def _refuse_lost_axis(rows: Rows, channels: list[str]) -> None:
    names = list(rows.table.cells)
    for axes in ([names[axis] for axis in vector] for vector in vectors_among(names)):
        for lost in (axis for axis in axes if "text" in rows.columns.uses.get(axis, "") and set(axes) & set(channels)):
            rows.columns.numbers(lost)  # which names the first cell that is no number


def _pieces(ticks: np.ndarray, values: np.ndarray, unit: float | None, rate: float | None, source: str) -> list[_Piece]:
    found = []
    for places, times in clocks.stretches(ticks):
        tick = clocks.seconds_per_tick(times, unit, rate)
        if np.isnan(tick) and len(places) >= 20:
            raise InputError(f"{source} has no clock that tells its rate. Name one with time=, or give, say, rate=50.")
        physics.refuse_interleaved(values[places], source)
        for seconds, readings in streams.unbroken((times - times[0]) * tick, values[places]):
            pace = 1 / np.median(np.diff(seconds))
            if len(seconds) >= 20 and not rate and not 0.99 * streams.SLOWEST_RATE <= pace <= streams.FASTEST_RATE:
                raise InputError(
                    f"{source}: its clock gives {pace:.3g} readings a second, and a phone's sensors give "
                    f"{streams.SLOWEST_RATE} to {streams.FASTEST_RATE:,}. Check time=, or give rate=."
                )
            found.append(_Piece(seconds, readings, times[0] * tick))
    return found


def _together(by_sensor: list[list[_Piece]]) -> list[tuple[float, np.ndarray]]:
    """The start and the readings of each stretch in which every sensor was on."""
    spans = [(one.origin + one.seconds[0], one.origin + one.seconds[-1], [one]) for one in by_sensor[0]]
    for pieces in by_sensor[1:]:
        starts, stops = (np.array([one.origin + one.seconds[end] for one in pieces]) for end in (0, -1))
        # If the clock started again, several pieces cover one time. They then belong together in their order.
        in_step = len(pieces) == len(spans) and (np.diff(starts) < (stops - starts)[:-1]).any()
        spans = [
            (max(start, starts[n]), min(stop, stops[n]), [*own, pieces[n]])
            for place, (start, stop, own) in enumerate(spans)
            for n in np.flatnonzero((starts < stop) & (stops > start))
            if not in_step or n == place
        ]
    found = []
    for start, stop, own in spans:
        at = streams.moments(stop - start)
        found.append(
            (
                start,
                np.hstack(
                    [
                        streams.sampled(one.seconds, one.values, at + max(start - one.origin, one.seconds[0]))
                        for one in own
                    ]
                ),
            )
        )
    return found


def _in_time_order(index: pd.DataFrame) -> pd.DataFrame:
    """Where a user's clock runs on through all their recordings, it orders the sessions better than their names do."""
    ordered = []
    for _, own in index.groupby("user"):
        by_time = own.sort_values("start", kind="stable")
        if (by_time["start"].diff() >= by_time["seconds"].shift() - 1)[1:].all() and by_time["start"].iloc[0] > 1e9:
            own = by_time.assign(trial=pd.factorize(by_time["trial"])[0] + 1)
        ordered.append(own)
    return pd.concat(ordered)
