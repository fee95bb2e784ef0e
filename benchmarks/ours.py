"""Our side of each benchmark, through the calls that the notebooks make."""

from pathlib import Path
from typing import Any

import numpy as np

from authbook.data import motionsense
from authbook.data.sources import Source
from authbook.experiments.one3a import Generation
from authbook.experiments.search import search
from authbook.fits import pool
from authbook.models.networks import Network


def select(searches: list[tuple]) -> list[tuple]:
    results = pool.run([pool.Fit(search, arguments) for arguments in searches])
    return [(result.value["support"].tolist(), result.value["fitness"]) for result in results]


def train(work: dict[str, Any]) -> None:
    def fit(seed: int) -> None:
        Network("hybrid", work["epochs"], seed=seed).fit(work["windows"], work["users"])

    pool.run([pool.Fit(fit, (seed,)) for seed in range(work["count"])])


def generate(users: list[np.ndarray]) -> None:
    pool.run([Generation().fit(user, real) for user, real in enumerate(users)])


def read(folder: Path) -> int:
    return len(motionsense.load(Source(folder, simulated=True)))
