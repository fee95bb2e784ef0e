"""Enrols owners by how they walk with a phone in the pocket, and judges new streams."""

import copy
from collections.abc import Callable

import numpy as np
import pandas as pd

from authbook.data import catalog
from authbook.data.recordings import Recordings
from authbook.errors import InputError
from authbook.models.authenticators import raw, walking
from authbook.models.authenticators.base import Authenticator, Samples
from authbook.models.authenticators.lock import STRANGERS_UNSUSPECTED, Lock
from authbook.models.gait import GaitModel
from authbook.vocabulary import MOVING

FEWEST_BACKGROUND_PEOPLE = 3
# To a model that knows only other phones, anyone with the owner's phone looks like the owner. The threshold then stays
# within this of the owner's own weaker scores. Chosen on Hoang's development users.
_BELOW_OWN_SCORES = 0.06


class GaitAuthenticator(Authenticator):
    """Tells owners by their walk, from a stream with a `time` and an accelerometer's x, y and z.

    `background` is such a stream of other people, with a column `user`. Without it, they are MotionSense's. `far` is
    the share of strangers' windows that may be accepted. A gyroscope is used if the background and the first user have
    one. With `updates` above zero, a network is added: it learns from the background in that many steps, once.
    """

    FEWEST, MOST, MOST_OF_BACKGROUND, SAMPLES = 20, 600, 200, "windows of walking (two a second)"
    LOWEST_THRESHOLD, FOLDS = 0.3, 6

    def __init__(
        self, background: pd.DataFrame | None = None, far: float = 0.02, updates: int = 0, seed: int = 0
    ) -> None:
        super().__init__(far, seed)
        self.updates, self.other_phone = updates, background is None
        self.trained: GaitModel | None = None  # all but the users
        self.leniency = 0.0  # how far below the threshold a window must score for a lock to grow suspicious
        log = _built_in() if background is None else raw.checked(background)
        self.gyroscope = walking.has_gyroscope(log)
        self._take_background(log)
        if len(self.background) < FEWEST_BACKGROUND_PEOPLE:
            raise InputError(
                f"The background needs {FEWEST_BACKGROUND_PEOPLE} people who walk, and has {len(self.background)}. "
                "Leave it out to use MotionSense's."
            )

    def lock(self, user: str | int, patience: float = 300.0) -> Lock:
        """A continuous lock for this user, who has just unlocked by other means."""
        self._place(user)
        return Lock(self, user, patience)

    def _adopt(self, log: pd.DataFrame) -> None:
        if self.trained is None and not walking.has_gyroscope(log):
            self.gyroscope, self.background = False, [windows[..., :3] for windows in self.background]

    def _cut(self, log: pd.DataFrame, whole: bool = False) -> Samples:
        return walking.windows_of(log, self.gyroscope)

    def _kept(self, samples: np.ndarray, most: int) -> np.ndarray:
        """Evenly spread, since a log may hold several ways of moving. Half precision is finer than a sensor's noise."""
        return samples[np.linspace(0, len(samples) - 1, min(most, len(samples))).astype(int)].astype(np.float16)

    def _prepared(self, X: np.ndarray, y: np.ndarray) -> Callable[[np.ndarray], GaitModel]:
        if self.trained is None:
            labels = np.repeat(np.arange(len(self.background)), [len(windows) for windows in self.background])
            views = ["stride", "network"] if self.updates else ["stride"]
            untrained = GaitModel(walking.CHANNELS[: X.shape[2]], views, self.updates, seed=self.seed)
            self.trained = untrained.fit_network(np.concatenate(self.background), labels)
        trained, described = self.trained, self.trained.described(X)
        return lambda rows: copy.copy(trained).fit_described({k: v[rows] for k, v in described.items()}, y[rows])

    def _set_threshold(self, strangers: np.ndarray) -> None:
        if self.other_phone:
            own = [self.model.score_users(windows, False)[:, place] for place, windows in enumerate(self.samples)]
            weaker = max(np.quantile(scores[scores > 0], 0.1) for scores in own) + self.model.threshold
            strangers = strangers.clip(min=weaker - _BELOW_OWN_SCORES)
        super()._set_threshold(strangers)
        self.leniency = max(0.0, self.model.threshold - float(np.quantile(strangers, 1 - STRANGERS_UNSUSPECTED)))

    def _plausible(self, samples: np.ndarray, place: int) -> np.ndarray:
        return self.model.is_usual(samples)


def stream_of(recordings: Recordings) -> pd.DataFrame:
    """Recordings as one raw log, with a second's gap after each."""
    table = recordings.table().drop(columns="timestamp")
    before = np.repeat(np.arange(len(recordings.index)), recordings.index["rows"])
    return table.assign(time=np.arange(len(table)) / recordings.rate + before)


def _built_in() -> pd.DataFrame:
    log = stream_of(catalog.locate("motionsense").load().select(activity=MOVING))
    return log.assign(user=pd.Categorical(log["user"]).rename_categories("MotionSense {}".format))
