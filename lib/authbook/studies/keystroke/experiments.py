"""The ONE3A paper's experiments: settings in, small tables out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from authbook.data.dataset import Source
from authbook.errors import InputError
from authbook.fits import pool
from authbook.metrics.fidelity import quality
from authbook.studies.keystroke.one3a import Generation, Selection, generate, one_against_all, rows_of, searches


@dataclass(frozen=True)
class Typist:
    """One user, and how their rows are generated."""

    source: Source
    user: int
    generation: Generation


@dataclass(frozen=True, kw_only=True)
class Search:
    typist: Typist
    optimiser: str
    classifier: str
    selection: Selection

    @property
    def pairing(self) -> str:
        return f"{self.optimiser}-{self.classifier.upper()}"


def pairings(
    typists: Mapping[int, Typist], optimisers: Sequence[str], classifiers: Sequence[str], selection: Selection
) -> dict[tuple, Search]:
    return {
        (user, classifier, optimiser): Search(
            typist=typists[user], optimiser=optimiser, classifier=classifier, selection=selection
        )
        for user, classifier, optimiser in product(typists, classifiers, optimisers)
    }


def rows(typists: Iterable[Typist]) -> dict[Typist, tuple[pd.DataFrame, pd.DataFrame]]:
    """For each typist, everyone's real rows and their own generated ones."""
    alike: dict[tuple, list] = {}
    for typist in dict.fromkeys(typists):
        alike.setdefault((typist.source, typist.generation), []).append(typist.user)
    found = {}
    for (source, generation), users in alike.items():
        timings = source.load()
        for user, generated in generate(timings, users, generation).items():
            found[Typist(source, user, generation)] = timings, generated  # type: ignore[arg-type]
    return found


def survey(source: Source) -> dict:
    timings = source.load()
    users, rank = len(timings.index.unique("user")), np.linalg.matrix_rank(timings)
    return {"users": users, "samples": len(timings), "features": list(timings), "rank": rank}


def sample_counts(typists: Mapping[int, Typist]) -> pd.DataFrame:
    """The rows in each user's experiment."""
    counts = {}
    for typist, (timings, generated) in rows(typists.values()).items():
        real = rows_of(timings, typist.user).sum()
        _, y = one_against_all(timings, typist.user, generated, seed=0)
        counts[typist.user] = {
            "real": real,
            "generated": len(generated),
            "positives": y.sum(),
            "other users' rows": len(timings) - real,
            "negatives": (y == 0).sum(),
            "total": len(y),
        }
    return pd.DataFrame.from_dict(counts, orient="index").rename_axis("user")


def score_quality[Key](cases: Mapping[Key, Typist]) -> dict[Key, dict[str, float]]:
    """SDMetrics' three scores, in percent."""
    if any(typist.generation.multiplier == 0 for typist in cases.values()):
        raise InputError("multiplier=0 generates no rows, so there is no quality to score.")
    both = rows(cases.values())
    pairs = [(both[one][0].loc[one.user].to_numpy(), both[one][1].to_numpy()) for one in cases.values()]
    results = pool.run([pool.Fit(quality, pair) for pair in pairs])
    return {key: result.value for key, result in zip(cases, results, strict=True)}


def impossibilities(typists: Mapping[int, Typist]) -> pd.DataFrame:
    """Signs that rows cannot have come from a keyboard, where press-to-press is hold plus flight."""
    each = [(timings.loc[one.user], generated) for one, (timings, generated) in rows(typists.values()).items()]
    signs = {}
    for name, tables in zip(("real", "generated"), zip(*each, strict=True), strict=True):
        press, hold, flight = (pd.concat(tables).filter(regex=f"^{kind}_").to_numpy() for kind in ("PP", "PR", "RP"))
        signs[name] = {
            "Median |PP − PR − RP| (ms)": np.median(np.abs(press - hold[:, :-1] - flight)),
            "Rows with a negative hold (%)": 100 * (hold < 0).any(axis=1).mean(),
        }
    return pd.DataFrame(signs).T.rename_axis("Rows")


def select_features[Key](cases: Mapping[Key, Search]) -> dict[Key, pd.DataFrame]:
    """A row for each run. Rates are in percent, and `mask` has a 1 for each feature kept."""
    both = rows(case.typist for case in cases.values())
    planned: list[pool.Fit] = []
    for case in cases.values():
        (timings, generated), pairing = both[case.typist], (case.optimiser, case.classifier)
        planned += searches(timings, case.typist.user, generated, pairing, case.selection)
    results, found = iter(pool.run(planned)), {}
    for key, case in cases.items():
        runs = pd.DataFrame([next(results).value for _ in range(case.selection.runs)])
        found[key] = runs.drop(columns="support").assign(
            user=case.typist.user,
            pairing=case.pairing,
            mask=["".join(map(str, support.astype(int))) for support in runs["support"]],
            history=[history.round(5).tolist() for history in runs["history"]],
        )
    return found


def first_split(typist: Typist, selection: Selection) -> dict[str, int]:
    [(timings, generated)] = rows([typist]).values()
    _, y, train, test = selection.draw(timings, typist.user, generated, run=1)
    typed = (test < rows_of(timings, typist.user).sum()).sum()
    return {"train": len(train), "test": len(test), "positives tested": y[test].sum(), "typed": typed}
