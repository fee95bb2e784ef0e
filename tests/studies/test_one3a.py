import numpy as np
import pandas as pd
import pytest
from scipy.stats import ks_2samp

from authbook.data.catalog import simulated
from authbook.errors import InputError
from authbook.metrics.fidelity import quality
from authbook.studies.keystroke import claims, experiments, scores
from authbook.studies.keystroke.one3a import Generation, Selection, generate, one_against_all


def noisy_copies(timings, user, times):
    rows = pd.concat([timings.loc[user]] * times, ignore_index=True)
    return rows + np.random.default_rng(0).normal(0, 40, rows.shape)


def test_negatives_are_other_peoples_and_as_many_as_the_positives(timings):
    X, y = one_against_all(timings, 3, noisy_copies(timings, 3, 20), seed=0)
    negatives = {tuple(row) for row in X[y == 0]}
    assert len(negatives) == y.sum() == 21 * len(timings.loc[3])
    assert negatives <= {tuple(row) for row in timings.drop(3).to_numpy()}


@pytest.fixture
def typists(monkeypatch):
    """User 3, with noisy copies in place of CTGAN's rows."""

    def copies(timings, users, generation):
        return {user: noisy_copies(timings, user, generation.multiplier) for user in users}

    monkeypatch.setattr(experiments, "generate", copies)
    return lambda multiplier: {3: experiments.Typist(simulated("rhu"), 3, Generation(multiplier=multiplier))}


def test_too_few_negatives_are_each_used_once_and_the_page_says_so(timings, typists):
    counts = experiments.sample_counts(typists(100))
    assert counts.loc[3, "negatives"] == len(timings.drop(3))
    assert "unequal for user 3" in scores.shortage(counts)


def test_an_unknown_user_is_refused_with_the_choices(timings):
    with pytest.raises(InputError, match=r"no user 99.*1, 2, 3"):
        generate(timings, [99], Generation())


def test_the_reported_accuracy_and_features_add_up_to_the_papers_fitness(typists):
    cases = experiments.pairings(typists(5), ["WOA"], ["knn", "rf", "svm"], Selection(generations=2, runs=2))
    runs = pd.concat(experiments.select_features(cases).values())
    assert list(runs["mask"].str.count("1")) == list(runs["features"])
    np.testing.assert_allclose(runs["fitness"], 0.99 * (1 - runs["accuracy"] / 100) + 0.01 * runs["features"] / 53)


def test_quality_covers_every_column_and_pair(timings):
    few = timings.iloc[:, :6]
    real, fake = few.loc[1], noisy_copies(few, 2, 3)
    shapes = np.mean([1 - ks_2samp(real[name], fake[name]).statistic for name in real])
    trends = 1 - (real.corr() - fake.corr()).abs().to_numpy()[np.triu_indices(6, 1)].mean() / 2
    found = quality(real.to_numpy(), fake.to_numpy()).values()
    assert list(found) == pytest.approx([50 * (shapes + trends), 100 * shapes, 100 * trends])


def test_claims_that_compare_pairings_on_a_worked_example():
    pairings = [f"{optimiser}-{model}" for optimiser in ("WOA", "HHO") for model in ("SVM", "KNN", "RF")]
    runs = pd.DataFrame(
        [(user, name, 99.0 - n, 10.0, 1.0 + n) for user in (1, 6, 8) for n, name in enumerate(pairings)],
        columns=["user", "pairing", "accuracy", "features", "seconds"],
    )
    *judged, fastest = claims.across_pairings(runs)
    assert (fastest.id, bool(fastest.obstacle)) == ("keystroke.woa_svm.fastest", True)
    assert {one.id.removeprefix("keystroke."): one.ours for one in judged} == {
        "user8.others.accuracy": 95.0,
        "users_1_6.woa_rf_best": False,
        "fewest_features": True,
    }
