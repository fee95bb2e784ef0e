"""The motion paper's classical models, at their libraries' defaults."""

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier


class Boosting(ClassifierMixin, BaseEstimator):
    """LightGBM or CatBoost: silent, on one thread, and imported only where it is fitted."""

    def __init__(self, library: str = "lightgbm", trees: int = 100, seed: int = 0) -> None:
        self.library = library
        self.trees = trees
        self.seed = seed

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Boosting":
        shared = {"n_estimators": self.trees, "random_state": self.seed}
        if self.library == "lightgbm":
            from lightgbm import LGBMClassifier

            self.model_ = LGBMClassifier(**shared, n_jobs=1, verbose=-1, deterministic=True, force_col_wise=True)
        else:
            from catboost import CatBoostClassifier

            self.model_ = CatBoostClassifier(**shared, thread_count=1, verbose=False, allow_writing_files=False)
        self.classes_ = self.model_.fit(X, y).classes_
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        threads = {"thread_count": 1} if self.library == "catboost" else {}
        return self.model_.predict_proba(X, **threads)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def classical_model(name: str, trees: int, neighbours: int, seed: int) -> BaseEstimator:
    return {
        "knn": KNeighborsClassifier(neighbours),
        "rf": RandomForestClassifier(trees, random_state=seed),
        "lightgbm": Boosting("lightgbm", trees, seed),
        "catboost": Boosting("catboost", trees, seed),
        "tree": DecisionTreeClassifier(random_state=seed),
    }[name]
