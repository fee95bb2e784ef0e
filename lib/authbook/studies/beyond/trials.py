"""One model on one of the leaderboard's data sets, under several draws of background users and seeds."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from authbook.data.windows import Windows
from authbook.evaluation.split import Split
from authbook.evaluation.verification import Verification, Verified, verify_each
from authbook.metrics.pooled import pooled_eer
from authbook.metrics.results import Errors
from authbook.metrics.verification import per_user
from authbook.studies.beyond.arenas import AVERAGED, ENROLS, LATER, REPLAYED, Arena
from authbook.studies.keystroke.one3a import Generation, Selection
from authbook.studies.keystroke.sound import sound_order

FAR = 0.02  # that thresholds are set for
_MOST_SCORES = 4e6  # to hold at once


@dataclass(frozen=True)
class One3a:
    generation: Generation
    selection: Selection
    owners: int | None = None  # the first so many of the test users


@dataclass(frozen=True)
class Trial:
    model: BaseEstimator | One3a
    arena: Arena
    seed: int = 0
    seeds: int = 1

    def draws(self, split: Split) -> Iterator[Verification]:
        owners = split.origin.loc[split.origin["owns"], "user"].unique().tolist()
        for seed in range(self.seed, self.seed + self.seeds):
            model, drawn = self.model, replace(split, seed=seed)
            if isinstance(model, One3a):
                yield sound_order(drawn, owners[: model.owners], model.generation, replace(model.selection, seed=seed))
            else:
                yield Verification(self.seeded(seed), drawn, owners)

    def seeded(self, seed: int) -> BaseEstimator:
        model = clone(self.model)
        names = [name for name in model.get_params() if name.endswith(("seed", "random_state"))]
        return model.set_params(**dict.fromkeys(names, seed))


@dataclass(frozen=True)
class Tuning:
    candidates: dict[str, BaseEstimator]
    arena: Arena
    seed: int = 0
    seeds: int = 1


def tune[Key](tunings: Mapping[Key, Tuning]) -> dict[Key, dict[str, float]]:
    """What `develop` gives for each candidate."""
    trials = {
        (key, name): Trial(model, one.arena, one.seed, one.seeds)
        for key, one in tunings.items()
        for name, model in one.candidates.items()
    }
    eers = develop(trials)
    return {key: {name: eers[key, name] for name in one.candidates} for key, one in tunings.items()}


def develop[Key](trials: Mapping[Key, Trial]) -> dict[Key, float]:
    """Each model's mean EER in percent, on the development data alone."""

    def eer(verified: Verified, arena: Arena, _: Split) -> float:
        return 100 * per_user(attempts(verified.scored, arena.attack))["eer"].mean()

    on_development = {key: replace(one, arena=replace(one.arena, development=True)) for key, one in trials.items()}
    return {key: float(np.mean(eers)) for key, eers in _each_draw(on_development, eer).items()}


def run_test[Key](trials: Mapping[Key, Trial]) -> dict[Key, list[dict]]:
    """For each draw: the `errors`, the `pooled` EER, and each user's EER under `conditions` and rate of `attacks`."""

    def summary(verified: Verified, arena: Arena, split: Split) -> dict:
        scored, found = verified.scored, judged(verified.scored, arena, verified.costs.median().to_dict())
        enrolled = (split.origin["use"] == ENROLS).groupby(split.origin["user"]).sum().mean()
        return found | {
            "enrolled": enrolled,
            "conditions": _conditions(scored, arena, isinstance(split.samples, Windows)).round(5),
            "attacks": _attacks(scored, arena, found["errors"].threshold).round(5),
        }

    return {key: with_one_curve(runs) for key, runs in _each_draw(trials, summary).items()}


def attempts(scored: pd.DataFrame, attack: str) -> pd.DataFrame:
    """The owners' later attempts, and the attacks of people whom their model has never seen."""
    genuine = (scored["role"] == "genuine") & (scored["use"] == LATER)
    return scored.assign(genuine=genuine)[genuine | ((scored["role"] == "unseen") & (scored["use"] == attack))]


