"""Enters models in the leaderboard's arenas for a page: tunes the rivals, tests everyone, and joins the draws."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import FunctionTransformer

from authbook.data import hoang, mobikey
from authbook.data.cmu import IMPOSTOR_ATTEMPTS
from authbook.data.dataset import Source
from authbook.data.motionsense import Part
from authbook.errors import InputError
from authbook.metrics.intervals import Estimate, grouped_mean
from authbook.metrics.results import Errors
from authbook.metrics.seeds import MeanErrors, across_seeds, mean_table
from authbook.models.baselines.rival import Rival
from authbook.models.custom import load_model
from authbook.protocols.enrolment import HeldOutSessions, LaterSamples
from authbook.protocols.sessions import LaterSessions
from authbook.report.page import Page
from authbook.studies.beyond.arenas import Arena, Hoang, MotionSense, Typed
from authbook.studies.beyond.rivals import Candidates
from authbook.studies.beyond.trials import Trial, Tuning, develop, run_test, tune
from authbook.vocabulary import CHANNELS, MOVING

type Arenas = Mapping[str, Sequence[Arena]]  # by data set. MOBIKEY has one for each password.
type Entrants = Mapping[str, Mapping[str, Any]]  # models, by data set and then by name
GAIT_CHANNELS = {"motionsense": CHANNELS, "hoang": hoang.CHANNELS}
_TYPING_DRAWS = 3  # in development. A gait model's fit takes many times as long, so it gets one.


def typing_arenas(page: Page, rhu: Source, cmu: Source, touch: Source) -> dict[str, list[Typed]]:
    people, passwords = page.people, mobikey.PASSWORDS[: 1 if page.profile == "smoke" else None]
    return {
        "rhu": [Typed(source=rhu, within=LaterSamples(page.enrol), people=people)],
        "cmu": [Typed(source=cmu, within=HeldOutSessions(), first_attempts=IMPOSTOR_ATTEMPTS, people=people)],
        "mobikey": [Typed(source=touch, within=LaterSessions(), password=one, people=people) for one in passwords],
    }


def gait_arenas(page: Page, motionsense: Source, walks: Source) -> dict[str, list]:
    moving = Part(source=motionsense, subjects=page.subjects, activities=MOVING)
    return {
        "motionsense": [MotionSense(part=moving, train_every=page.train_every)],
        "hoang": [Hoang(source=walks, every=page.train_every, people=page.people)],
    }


@dataclass(frozen=True)
class Standing:
    """One model on one data set. Each user's figures are means over the passwords, and then over the draws."""

    runs: Sequence[Sequence[dict]]  # by password, then by draw

    def mean(self, name: str) -> MeanErrors:
        draws = [[run[name] for run in draw] for draw in zip(*self.runs, strict=True)]
        return MeanErrors.over([replace(each[0], users=mean_table([one.users for one in each])) for each in draws])

    @cached_property
    def errors(self) -> Errors:
        return self.mean("errors")

    @cached_property
    def rates(self) -> dict[str, Estimate]:
        pooled = [Estimate(*np.mean([run["pooled"] for run in draw], axis=0)) for draw in zip(*self.runs, strict=True)]
        return self.errors.rates | {"pooled_eer": across_seeds(pooled)}

    @property
    def seeds(self) -> int:
        return len(self.runs[0])

    def table(self, name: str) -> pd.DataFrame:
        return mean_table([run[name] for draws in self.runs for run in draws])

    def means(self, name: str) -> dict[str, Estimate]:
        """Of that table's columns, over users and in percent."""
        return {column: grouped_mean(rates.dropna()).percent() for column, rates in self.table(name).items()}


def tested(
    run_each: Callable, arenas: Arenas, entrants: Entrants, seed: int, seeds: int, study: Callable = run_test
) -> dict[str, dict[str, Standing]]:
    """`run_each` is a page's, or any function that calls the study with the trials."""
    trials = {
        (data_set, name, place): Trial(model, arena, seed, seeds)
        for data_set, models in entrants.items()
        for name, model in models.items()
        for place, arena in enumerate(arenas[data_set])
    }
    found = run_each(study, trials)
    return {
        data_set: {name: Standing([found[data_set, name, n] for n in range(len(arenas[data_set]))]) for name in models}
        for data_set, models in entrants.items()
    }


