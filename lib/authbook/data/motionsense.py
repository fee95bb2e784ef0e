"""MotionSense, from its zip file or from a folder."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from authbook import store
from authbook.data.dataset import DataSet, Source
from authbook.data.recordings import Recordings
from authbook.fits.identity import identify_call
from authbook.vocabulary import CHANNELS, FOLDER_OF, LONG_TRIALS, SUBJECTS, TRIALS_OF

RATE = 50
_ACTIVITY_OF = {folder: activity for activity, folder in FOLDER_OF.items()}
# Anchored on "sub_", which passes over the "._sub_1.csv" files that macOS adds.
_RECORDING = re.compile(rf"(?:^|/)({'|'.join(_ACTIVITY_OF)})_(\d+)/sub_(\d+)\.csv$", re.IGNORECASE)
_CHECKSUMS = Path(__file__).with_name("motionsense.checksums")


@dataclass(frozen=True, kw_only=True)
class Part:
    """Some of the recordings and channels. None is all."""

    source: Source
    subjects: Sequence[int] | None = None
    trials: Sequence[int] | None = None
    activities: Sequence[str] | None = None
    channels: Sequence[str] | None = None

    def load(self) -> Recordings:
        return load(self.source).select(self.channels, user=self.subjects, trial=self.trials, activity=self.activities)


def load(source: Source) -> Recordings:
    """All recordings, after checking them against the published ones."""
    recordings = _read_once(source)
    if not source.simulated:
        _verify(recordings, source)
    return recordings


def _read_once(source: Source) -> Recordings:
    entry = store.entry("parsed", identify_call(_read, store.stamp(source.path)))
    index, values = store.read(entry.with_suffix(".index")), store.read_array(entry)
    if index is not None and values is not None:
        return Recordings(values, tuple(CHANNELS), index, RATE)
    recordings = _read(source)
    store.write_array(entry, recordings.values)
    store.write(entry.with_suffix(".index"), recordings.index)
    return recordings


def _read(source: Source) -> Recordings:
    """Parse anything in MotionSense's format, ordered by subject and trial."""
    parts: dict[tuple, np.ndarray] = {}
    for match, content in _recording_files(source):
        folder, trial, subject = match.groups()
        key = int(subject), int(trial), _ACTIVITY_OF[folder.lower()]
        values = _parse(content, source, match.string)
        if key in parts and not np.array_equal(parts[key], values):
            raise source.damaged(f"it has two different copies of {file_name(*key)}")
        parts[key] = values
    if not parts:
        raise source.damaged("it has no files named like wlk_7/sub_1.csv")
    return Recordings.merge(dict(sorted(parts.items())), CHANNELS, RATE)


def file_name(subject: int, trial: int, activity: str) -> str:
    return f"{FOLDER_OF[activity]}_{trial}/sub_{subject}.csv"


def _recording_files(source: Source) -> Iterator[tuple[re.Match, bytes]]:
    path = source.path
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
        raise source.damaged(f"it is cut short or corrupt ({error})") from error


def _parse(content: bytes, source: Source, name: str) -> np.ndarray:
    try:
        values = pd.read_csv(io.BytesIO(content), usecols=CHANNELS, dtype=float)[CHANNELS].to_numpy()
    except ValueError as error:
        problem = f"{name} is not a comma-separated table of the 12 channels ({error})"
        raise source.damaged(problem) from error
    if not np.isfinite(values).all():
        row = np.flatnonzero(~np.isfinite(values).all(axis=1))[0] + 2
        raise source.damaged(f"{name} lacks a value in row {row}")
    return values


def _verify(recordings: Recordings, source: Source) -> None:
    published = dict(line.split() for line in _CHECKSUMS.read_text().splitlines())
    found = {file_name(r.user, r.trial, r.activity): r.content for r in recordings.index.itertuples()}
    wrong = sorted(name for name in published | found if published.get(name) != found.get(name))
    if wrong:
        state = "is missing" if wrong[0] not in found else "differs from the original"
        others = f", and {len(wrong) - 1} more files are wrong too" if len(wrong) > 1 else ""
        raise source.damaged(f"{wrong[0]} {state}{others}")


def simulate(path: Path, seed: int = 0, long_rows: int = 500, short_rows: int = 200) -> None:
    """People who differ in gait, with a phone that sits differently in each recording."""
    rng = np.random.default_rng(seed)
    with zipfile.ZipFile(path, "w") as archive:
        for subject in SUBJECTS:
            pace, reach = rng.uniform(0.7, 1.3), rng.uniform(0.3, 1.5, (2, 12))
            phase, posture = rng.uniform(0, 2 * np.pi, (2, 12)), rng.normal(0, 0.3, 12)
            for activity, trials in TRIALS_OF.items():
                vigour = {"jog": 1.5, "sit": 0.02, "stand": 0.03}.get(activity, 1.0)
                for trial in trials:
                    rows = (long_rows if trial in LONG_TRIALS else short_rows) + rng.integers(40)
                    angle = 2 * np.pi * pace * (np.arange(rows)[:, None] / RATE + rng.random())
                    gait = reach[0] * np.sin(angle + phase[0]) + reach[1] * np.sin(2 * angle + phase[1]) / 2
                    pocket = posture + rng.normal(0, 0.3, 12)
                    pocket[6:] = 0
                    values = pocket + vigour * (gait + rng.normal(0, 0.25, gait.shape))
                    name = f"A_DeviceMotion_data/{file_name(subject, trial, activity)}"
                    table = pd.DataFrame(values.round(6), columns=CHANNELS)
                    archive.writestr(zipfile.ZipInfo(name), table.to_csv(lineterminator="\n"))


DATA_SET = DataSet(
    title="MotionSense",
    citation="malekzadeh2019",
    terms="MIT licence",
    url="https://raw.githubusercontent.com/mmalekzadeh/motion-sense/"
    "261cb0d60611a049ab38127738e42cc510ed50f4/data/A_DeviceMotion_data.zip",
    sha256="bc632abddbb1e92db31daa7b740710bc8f756f90febe385e6f1dc32ff8d92285",
    load=load,
    simulate=simulate,
)
