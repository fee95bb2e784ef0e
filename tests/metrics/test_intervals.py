import numpy as np
import pytest
from scipy import stats

from authbook.metrics.intervals import grouped_mean


def test_independent_values_get_scipys_bootstrap_interval():
    values = np.random.default_rng(1).normal(size=200)
    expected = stats.bootstrap([values], np.mean, method="percentile", random_state=0).confidence_interval
    assert grouped_mean(values) == pytest.approx((values.mean(), *expected), abs=0.01)


def test_repeating_each_row_within_its_group_does_not_narrow_the_interval():
    values = np.random.default_rng(2).random(30)
    assert grouped_mean(values.repeat(100), np.arange(30).repeat(100)) == pytest.approx(grouped_mean(values))


def test_one_group_gives_no_interval():
    assert grouped_mean([1, 0], ["a", "a"]) == pytest.approx((0.5, np.nan, np.nan), nan_ok=True)
