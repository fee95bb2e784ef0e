"""The interface that the typing and the gait authenticator share."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from authbook.data import roles
from authbook.errors import InputError
from authbook.models.authenticators.calibration import Calibration, strangers_scores
from authbook.models.authenticators.decision import Decision
from authbook.models.authenticators.raw import checked

MOST_BACKGROUND_PEOPLE = 100


class TooFewPeopleWarning(UserWarning):
    """The threshold rests on fewer people than the false-accept rate needs."""


class Samples(NamedTuple):
    """A raw log, cut into entries or windows."""

    usable: np.ndarray
    doubts: list[str]  # for each in order: why it cannot be judged, or "" if it is among the usable

    def commonest_doubt(self) -> str:
        return Counter(filter(None, self.doubts)).most_common(1)[0][0] if any(self.doubts) else "too little signal"


class Authenticator:
    """What both authenticators can do. Each keeps people's latest samples, and fits a scikit-learn `model` on them."""

    FEWEST: ClassVar[int]  # samples that enrol a user
    MOST: ClassVar[int]  # that are kept of a user
    MOST_OF_BACKGROUND: ClassVar[int]
    LOWEST_THRESHOLD: ClassVar[float]
    FOLDS: ClassVar[int]
    SAMPLES: ClassVar[str]  # what they are called

    def __init__(self, far: float, seed: int) -> None:
        if not isinstance(far, int | float) or not 0 < far <= 0.2:
            raise InputError(f"far is a share above 0 and up to 0.2, such as 0.02 for 2%, not {far!r}.")
        self.far, self.seed = float(far), seed
        self.users: list[str | int] = []
        self.samples: list[np.ndarray] = []  # of each user, in time order
        self.background: list[np.ndarray] = []
        self.background_names: list[str] = []
        self.other_phone = False  # whether the background is known to come from one
        self.model: Any = None

    def enrol(self, user: str | int, log: pd.DataFrame) -> Calibration:
        """Add a user from their own raw log, and set the threshold again."""
        user = user.item() if isinstance(user, np.generic) else user
        if not isinstance(user, str | int) or user in self.users:
            raise InputError(f"{user!r} is enrolled already, or is no name. To enrol again, remove the user first.")
        if str(user) in self.background_names:
            raise InputError(f"{user!r} is among the background people. Leave their rows out of the background.")
        with self._all_or_nothing():
            self._adopt(checked(log))
            found = self._cut(log)
            if len(found.usable) < self.FEWEST:
                raise InputError(
                    f"Enrolling takes {self.FEWEST} usable {self.SAMPLES}, and this log has {len(found.usable)}"
                    + (f" of {len(found.doubts)}: {found.commonest_doubt()}." if any(found.doubts) else ".")
                )
            self.users, self.samples = [*self.users, user], [*self.samples, self._kept(found.usable, self.MOST)]
            self.recalibrate()
        if not self.calibration.supported:
            warnings.warn(str(self.calibration), TooFewPeopleWarning, stacklevel=2)
        return self.calibration

    def remove(self, user: str | int) -> None:
        """Forget a user's samples, and all that was learned from them."""
        place = self._place(user)
        del self.users[place], self.samples[place]
        self.model = None
        if self.users:
            self.recalibrate()

    def judge(self, user: str | int, attempt: pd.DataFrame) -> Decision:
        """One decision on the whole attempt."""
        found = self._cut(checked(attempt), whole=True)
        scores = self._scores(user, found)
        return Decision.of(float(np.median(scores))) if len(scores) else Decision.of(0, found.commonest_doubt())

    def judge_each(self, user: str | int, log: pd.DataFrame) -> list[Decision]:
        """A decision on each entry, or each window, of a longer log."""
        return self._decisions(user, self._cut(checked(log)))

    def update(self, user: str | int, log: pd.DataFrame) -> int:
        """Learn from attempts that are confirmed to be the user's, and forget their oldest.

        The threshold stays. What cannot be judged, or is absurd for this user, is passed over. Returns the
        number of entries or windows that could be used.
        """
        place, usable = self._place(user), self._cut(checked(log)).usable
        usable = usable[self._plausible(usable, place)] if len(usable) else usable
        if len(usable):
            latest = np.concatenate([self.samples[place], self._kept(usable, self.MOST)])[-self.MOST :]
            self.samples = [*self.samples[:place], latest, *self.samples[place + 1 :]]
            self.model = self._fitter()(self._everyone(), self.model.threshold)
        return len(usable)

    @property
    def calibration(self) -> Calibration:
        """The threshold, and whether there are enough people to support the rate asked for."""
        if not self.users:
            raise InputError("Nobody is enrolled yet.")
        return Calibration(self.far, self.model.threshold, len(self.users) + len(self.background), self.other_phone)

    def _take_background(self, log: pd.DataFrame) -> None:
        names = roles.usually("user", log.columns)
        if len(names) != 1:
            raise InputError("The background needs one column, such as user, that says whose each row is.")
        if log[names[0]].nunique() > MOST_BACKGROUND_PEOPLE:
            raise InputError(f"The background has over {MOST_BACKGROUND_PEOPLE} people. Use a part of it.")
        cut = {str(name): self._cut(rows) for name, rows in log.groupby(names[0], observed=True)}
        enough = {name: found.usable for name, found in cut.items() if len(found.usable) >= self.FEWEST}
        if not enough:
            why = Samples(np.empty(0), [doubt for found in cut.values() for doubt in found.doubts]).commonest_doubt()
            raise InputError(f"No background person has {self.FEWEST} usable {self.SAMPLES}: {why}.")
        self.background_names = list(enough)
        self.background = [self._kept(samples, self.MOST_OF_BACKGROUND) for samples in enough.values()]

    def recalibrate(self) -> None:
        """Fit the model on everyone's samples, and set its threshold from how they score as strangers."""
        people, fit = self._people(), self._fitter()

        def score(known: Sequence[int], strangers: Sequence[int]) -> np.ndarray:
            attempts = [self._kept(people[person], self.MOST_OF_BACKGROUND) for person in strangers]
            return fit(known, self.LOWEST_THRESHOLD).score_users(self._features(np.concatenate(attempts)), False)

        scores = strangers_scores(score, len(people), len(self.users) + len(self.background), self.FOLDS)
        self.model = fit(self._everyone(), self.LOWEST_THRESHOLD)
        self._set_threshold(self.LOWEST_THRESHOLD + scores.clip(min=0))

    def _set_threshold(self, strangers: np.ndarray) -> None:
        self.model.threshold = float(np.quantile(strangers, 1 - self.far, method="higher"))

    def _fitter(self) -> Callable[[Sequence[int], float], Any]:
        """A function that fits a model with some threshold on some of the people, all of whom are described once."""
        people = self._people()
        whose = np.repeat(np.arange(len(people)), [len(samples) for samples in people])
        fit = self._prepared(self._features(np.concatenate(people)), whose)
        return lambda known, threshold: fit(np.isin(whose, known)).set_params(threshold=threshold)

    def _everyone(self) -> range:
        return range(len(self._people()))

    def _decisions(self, user: str | int, found: Samples) -> list[Decision]:
        scores = iter(self._scores(user, found).tolist())
        return [Decision.of(0, doubt) if doubt else Decision.of(next(scores)) for doubt in found.doubts]

    def _scores(self, user: str | int, found: Samples) -> np.ndarray:
        place = self._place(user)
        if not len(found.usable):
            return np.empty(0)
        return self.model.score_users(self._features(found.usable), check_units=False)[:, place]

    def _place(self, user: str | int) -> int:
        if user not in self.users:
            user = np.asarray(user).tolist()  # shown as 3, not np.int64(3)
            raise InputError(f"{user!r} is not enrolled. Enrolled: {', '.join(map(repr, self.users)) or 'nobody'}.")
        return self.users.index(user)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        before = dict(vars(self))  # enough, since enrolling replaces attributes and changes none in place
        try:
            yield
        except BaseException:
            vars(self).update(before)
            raise

    def _people(self) -> list[np.ndarray]:
        """Everyone's samples, the users first."""
        return [*self.samples, *self.background]

    def _features(self, samples: np.ndarray) -> np.ndarray:
        return samples

    def _adopt(self, log: pd.DataFrame) -> None:
        """Settle whatever the first user's log decides, such as which columns are in use."""
        raise NotImplementedError

    def _cut(self, log: pd.DataFrame, whole: bool = False) -> Samples:
        raise NotImplementedError

    def _kept(self, samples: np.ndarray, most: int) -> np.ndarray:
        raise NotImplementedError

    def _prepared(self, X: np.ndarray, y: np.ndarray) -> Callable[[np.ndarray], Any]:
        """A function from a mask of these rows to a model that is fitted on them."""
        raise NotImplementedError

    def _plausible(self, samples: np.ndarray, place: int) -> np.ndarray:
        raise NotImplementedError
