"""The baselines: what a researcher would write with the same libraries, at their default threading."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.base import clone
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.model_selection import GroupKFold

from authbook.models.authenticators.inertial import statistics


def select(searches: list[tuple]) -> list[tuple]:
    return [_search(selector, X, y, train, test) for selector, _, X, y, train, test in searches]


def _search(settings: Any, X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> tuple:
    from mealpy import HHO, FloatVar

    from authbook.models.one3a.greedy import GreedyWOA

    X_train, X_test, y_train, y_test = X[train], X[test], y[train], y[test]

    def fitness(position: np.ndarray) -> float:
        mask = position > 0.5
        if not mask.any():
            return 2.0
        accuracy = clone(settings.estimator).fit(X_train[:, mask], y_train).score(X_test[:, mask], y_test)
        return settings.weight * (1 - accuracy) + (1 - settings.weight) * mask.mean()

    kind = {"GreedyWOA": GreedyWOA, "HHO": HHO.OriginalHHO}[settings.optimiser]
    problem = {"bounds": FloatVar([0.0] * X.shape[1], [1.0] * X.shape[1]), "obj_func": fitness, "log_to": None}
    best = kind(settings.generations, settings.population).solve(problem, seed=settings.random_state)
    return (best.solution > 0.5).tolist(), best.target.fitness


def train(work: dict[str, Any]) -> None:
    import keras
    from keras import layers

    X = np.asarray(work["windows"])
    X = (X - X.mean(axis=(0, 1))) / X.std(axis=(0, 1))
    users, y = np.unique(work["users"], return_inverse=True)
    for _ in range(work["count"]):
        model = keras.Sequential(
            [
                layers.Input(X.shape[1:]),
                layers.Conv1D(64, 3, activation="relu"),
                layers.Conv1D(64, 3, activation="relu"),
                layers.MaxPooling1D(2),
                layers.Bidirectional(layers.LSTM(60, return_sequences=True)),
                layers.Bidirectional(layers.LSTM(60)),
                layers.Dense(len(users), activation="softmax"),
            ]
        )
        model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
        model.fit(X, y, batch_size=120, epochs=work["epochs"], verbose=0)


def classical(rows: tuple) -> list[list]:
    from catboost import CatBoostClassifier
    from lightgbm import LGBMClassifier
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.tree import DecisionTreeClassifier

    windows, y, train, test = rows
    X = np.asarray(windows)[:, 0]
    models = [
        RandomForestClassifier(random_state=0),
        CatBoostClassifier(100, random_seed=0, verbose=False, allow_writing_files=False),
        LGBMClassifier(random_state=0, verbose=-1),
        KNeighborsClassifier(),
        DecisionTreeClassifier(random_state=0),
    ]
    return [model.fit(X[train], y[train]).predict(X[test]).ravel().tolist() for model in models]


def generate(users: list[np.ndarray]) -> None:
    from ctgan import CTGAN

    for real in users:
        gan = CTGAN()
        gan.fit(pd.DataFrame(real).add_prefix("feature_"))
        gan.sample(20 * len(real))


def _features(kind: str, log: pd.DataFrame) -> np.ndarray:
    """One entry's timings and touches, or the statistics of one walk's windows."""
    if kind == "typing":
        press, release, *touch = log[["press", "release", "pressure", "area", "x", "y"]].to_numpy().T
        return np.hstack([np.diff(press), release - press, press[1:] - release[:-1], np.diff(release), *touch])[None]
    time = log["time"].to_numpy()
    signal = np.column_stack([np.interp(np.arange(time[0], time[-1], 20), time, log[axis]) for axis in "xyz"])
    return statistics(sliding_window_view(signal, 128, axis=0)[::25].transpose(0, 2, 1))


def _enrolled(work: dict[str, Any]) -> tuple[ExtraTreesClassifier, float]:
    """Extra trees, with a threshold from as many folds of held-out people as ours takes."""
    kind, log = work["kind"], work["log"]
    parts = {key: _features(kind, rows) for key, rows in log.groupby(["user", "entry" if kind == "typing" else "walk"])}
    X, users = (
        np.vstack(list(parts.values())),
        np.concatenate([[user] * len(rows) for (user, _), rows in parts.items()]),
    )
    model, own = ExtraTreesClassifier(class_weight="balanced", random_state=0), users == work["owner"]
    scores = []
    for _, held_out in GroupKFold(10 if kind == "typing" else 4).split(X[~own], groups=users[~own]):
        strangers = np.isin(users, users[~own][held_out])
        scores.append(model.fit(X[~strangers], own[~strangers]).predict_proba(X[strangers])[:, 1])
    return model.fit(X, own), np.quantile(np.concatenate(scores), 0.98)


def enrol(work: dict[str, Any]) -> None:
    _enrolled(work)


def decide(work: dict[str, Any]) -> Callable[[list], int]:
    model, threshold = _enrolled(work)
    return lambda logs: len([model.predict_proba(_features(work["kind"], log))[0, 1] > threshold for log in logs])


def read(folder: Path) -> int:
    return len(pd.concat(pd.read_csv(file, index_col=0) for file in sorted(folder.rglob("sub_*.csv"))))
