"""CatBoost, at the library's defaults."""

from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
from catboost import CatBoostClassifier
from sklearn.base import BaseEstimator, ClassifierMixin

from authbook.fits import checkpoint


class ResumableCatBoost(ClassifierMixin, BaseEstimator):
    """Keeps CatBoost's own snapshots as checkpoints, since its default rounds take half an hour on the merged table."""

    def __init__(self, rounds: int = 1000, seed: int = 0) -> None:
        self.rounds = rounds
        self.seed = seed

    def fit(self, X: np.ndarray, y: np.ndarray) -> ResumableCatBoost:
        with TemporaryDirectory(prefix="authbook") as folder:
            snapshot = Path(folder, "snapshot")
            if saved := checkpoint.resume():
                snapshot.write_bytes(saved)

            def keep(_: object) -> bool:
                if snapshot.exists():
                    checkpoint.save(snapshot.read_bytes)
                return True  # go on

            self.model_ = CatBoostClassifier(
                self.rounds, random_seed=self.seed, thread_count=1, verbose=False, train_dir=folder
            ).fit(
                X,
                y,
                save_snapshot=True,
                snapshot_file=str(snapshot),
                snapshot_interval=int(checkpoint.INTERVAL_SECONDS),
                callbacks=[SimpleNamespace(after_iteration=keep)],
            )
        self.classes_ = self.model_.classes_
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.model_.predict_proba(X, thread_count=1)


def build(rounds: int, seed: int, **_: object) -> ResumableCatBoost:
    return ResumableCatBoost(rounds, seed)
