"""A decision tree, at the library's defaults."""

from sklearn.tree import DecisionTreeClassifier


def build(seed: int, **_: object) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(random_state=seed)
