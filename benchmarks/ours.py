"""Our side of each benchmark, through the calls that the notebooks make."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from authbook.authenticators import GaitAuthenticator, TypingAuthenticator
from authbook.data import motionsense
from authbook.data.dataset import Source
from authbook.evaluation.classify import classify
from authbook.fits import pool
from authbook.models import classical as models
from authbook.models.neural.networks import Network
from authbook.models.one3a.search import search
from authbook.studies.keystroke.one3a import Generation


def select(searches: list[tuple]) -> list[tuple]:
    results = pool.run([pool.Fit(search, arguments) for arguments in searches])
    return [(result.value["support"].tolist(), result.value["fitness"]) for result in results]


def train(work: dict[str, Any]) -> None:
    def fit(seed: int) -> None:
        Network("hybrid", work["epochs"], seed=seed).fit(work["windows"], work["users"])

    pool.run([pool.Fit(fit, (seed,)) for seed in range(work["count"])])


def classical(rows: tuple) -> list[list]:
    settings = {"trees": 100, "rounds": 100, "neighbours": 5, "scaling": "none", "seed": 0}
    built = [models.build(name, **settings) for name in ("rf", "catboost", "lightgbm", "knn", "tree")]
    results = pool.run([pool.Fit(classify, (model, *rows, np.array([], int))) for model in built])
    return [result.value.predicted.tolist() for result in results]


def generate(users: list[np.ndarray]) -> None:
    pool.run([Generation().fit(user, real) for user, real in enumerate(users)])


def _enrolled(work: dict[str, Any]) -> TypingAuthenticator | GaitAuthenticator:
    log, own = work["log"], work["log"]["user"] == work["owner"]
    authenticator = TypingAuthenticator(log[~own]) if work["kind"] == "typing" else GaitAuthenticator(log[~own])
    authenticator.enrol("owner", log[own])
    return authenticator


def enrol(work: dict[str, Any]) -> None:
    _enrolled(work)


def decide(work: dict[str, Any]) -> Callable[[list], int]:
    authenticator = _enrolled(work)
    return lambda attempts: len([authenticator.judge("owner", attempt) for attempt in attempts])


def read(folder: Path) -> int:
    return len(motionsense.load(Source(motionsense.DATA_SET, folder, simulated=True)))
