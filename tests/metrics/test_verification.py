import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from authbook.data import cmu
from authbook.data.dataset import Source
from authbook.metrics.pooled import pooled_eer
from authbook.metrics.verification import eer, eer_threshold, frr_at, gini, per_user
from authbook.report.cited import cited
from authbook.studies.audit.cmu_benchmark import benchmark

scores = st.lists(st.integers(-8, 8), min_size=1, max_size=25)


def labelled(genuine, impostor):
    return np.repeat([True, False], [len(genuine), len(impostor)]), np.array([*genuine, *impostor], dtype=float)


def test_a_worked_example():
    genuine, score = labelled([5, 4, 3, 0], [1, -1, -2, -3, -4])
    row = per_user(pd.DataFrame({"owner": 1, "genuine": genuine, "score": score})).loc[1]
    assert row.to_dict() == pytest.approx(
        {
            "eer": 0.2,
            "frr": 0.25,
            "far": 0.2,
            "frr_at_1_far": 0.25,
            "rejected": 1,
            "genuine": 4,
            "accepted": 1,
            "impostor": 5,
        }
    )


def test_normal_scores_have_the_rates_that_theory_gives():
    rng = np.random.default_rng(0)
    attempts = labelled(rng.normal(2, 1, 100_000), rng.normal(0, 1, 100_000))
    assert eer(*attempts) == pytest.approx(stats.norm.cdf(-1), abs=0.003)
    assert eer_threshold(*attempts) == pytest.approx(1, abs=0.02)
    assert frr_at(*attempts) == pytest.approx(stats.norm.cdf(stats.norm.ppf(0.99) - 2), abs=0.01)


@given(scores, scores)
def test_the_eer_depends_only_on_order_and_turns_over_with_the_scores(genuine, impostor):
    labels, values = labelled(genuine, impostor)
    assert eer(labels, np.exp(values)) == eer(labels, values) == pytest.approx(1 - eer(labels, -values))
    assert (eer(labels, values) == 0) == (min(genuine) > max(impostor))


def test_a_constant_score_is_guessing():
    assert eer(*labelled([1, 1], [1, 1, 1])) == 0.5


@given(st.lists(st.integers(0, 50), min_size=1, max_size=20))
def test_gini_is_half_the_relative_mean_difference(values):
    expected = np.abs(np.subtract.outer(values, values)).mean() / (2 * np.mean(values)) if any(values) else 0
    assert gini(values) == pytest.approx(expected)


def test_killourhy_and_maxions_table(real_file):
    published = cited("cmu_detectors").set_index("Detector")["EER (%)"].astype(float)
    source = Source(cmu.DATA_SET, real_file("DSL-StrongPasswordData.csv"))
    found = {name: benchmark(source, name).rates["eer"].value for name in published.index}
    assert found == pytest.approx(published.to_dict(), abs=0.05)


def test_the_pooled_interval_is_a_plain_bootstrap_over_owners():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"owner": np.repeat(range(20), 200), "genuine": np.arange(4000) % 4 == 0})
    table["score"] = rng.normal(table["genuine"] * rng.uniform(1, 4, 20)[table["owner"]])
    drawn = np.random.default_rng(0).multinomial(20, [0.05] * 20, 2000)  # the same owners, so only the grid differs
    rows = [np.repeat(range(4000), np.repeat(counts, 200)) for counts in drawn]
    plain = [eer(table["genuine"].to_numpy()[one], table["score"].to_numpy()[one]) for one in rows]
    expected = eer(table["genuine"], table["score"]), *np.quantile(plain, [0.025, 0.975])
    assert pooled_eer(table) == pytest.approx(expected, abs=0.002)
