"""The audit of ONE3A: its paper's order, step by step, and controls for what each part adds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GroupKFold

from authbook.data.dataset import Source
from authbook.evaluation.score import score_attempts
from authbook.evaluation.split import Split
from authbook.evaluation.verification import Verification, verify_each
from authbook.fits import pool
from authbook.fits.seeds import derive_seed
from authbook.metrics.intervals import Estimate, grouped_mean
from authbook.metrics.results import Errors
from authbook.models.baselines.detectors import Detector
from authbook.models.one3a.controls import RandomSelector, jittered_rows, smote_rows
from authbook.protocols.enrolment import LaterSamples, RandomEnrolment
from authbook.studies.keystroke.one3a import Generated, Generation, Selection, generate
from authbook.studies.keystroke.sound import first_runs, one3a_model, paper_order, sound_order

CMU_ENROL = 20


@dataclass(frozen=True, kw_only=True)
class Audit:
    source: Source
    users: list  # the owners for whom CTGAN or a search runs
    cheap_users: list  # further owners, where neither does
    enrol: int
    generation: Generation
    selection: Selection
    seed: int

    @property
    def everyone(self) -> list:
        return sorted({*self.users, *self.cheap_users})

    def split(self, enrolment: str = "later") -> Split:
        drawn = RandomEnrolment(self.enrol, self.generation.seed)  # its samples are what CTGAN is fitted on
        within = {"random": drawn, "later": LaterSamples(self.enrol)}[enrolment]
        return Split.of_typing(self.source.load(), within, seed=self.seed)

    def repeated(self, seeds: int) -> list[Audit]:
        """Each seed draws the background users, negatives, splits, searches and forests anew.

        As in the paper's five runs, a user's CTGAN serves them all.
        """
        each = range(self.seed, self.seed + seeds)
        return [replace(self, seed=seed, selection=replace(self.selection, seed=seed)) for seed in each]

    def one3a(self, enrolment: str = "later", optimiser: str = "WOA") -> Verification:
        return sound_order(self.split(enrolment), self.users, self.generation, self.selection, optimiser)


def ladder(audit: Audit) -> dict[str, Errors]:
    timings = audit.source.load()
    generated = generate(timings, audit.users, audit.generation)
    validated = paper_order(timings, generated, audit.selection, select_on_test=False)
    sound = verify_each({enrolment: audit.one3a(enrolment) for enrolment in ("random", "later")})
    return {
        "1. The paper, as we read it": Errors.of(paper_order(timings, generated, audit.selection)),
        "2. Select features without the test rows": Errors.of(validated),
        "3. Test on real rows only": Errors.of(validated[validated["real"]]),
        "4. Generate after the split": sound["random"].errors("seen"),
        "5. Test on later samples": sound["later"].errors("seen"),
        "6. Test on unseen impostors": sound["later"].errors("unseen"),
    }


def both_ends(audit: Audit) -> dict[str, Errors]:
    """The ladder's first and last step, which take half of its time."""
    timings = audit.source.load()
    generated = generate(timings, audit.users, audit.generation)
    return {
        "The paper, as we read it": Errors.of(paper_order(timings, generated, audit.selection)),
        "Later samples, unseen impostors": verify_each({0: audit.one3a()})[0].errors("unseen"),
    }


def simple_models(audit: Audit) -> dict[str, dict[str, Errors]]:
    """The ladder's last three steps, by model."""
    found = {}
    for name, model in {"rf": RandomForestClassifier(random_state=audit.seed), "scaled_manhattan": Detector()}.items():
        done = verify_each({one: Verification(model, audit.split(one), audit.everyone) for one in ("random", "later")})
        steps = [("random", "seen"), ("later", "seen"), ("later", "unseen")]
        found[name] = {f"{when} samples, {who} impostors": done[when].errors(who) for when, who in steps}
    return found


