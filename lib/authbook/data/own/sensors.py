"""Tells a log's sensors and phones apart, by a column or by the files' names."""

import re

import numpy as np

from authbook.data.axes import vectors_among
from authbook.data.own import cells
from authbook.data.own.files import File
from authbook.data.own.people import Rows

_SENSOR = re.compile(
    r"(?<![a-z])((total|linear|user|body)[ _-]?)?"
    r"(acc(el[a-z]*)?|gyro?(scope)?|grav(ity)?|mag(net[a-z]*)?|orientation|rotation[a-z]*)(uncalibrated)?(?![a-z])",
    re.IGNORECASE,
)
_MOST_STREAMS = 12


def by_file_name(files: list[File]) -> list[File]:
    """If the names speak of several sensors, the files of those, each labelled with its own."""
    if "sensor" in files[0].labels:
        return files
    # The last mention counts, since a folder above may speak of sensors in general.
    named = [(file, list(_SENSOR.finditer(file.path.with_suffix("").as_posix()))) for file in files]
    found = [file.with_sensor(matches[-1], 0) for file, matches in named if matches]
    return found if len({file.labels["sensor"] for file in found}) > 1 else files


def _by_columns(rows: Rows) -> tuple[np.ndarray, list[str]]:
    """Some loggers give each sensor its own columns, and fill only one sensor's in each row."""
    names = rows.columns.free()
    filled = {names[x]: rows.table.cells[names[x]].notna().to_numpy() for x, *_ in vectors_among(names)}
    if len(filled) > 1 and np.sum(list(filled.values()), axis=0).max() == 1:
        return np.argmax(list(filled.values()), axis=0), list(filled)
    return np.zeros(len(rows.users), int), [""]


def streams_of(rows: Rows, runs: np.ndarray) -> tuple[np.ndarray, list[str], np.ndarray]:
    """Each row's sensor, the sensors' names, and each row's phone."""
    columns = rows.columns
    sensor, device = columns.find("sensor"), columns.find("device")
    wished = set().union(*columns.wishes())
    for column in columns.free():
        if column in wished:
            continue
        kinds = cells.labels(rows.table.cells[column][:5000]).str.casefold()
        changes = (kinds.groupby(runs[:5000]).shift().fillna(kinds) != kinds).mean()
        is_word = columns.parsed(column)[1].mean() > 0.5
        if is_word and not sensor and 1 < kinds.nunique() <= _MOST_STREAMS and all(map(_SENSOR.search, kinds.unique())):
            sensor, columns.uses[column] = column, "sensor"
        elif (
            1 < kinds.nunique() <= _MOST_STREAMS
            and changes > (0.25 if is_word else 0.97)
            and (is_word or kinds.nunique() < 4)
        ):
            raise rows.table.error(
                f"it goes back and forth between {', '.join(kinds.unique()[:3])}, as if several streams were "
                f"interleaved. Give sensor={column} or device={column}, or else exclude={column}.",
                column,
            )
    codes, names = columns.labels(sensor) if sensor else _by_columns(rows)
    if len(names) > _MOST_STREAMS:
        raise rows.table.error(
            f"it names {len(names):,} sensors, and at most {_MOST_STREAMS} can be read.", str(sensor)
        )
    return codes, names, columns.labels(device)[0] if device else np.zeros_like(runs)
