"""Reads MotionSense, from its zip file or from a folder."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from authbook import store
from authbook.data.recordings import Recordings
from authbook.data.sources import Source, damaged, locate
from authbook.fits.identity import identify_call
from authbook.vocabulary import CHANNELS, FOLDER_OF

RATE = 50
_ACTIVITY_OF = {folder: activity for activity, folder in FOLDER_OF.items()}
# Anchored on "sub_", which passes over the "._sub_1.csv" files that macOS adds.
_RECORDING = re.compile(rf"(?:^|/)({'|'.join(_ACTIVITY_OF)})_(\d+)/sub_(\d+)\.csv$", re.IGNORECASE)
_CHECKSUMS = Path(__file__).with_name("motionsense.checksums")


def load(
    source: Source | None = None,
    subjects: Sequence[int] | None = None,
    trials: Sequence[int] | None = None,
    activities: Sequence[str] | None = None,
    channels: Sequence[str] | None = None,
) -> Recordings:
    """The recordings asked for (by default all), after checking them against the published ones."""
    source = source or locate("motionsense")
    recordings = _read_once(source.path)
    if not source.simulated:
        _verify(recordings, source.path)
    return recordings.select(channels, user=subjects, trial=trials, activity=activities)


def _read_once(path: Path) -> Recordings:
    entry = store.entry("parsed", identify_call(read, store.stamp(path)))
    index, values = store.read(entry.with_suffix(".index")), store.read_array(entry)
    if index is not None and values is not None:
        return Recordings(values, tuple(CHANNELS), index, RATE)
    recordings = read(path)
    store.write_array(entry, recordings.values)
    store.write(entry.with_suffix(".index"), recordings.index)
    return recordings


def read(path: Path) -> Recordings:
    """Parse anything in MotionSense's format, ordered by subject and trial."""
    parts: dict[tuple, np.ndarray] = {}
    for match, content in _recording_files(path):
        folder, trial, subject = match.groups()
        key = int(subject), int(trial), _ACTIVITY_OF[folder.lower()]
        values = _parse(content, path, match.string)
        if key in parts and not np.array_equal(parts[key], values):
            raise damaged("motionsense", path, f"it has two different copies of {file_name(*key)}")
        parts[key] = values
    if not parts:
        raise damaged("motionsense", path, "it has no files named like wlk_7/sub_1.csv")
    return Recordings.merge(dict(sorted(parts.items())), CHANNELS, RATE)


def file_name(subject: int, trial: int, activity: str) -> str:
    return f"{FOLDER_OF[activity]}_{trial}/sub_{subject}.csv"


def checksums(recordings: Recordings) -> dict[str, str]:
    return {file_name(r.user, r.trial, r.activity): r.content for r in recordings.index.itertuples()}


def _recording_files(path: Path) -> Iterator[tuple[re.Match, bytes]]:
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            if match := _RECORDING.search(file.relative_to(path).as_posix()):
                yield match, file.read_bytes()
        return
    try:
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if match := _RECORDING.search(name):
                    yield match, archive.read(name)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise damaged("motionsense", path, f"it is cut short or corrupt ({error})") from error


def _parse(content: bytes, path: Path, name: str) -> np.ndarray:
    try:
        values = pd.read_csv(io.BytesIO(content), usecols=CHANNELS, dtype=float)[CHANNELS].to_numpy()
    except ValueError as error:
        problem = f"{name} is not a comma-separated table of the 12 channels ({error})"
        raise damaged("motionsense", path, problem) from error
    if not np.isfinite(values).all():
        row = np.flatnonzero(~np.isfinite(values).all(axis=1))[0] + 2
        raise damaged("motionsense", path, f"{name} lacks a value in row {row}")
    return values


def _verify(recordings: Recordings, path: Path) -> None:
    published = dict(line.split() for line in _CHECKSUMS.read_text().splitlines())
    found = checksums(recordings)
    wrong = sorted(name for name in published | found if published.get(name) != found.get(name))
    if wrong:
        state = "is missing" if wrong[0] not in found else "differs from the original"
        others = f", and {len(wrong) - 1} more files are wrong too" if len(wrong) > 1 else ""
        raise damaged("motionsense", path, f"{wrong[0]} {state}{others}")
