"""Seeded stand-ins for the data sets, written in the real file formats."""

import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from authbook import store, vocabulary
from authbook.data import cmu, keystrokes, motionsense, rhu
from authbook.data.sources import DATA_SETS, Source
from authbook.fits.identity import identify_call


def write_motionsense(path: Path, seed: int = 0, long_rows: int = 500, short_rows: int = 200) -> None:
    """People who differ in gait, with a phone that sits differently in each recording."""
    rng = np.random.default_rng(seed)
    with zipfile.ZipFile(path, "w") as archive:
        for subject in vocabulary.SUBJECTS:
            pace, reach = rng.uniform(0.7, 1.3), rng.uniform(0.3, 1.5, (2, 12))
            phase, posture = rng.uniform(0, 2 * np.pi, (2, 12)), rng.normal(0, 0.3, 12)
            for activity, trials in vocabulary.TRIALS_OF.items():
                vigour = {"jog": 1.5, "sit": 0.02, "stand": 0.03}.get(activity, 1.0)
                for trial in trials:
                    rows = (long_rows if trial in vocabulary.LONG_TRIALS else short_rows) + rng.integers(40)
                    angle = 2 * np.pi * pace * (np.arange(rows)[:, None] / motionsense.RATE + rng.random())
                    gait = reach[0] * np.sin(angle + phase[0]) + reach[1] * np.sin(2 * angle + phase[1]) / 2
                    pocket = posture + rng.normal(0, 0.3, 12)
                    pocket[6:] = 0
                    values = pocket + vigour * (gait + rng.normal(0, 0.25, gait.shape))
                    name = f"A_DeviceMotion_data/{motionsense.file_name(subject, trial, activity)}"
                    table = pd.DataFrame(values.round(6), columns=vocabulary.CHANNELS)
                    archive.writestr(zipfile.ZipInfo(name), table.to_csv(lineterminator="\n"))


def typing(rng: np.random.Generator, samples: int, keys: int) -> tuple[np.ndarray, np.ndarray]:
    """One typist's press and release times in seconds, each of shape (samples, keys)."""
    practice = np.linspace(0.15, -0.15, samples)[:, None]
    gaps = rng.normal(-1.1, 0.25) + rng.normal(0, 0.2, keys) + practice
    holds = rng.normal(-2.5, 0.2) + rng.normal(0, 0.1, keys)
    press = np.cumsum(rng.lognormal(gaps, 0.3, (samples, keys)), axis=1)
    press = (press - press[:, :1]).round(3)
    return press, (press + rng.lognormal(holds, 0.2, (samples, keys))).round(3)


def write_rhu(path: Path, seed: int = 0) -> None:
    rng = np.random.default_rng(seed)
    codes = [190 if letter == "." else ord(letter.upper()) for letter in vocabulary.RHU_PASSWORD]
    events, sample = [], 0
    for user in vocabulary.RHU_USERS:
        for repetition, times in enumerate(zip(*typing(rng, rng.integers(15, 23), len(codes)), strict=True), 1):
            sample += 1
            for code, press, release in zip(codes, *times, strict=True):
                events.append(f"({user},{sample},{code},{press},{release},{repetition})")
    path.write_bytes(rhu.INSERT + f" {','.join(events)};\n".encode())


def write_cmu(path: Path, seed: int = 0, users: int = 12, sessions: int = 4, repetitions: int = 12) -> None:
    rng = np.random.default_rng(seed)
    names = {}
    for number, (key, after) in enumerate(zip(cmu.KEYS, [*cmu.KEYS[1:], None], strict=True), 1):
        names[f"PR_{number}"] = f"H.{key}"
        if after:
            names |= {f"PP_{number}": f"DD.{key}.{after}", f"RP_{number}": f"UD.{key}.{after}"}
    rows = [keystrokes.timings(*typing(rng, sessions * repetitions, len(cmu.KEYS))) for _ in range(users)]
    labels = [[f"s{user + 2:03}" for user in range(users)], range(1, sessions + 1), range(1, repetitions + 1)]
    index = pd.MultiIndex.from_product(labels, names=["subject", "sessionIndex", "rep"])
    pd.concat(rows)[list(names)].rename(columns=names).set_axis(index).to_csv(path, float_format="%.4f")


_WRITERS: dict[str, Callable[[Path], None]] = {"cmu": write_cmu, "motionsense": write_motionsense, "rhu": write_rhu}


def simulated(name: str) -> Source:
    """The stand-in for a data set, written into the cache on first use."""
    path = store.entry("simulated", f"{identify_call(_WRITERS[name])}-{DATA_SETS[name].file}")
    seal = path.with_suffix(".stamp")
    if not path.exists() or store.read(seal) != store.stamp(path):
        with store.replacing(path) as scratch:
            _WRITERS[name](scratch)
        store.write(seal, store.stamp(path))
    return Source(path, simulated=True)
