"""Hoang, Choi and Nguyen's walks: a bare accelerometer in a trouser pocket, at about 25 Hz."""

import zipfile
from pathlib import Path

import numpy as np
import pandas as pd

from authbook.data import archive, streams
from authbook.data.dataset import Source
from authbook.data.download import Bundle
from authbook.data.motionsense import RATE
from authbook.data.recordings import Recordings

CHANNELS = ["x", "y", "z"]


def load(source: Source) -> pd.DataFrame:
    """The raw log: user, walk, time (ms) and acceleration (m/s²). Walks are numbered by time, not by file name."""
    log = archive.tables(source, r"ID\d+_[^/]*Accelerometer_\d+\.txt", names=["time", *CHANNELS], dtype=float)
    files = log.index.get_level_values(0)
    log.insert(0, "user", files.map({file: file.partition("_")[0] for file in files.unique()}))
    started = log["time"].groupby(level=0).transform("min")
    log.insert(1, "walk", started.groupby(log["user"]).rank(method="dense").astype(int))
    log = log.sort_values(["user", "walk", "time"], kind="stable", ignore_index=True)
    archive.verify(source, log)
    return log


def recordings(log: pd.DataFrame) -> Recordings:
    """At the book's rate. A walk is a trial."""
    parts = {}
    for (user, walk), rows in log.groupby(["user", "walk"]):
        seconds = (rows["time"] - rows["time"].iloc[0]).to_numpy() / 1000
        for number, (times, values) in enumerate(streams.unbroken(seconds, rows[CHANNELS].to_numpy())):
            at = times[0] + streams.moments(times[-1] - times[0])
            parts[user, walk, "walk", number] = streams.sampled(times, values, at)
    return Recordings.merge(parts, CHANNELS, RATE)


def simulate(path: Path, seed: int = 0, users: int = 36, walks: int = 4) -> None:
    rng = np.random.default_rng(seed)
    with zipfile.ZipFile(path, "w") as archived:
        for user in range(1, users + 1):
            pace, reach, phase = rng.uniform(0.8, 1.1), rng.uniform(1, 4, (3, 1, 3)), rng.uniform(0, 7, (3, 1, 3))
            for walk in range(walks):
                ms = np.cumsum(rng.integers(35, 46, 500))
                harmonics = 2 * np.pi * pace * np.arange(1, 4)[:, None, None] * ms[:, None] / 1000
                values = (reach * np.sin(harmonics + phase)).sum(axis=0) + rng.normal([0, 9.8, 1], 0.4, (len(ms), 3))
                table = pd.DataFrame(values.round(4), 1_356_000_000_000 + 60_000 * (walks * user + walk) + ms)
                name = f"DATASET/ID{user:02}_M_0_Accelerometer_{walk}.txt"
                archived.writestr(zipfile.ZipInfo(name), table.to_csv(header=False))


DATA_SET = Bundle(
    title="Hoang's gait data",
    citation="hoang2015",
    terms="academic use only",
    url="https://github.com/thanghoang/GaitAuth/archive/4c26ec0499262aa1f81b7ea10b10ced31de7382f.zip",
    name="GaitAuth.zip",
    sha256="eedadb1f24e63f43f34c11b4ba67c0e6573a168e658902c8ba979fd1a7e12134",
    load=load,
    simulate=simulate,
)
