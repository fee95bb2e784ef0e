"""LightGBM, at the library's defaults."""

from lightgbm import LGBMClassifier


def build(trees: int, seed: int, **_: object) -> LGBMClassifier:
    quiet_and_repeatable = {"verbose": -1, "n_jobs": 1, "deterministic": True, "force_row_wise": True}
    return LGBMClassifier(n_estimators=trees, random_state=seed, **quiet_and_repeatable)
