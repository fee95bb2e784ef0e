"""Makes any scikit-learn classifier a verifier of several users, behind any inputs."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone

from authbook.models.authenticators.enrolled import EnrolledUsers

_NEAREST_OTHERS = 3


class Rival(EnrolledUsers, BaseEstimator):
    """With `each_owner`, a copy of the classifier learns each user against the rest; otherwise one learns them all.

    With `relative`, a user's score is taken less the mean of the next best users'. `latest` is the share of each
    user's samples that the classifier learns from.
    """

    def __init__(
        self,
        inputs: BaseEstimator,
        classifier: BaseEstimator,
        each_owner: bool = False,
        relative: bool = False,
        latest: float = 1.0,
    ) -> None:
        self.inputs = inputs
        self.classifier = classifier
        self.each_owner = each_owner
        self.relative = relative
        self.latest = latest

    def fit(self, X: ArrayLike, y: ArrayLike) -> Rival:
        labels, self.inputs_ = self._enrol(np.asarray(y)), clone(self.inputs)
        rows = self.inputs_.fit_transform(X, labels)
        kept = (pd.Series(range(len(labels))).groupby(labels).rank(pct=True) > 1 - self.latest).to_numpy()
        rows, labels = rows[kept], labels[kept]
        targets = [(labels == user).astype(int) for user in range(len(self.classes_))] if self.each_owner else [labels]
        self.classifiers_ = [clone(self.classifier).fit(rows, target) for target in targets]
        return self

    def score_users(self, X: ArrayLike) -> np.ndarray:
        rows = self.inputs_.transform(X)
        found = [getattr(one, "decision_function", None) or one.predict_proba for one in self.classifiers_]
        found = [score(rows).reshape(len(rows), -1) for score in found]
        scores = np.column_stack([one[:, -1] for one in found]) if self.each_owner else found[0]
        if not self.relative:
            return scores
        others = [np.sort(np.delete(scores, user, axis=1))[:, -_NEAREST_OTHERS:] for user in range(scores.shape[1])]
        return scores - np.mean(others, axis=2).T
