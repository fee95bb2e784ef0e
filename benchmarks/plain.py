"""The baselines: what a researcher would write with the same libraries, at their default threading."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone


def select(searches: list[tuple]) -> list[tuple]:
    return [_search(selector, X, y, train, test) for selector, _, X, y, train, test in searches]


def _search(settings: Any, X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> tuple:
    from mealpy import HHO, WOA, FloatVar

    X_train, X_test, y_train, y_test = X[train], X[test], y[train], y[test]

    def fitness(position: np.ndarray) -> float:
        mask = position > 0.5
        if not mask.any():
            return 2.0
        accuracy = clone(settings.estimator).fit(X_train[:, mask], y_train).score(X_test[:, mask], y_test)
        return settings.weight * (1 - accuracy) + (1 - settings.weight) * mask.mean()

    kind = {"WOA": WOA.OriginalWOA, "HHO": HHO.OriginalHHO}[settings.optimiser]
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


def read(folder: Path) -> int:
    return len(pd.concat(pd.read_csv(file, index_col=0) for file in sorted(folder.rglob("sub_*.csv"))))
