"""CatBoost, at the library's defaults."""

from catboost import CatBoostClassifier


def build(trees: int, seed: int, **_: object) -> CatBoostClassifier:
    return CatBoostClassifier(trees, random_seed=seed, thread_count=1, verbose=False, allow_writing_files=False)
