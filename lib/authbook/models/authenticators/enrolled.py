"""What the recommended models share: a score for each enrolled user."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets

from authbook.errors import InputError


class EnrolledUsers(ClassifierMixin):
    """A classifier whose scores also verify: above zero means accept, and a stranger can be low for everyone."""

    def score_users(self, X: ArrayLike) -> np.ndarray:
        """A row for each attempt, and a column for each of `classes_`."""
        raise NotImplementedError

    def score_user(self, X: ArrayLike, user: object) -> np.ndarray:
        """How much each attempt is like this user."""
        scores, enrolled = self.score_users(X), self.classes_.tolist()
        if user not in enrolled:
            user = np.asarray(user).tolist()  # shown as 3, not np.int64(3)
            raise InputError(f"{user!r} is not enrolled. Choose from: {', '.join(map(repr, enrolled))}.")
        return scores[:, enrolled.index(user)]

    def predict(self, X: ArrayLike) -> np.ndarray:
        nearest = self.score_users(X).argmax(axis=1)
        return self.classes_[nearest]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Ranks the enrolled users as the scores do. It is not calibrated."""
        return softmax(self.score_users(X), axis=1)

    def _enrol(self, users: np.ndarray) -> np.ndarray:
        check_classification_targets(users)
        self.classes_, labels = np.unique(users, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("Enrol the owner together with at least one other person: one class is not enough.")
        return labels
