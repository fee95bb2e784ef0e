"""A random forest, at the library's defaults."""

from sklearn.ensemble import RandomForestClassifier


def build(trees: int, seed: int, **_: object) -> RandomForestClassifier:
    return RandomForestClassifier(trees, random_state=seed)
