"""The leaderboard's data sets, each with every sample marked by its use."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from authbook.data import hoang, mobikey
from authbook.data.axes import vectors_among
from authbook.data.dataset import Source
from authbook.data.keystrokes import origin_of
from authbook.data.motionsense import Part
from authbook.evaluation.split import Split
from authbook.fits.seeds import derive_seed
from authbook.models.authenticators.inertial import turn
from authbook.protocols.base import Protocol
from authbook.protocols.development import LaterRecordings
from authbook.protocols.enrolment import HeldOutSessions
from authbook.protocols.temporal import HeldOutTrials
from authbook.vocabulary import LONG_TRIALS

WINDOW, STEP = 128, 10  # as MotionSense's authors cut theirs
# Trials of one activity may share a pocket, so development turns its test recordings by about this angle.
DEVELOPMENT_TURN_DEGREES = 20
ENROLS, LATER, FIRST, REPLAYED, AVERAGED = USES = ["enrols", "later", "first", "replayed", "averaged"]
_REPLAYED_SHARE, _AVERAGED_ATTEMPTS = 8, 3  # one in so many windows; for each person


class Marked(Protocol):
    """Trains on the samples whose `use` is to enrol, and scores all others."""

    def sides(self, origin: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        enrols = (origin["use"] == ENROLS).to_numpy()
        return enrols, ~enrols


@dataclass(frozen=True, kw_only=True)
class Arena:
    """A data set and its protocol. Every third person is a development user, whose attacks set the thresholds."""

    people: int | None = None  # the first so many; None is all
    share: float = 1.0  # of each user's enrolment, of which the latest part is kept
    development: bool = False  # then nothing that the test scores is in it

    @property
    def attack(self) -> str:
        """The use of the samples that impostors attack with."""
        return LATER

    @property
    def calibration(self) -> str:
        """The same, for the development users when they set a threshold."""
        return self.attack

    def split(self) -> Split:
        """Its origin also says who is a `developer`, who `owns`, and the sessions `since` enrolment."""
        raise NotImplementedError

    def _present(self, users: pd.Index) -> pd.Index:
        return users[: self.people][:: 3 if self.development else 1]

    def _marked(self, origin: pd.DataFrame, train: np.ndarray, uses: dict[str, np.ndarray]) -> pd.DataFrame:
        """A row for each use of a sample, indexed by the sample's place."""
        by = [origin[name][train] for name in origin.columns.intersection(["user", "activity"])]
        enrolled = origin[train].groupby(by)["user"]
        kept = enrolled.cumcount(ascending=False) < np.ceil(self.share * enrolled.transform("size"))
        uses = {ENROLS: origin.index.isin(kept.index[kept]), **uses}
        session = origin.get("session", origin["user"].map(lambda _: 0)).where(uses[LATER])
        developer = origin["user"].isin(origin["user"].unique()[::3])
        origin = origin.filter(["user", "activity", "content"]).assign(
            since=session.groupby(origin["user"]).rank(method="dense"),
            developer=developer,
            owns=self.development or ~developer,
            order=0,
        )
        marked = pd.concat(origin[rows].assign(use=use) for use, rows in uses.items())
        return marked.assign(use=pd.Categorical(marked["use"], USES))


@dataclass(frozen=True, kw_only=True)
class Typed(Arena):
    source: Source
    within: Protocol
    password: int | None = None  # one of MOBIKEY's
    first_attempts: int = 0  # if set, impostors attack with this many of their first samples

    @property
    def attack(self) -> str:
        return FIRST if self.first_attempts else LATER

    def split(self) -> Split:
        table = self.source.load() if self.password is None else mobikey.samples(self.source.load(), self.password)
        table = table.loc[self._present(table.index.unique("user"))]
        origin = origin_of(table)
        train, test = self.within.sides(origin)
        uses = {LATER: test, FIRST: (origin["order"] < self.first_attempts).to_numpy()}
        if not self.development:
            uses[REPLAYED] = train & ~origin["user"].where(train).duplicated(keep="last").to_numpy()
            uses[AVERAGED] = test & (pd.Series(test).groupby(origin["user"]).cumsum() <= _AVERAGED_ATTEMPTS).to_numpy()
        marked = self._marked(origin, train, uses)
        samples, averaged = table.take(marked.index).astype(float), (marked["use"] == AVERAGED).to_numpy()
        samples[averaged] = _as_the_mean_typist(table[test], samples[averaged]).to_numpy()
        return Split(samples=samples, origin=marked.reset_index(drop=True), within=Marked())


def _as_the_mean_typist(everyone: pd.DataFrame, samples: pd.DataFrame) -> pd.DataFrame:
    """Each sample as if its typist had the population's median timings and steadiness."""
    users, medians = samples.index.get_level_values("user"), everyone.groupby("user").median()
    spreads = (everyone - everyone.groupby("user").transform("median")).abs().groupby("user").mean()
    steadied = (samples - medians.loc[users].to_numpy()) / spreads.loc[users].to_numpy()
    return medians.median() + spreads.median() * steadied.fillna(0)


@dataclass(frozen=True, kw_only=True)
class Hoang(Arena):
    """The earlier half of each person's walks enrol them."""

    source: Source
    every: int  # of the overlapping windows

    def split(self) -> Split:
        walks = hoang.recordings(self.source.load())
        walks = walks.select(user=self._present(pd.Index(walks.index["user"].unique())))
        windows, origin = walks.windows(WINDOW, STEP * self.every)
        origin = origin.assign(session=origin["trial"])
        train, test = HeldOutSessions().sides(origin)
        marked = self._marked(origin, train, {LATER: test, REPLAYED: _some(train, self.development)})
        return Split(samples=windows[marked.index.to_numpy()], origin=marked.reset_index(drop=True), within=Marked())


@dataclass(frozen=True, kw_only=True)
class MotionSense(Arena):
    """Long trials enrol and short ones test. Everyone is an owner, so development keeps within the long trials."""

    part: Part
    train_every: int

    @property
    def calibration(self) -> str:
        return REPLAYED

    def windows(self) -> Split:
        """The two sides, as identification takes them."""
        options = {"window": WINDOW, "step": STEP, "train_every": self.train_every}
        if not self.development:
            return Split.of_motion(self.part.load(), HeldOutTrials(), **options)
        long = self.part.load().select(trial=LONG_TRIALS)
        split = Split.of_motion(long, LaterRecordings(), **options)
        rng, vectors = np.random.default_rng(derive_seed(0, "turn")), vectors_among(long.channels)
        each = np.split(long.values, long.index["rows"].cumsum()[:-1])
        turned = [turn(values[None], vectors, DEVELOPMENT_TURN_DEGREES, rng)[0] for values in each]
        starts = split.samples.starts + split.within.sides(split.origin)[1] * len(long)
        return replace(split, samples=replace(split.samples, signal=np.vstack([long.values, *turned]), starts=starts))

    def split(self) -> Split:
        whole = self.windows()
        train, test = whole.within.sides(whole.origin)
        thinned = whole.origin.index % self.train_every == 0
        train, test = train & thinned, test & thinned if self.development else test
        marked = self._marked(whole.origin, train, {LATER: test, REPLAYED: _some(train, self.development)})
        origin = marked.assign(owns=True).reset_index(drop=True)
        return Split(samples=whole.samples[marked.index.to_numpy()], origin=origin, within=Marked())


def _some(train: np.ndarray, development: bool) -> np.ndarray:
    return train & (np.cumsum(train) % _REPLAYED_SHARE == 0) & (not development)