def judged(scored: pd.DataFrame, arena: Arena, costs: dict | None = None) -> dict:
    """Development users set the threshold, so the false accepts at it are counted among the other impostors."""
    setting = scored["score"][(scored["role"] == "unseen") & scored["developer"] & (scored["use"] == arena.calibration)]
    threshold = float(np.quantile(setting, 1 - FAR, method="higher")) if len(setting) else float(scored["score"].max())
    tested = attempts(scored, arena.attack)
    errors = Errors.of(tested, threshold, costs)
    others = per_user(tested[tested["genuine"] | ~tested["developer"]], threshold)
    errors.users.update(others[["far", "accepted", "impostor"]])
    return {"errors": replace(errors, users=errors.users.round(5)), "pooled": pooled_eer(tested).percent()}


def with_one_curve(runs: list[dict]) -> list[dict]:
    """Figures show the first draw's scores, so the record need not hold the others'."""
    bare = {"curve": pd.DataFrame(), "histogram": pd.DataFrame()}
    return [runs[0], *(run | {"errors": replace(run["errors"], **bare)} for run in runs[1:])]


def _conditions(scored: pd.DataFrame, arena: Arena, of_motion: bool) -> pd.DataFrame:
    tested = attempts(scored, arena.attack)
    parts = {"practised": attempts(scored, LATER)} if arena.attack != LATER else {}
    parts |= {str(since): tested[~tested["genuine"] | (tested["since"] == since)] for since in range(1, 7)}
    parts |= dict(list(tested.groupby("activity"))) if of_motion else {}
    return pd.DataFrame({name: per_user(rows)["eer"] for name, rows in parts.items() if rows["genuine"].any()})


def _attacks(scored: pd.DataFrame, arena: Arena, threshold: float) -> pd.DataFrame:
    """The nearest other user is picked on the earlier half of their attempts, and counted on the later."""
    scored = scored.assign(passes=scored["score"] > threshold)
    strangers = scored[(scored["role"] == "unseen") & ~scored["developer"]]
    usual = strangers[strangers["use"] == arena.attack]
    pairs = usual.groupby(["owner", "user"])
    early = pairs.cumcount() < pairs["score"].transform("size") // 2
    nearest = usual[early].groupby(["owner", "user"])["score"].mean().groupby("owner").idxmax()
    kinds = {
        "usual": usual,
        "averaged": strangers[strangers["use"] == AVERAGED],
        "nearest": usual[~early & pd.MultiIndex.from_frame(usual[["owner", "user"]]).isin(list(nearest))],
        "replayed": scored[(scored["role"] == "genuine") & (scored["use"] == REPLAYED)],
    }
    return pd.DataFrame({kind: rows.groupby("owner")["passes"].mean() for kind, rows in kinds.items() if len(rows)})


def _each_draw[Key](trials: Mapping[Key, Trial], summary: Callable) -> dict[Key, list]:
    """Fits run side by side in batches, since all of a leaderboard's scores together would fill the memory."""
    found: dict[Key, list] = {key: [] for key in trials}
    splits = {name: arena.split() for name, arena in {repr(one.arena): one.arena for one in trials.values()}.items()}
    waiting = [(key, draw) for key, one in trials.items() for draw in one.draws(splits[repr(one.arena)])]
    sizes = [(draw.split.origin["use"] != ENROLS).sum() * len(draw.owners or []) for _, draw in waiting]
    for _, places in pd.Series(range(len(waiting))).groupby(np.cumsum(sizes) // _MOST_SCORES):
        for place, verified in verify_each({place: waiting[place][1] for place in places}).items():
            key, draw = waiting[place]
            found[key].append(summary(verified, trials[key].arena, draw.split))
    return found