def developed(page: Page, arenas: Arenas, entrants: Entrants) -> pd.DataFrame:
    """EERs on the development data, by model down and data set across."""
    trials = {
        (name, data_set, place): Trial(model, arena, page.seed, development_draws(page, arena))
        for data_set, models in entrants.items()
        for name, model in models.items()
        for place, arena in enumerate(arenas[data_set])
    }
    eers = pd.Series(page.run_each(develop, trials)).groupby(level=[0, 1]).mean().unstack()
    return eers.loc[list(dict.fromkeys(name for name, _, _ in trials)), list(entrants)]


def tunings(page: Page, arenas: Arenas, candidates: Mapping[str, Candidates]) -> dict[tuple, Tuning]:
    return {
        (data_set, rival, place): Tuning(
            dict(islice(options.items(), page.tries)), arena, page.seed, development_draws(page, arena)
        )
        for data_set, rivals in candidates.items()
        for rival, options in rivals.items()
        for place, arena in enumerate(arenas[data_set])
    }


def tuned(page: Page, arenas: Arenas, candidates: Mapping[str, Candidates]) -> tuple[dict[str, dict], pd.DataFrame]:
    """Each rival with its best settings for each data set, and a table of all that were tried."""
    found = page.run_each(tune, tunings(page, arenas, candidates))
    rows = [(*key[:2], settings, eer) for key, eers in found.items() for settings, eer in eers.items()]
    keys = ["data_set", "rival", "settings"]
    tried = pd.DataFrame(rows, columns=[*keys, "eer"]).groupby(keys, sort=False, as_index=False).mean()
    tried["chosen"] = tried.index.isin(tried.groupby(keys[:2])["eer"].idxmin())
    chosen: dict[str, dict] = {data_set: {} for data_set in candidates}
    for data_set, rival, settings in tried.loc[tried["chosen"], keys].to_numpy():
        chosen[data_set][rival] = candidates[data_set][rival][settings]
    return chosen, tried


def strongest(chosen: Entrants, tried: pd.DataFrame) -> dict[str, dict]:
    """For each data set, the one rival that did best in development."""
    best = tried.loc[tried.groupby("data_set", sort=False)["eer"].idxmin()]
    return {row.data_set: {row.rival: chosen[row.data_set][row.rival]} for row in best.itertuples()}


def by_enrolment(page: Page, arenas: Arenas, entrants: Entrants, seeds: int) -> dict[str, dict[str, dict]]:
    """The EER by data set, model and the mean number of samples enrolled, as the enrolment is halved."""
    lines: dict[str, dict[str, dict]] = {name: {model: {} for model in models} for name, models in entrants.items()}
    for halvings in range(page.halvings + 1):
        smaller = {name: [replace(one, share=0.5**halvings) for one in each] for name, each in arenas.items()}
        for name, found in tested(page.run_each, smaller, entrants, page.seed, seeds).items():
            for model, standing in found.items():
                lines[name][model][standing.runs[0][0]["enrolled"]] = standing.rates["eer"]
    return lines


def development_draws(page: Page, arena: Arena) -> int:
    return min(page.seeds, _TYPING_DRAWS) if isinstance(arena, Typed) else 1


def with_yours(page: Page, standings: dict[str, dict], arenas: Arenas, study: Callable = run_test) -> dict[str, dict]:
    """Adds the reader's model, which is computed under any profile."""
    if not page.model:
        return standings
    for data_set in standings:
        if not (source := page.source(data_set)).path.exists():
            raise InputError(f"Fitting your model needs {source.data_set.title}. {source.data_set.how_to_get}")
    model = load_model(page.model, page.seed)
    if study is not run_test:
        model = Rival(FunctionTransformer(), model, each_owner=True)
    entrants = {data_set: {page.model: model} for data_set in standings}
    yours = tested(lambda study, trials: study(trials), arenas, entrants, page.seed, page.seeds, study)
    return {data_set: found | yours[data_set] for data_set, found in standings.items()}