def spot_generated(audit: Audit) -> Errors:
    """Score rows as typed or generated, with a forest that has seen neither kind from their user."""
    timings = audit.source.load()
    generated, real = generate(timings, audit.users, audit.generation), timings.loc[audit.users]
    X = np.vstack([real, *generated.values()])
    users = np.concatenate([real.index.get_level_values("user"), *([u] * len(rows) for u, rows in generated.items())])
    typed, scores = (np.arange(len(X)) < len(real)).astype(int), np.zeros(len(X))
    folds = list(GroupKFold(min(5, len(generated))).split(X, groups=users))
    forest = RandomForestClassifier(class_weight="balanced", random_state=audit.seed)
    results = pool.run([pool.Fit(score_attempts, (forest, X[train], typed[train], X[test])) for train, test in folds])
    for (_, test), result in zip(folds, results, strict=True):
        scores[test] = result.value.scores
    return Errors.of(pd.DataFrame({"owner": users, "genuine": typed == 1, "score": scores}))


def nobodies(audit: Audit, count: int) -> Estimate:
    """The paper's accuracy for made-up users, each a typical number of rows drawn from all people at random."""
    timings = audit.source.load()
    users = timings.index.get_level_values("user").to_numpy().astype(object)
    names, size = [f"mixture {n + 1}" for n in range(count)], int(pd.Series(users).value_counts().median())
    drawn = np.random.default_rng(derive_seed(audit.seed, "nobodies")).permutation(len(users))[: count * size]
    users[drawn] = np.repeat(names, size)
    mixed = timings.set_axis(pd.Index(users, name="user"))
    runs = first_runs(mixed, generate(mixed, names, audit.generation), audit.selection)
    return grouped_mean([run["accuracy"] for run in runs.values()])


def augmentations(audit: Audit) -> dict[str, Errors]:
    """One forest on all features, after each way of making up for few positives."""
    split, forest = audit.split(), RandomForestClassifier(random_state=audit.seed)
    enrolled, plain = split.enrolled, Verification(forest, split, audit.everyone)

    def made_by(make: Callable[[np.ndarray, int, int], np.ndarray]) -> Generated:
        real, times = {owner: enrolled.loc[owner].to_numpy() for owner in audit.everyone}, audit.generation.multiplier
        return {
            owner: pd.DataFrame(make(rows, times * len(rows), derive_seed(audit.seed, "augment", owner)))
            for owner, rows in real.items()
        }

    cases = {
        "CTGAN": replace(audit.one3a(), model=forest),
        "No augmentation": plain,
        "Class weights": replace(plain, model=RandomForestClassifier(class_weight="balanced", random_state=audit.seed)),
        "SMOTE": replace(plain, generated=made_by(smote_rows)),
        "Jitter": replace(plain, generated=made_by(jittered_rows)),
    }
    return {name: found.errors() for name, found in verify_each(cases).items()}


def selectors(audit: Audit) -> dict[str, Errors]:
    """CTGAN and a forest, after each way of choosing features."""
    cases = {name: audit.one3a(optimiser=name) for name in ("WOA", "HHO")}
    swarms = verify_each(cases)

    def as_many_at_random(owner: object, optimiser: str) -> BaseEstimator:
        model, masks = one3a_model(audit.selection, owner), int(swarms[optimiser].costs.loc[owner, "masks"])
        return model.set_params(swarmselector=RandomSelector(**model[0].get_params(deep=False) | {"population": masks}))

    controls = {"All features": replace(cases["WOA"], model=lambda owner: one3a_model(audit.selection, owner)[-1])}
    for name, case in cases.items():
        model = partial(as_many_at_random, optimiser=name)
        controls[f"Random search, as long as {name}'s"] = replace(case, model=model)
    return {name: found.errors() for name, found in (swarms | verify_each(controls)).items()}


def with_sessions(source: Source, owners: int, generation: Generation, selection: Selection) -> dict[str, Errors]:
    split = Split.of_typing(source.load(), LaterSamples(CMU_ENROL), seed=selection.seed)
    enrolled, users = split.enrolled, list(split.origin["user"].unique()[:owners])
    sound = verify_each({0: sound_order(split, users, generation, selection)})[0]
    same = enrolled.index.unique("session")
    later = np.setdiff1d(split.origin["session"], same).tolist()
    return {
        "The paper, as we read it": Errors.of(paper_order(enrolled, generate(enrolled, users, generation), selection)),
        "Real rows of the same session": sound.errors("seen", session=same),
        "Later sessions": sound.errors("seen", session=later),
        "Later sessions, unseen impostors": sound.errors("unseen", session=later),
    }
