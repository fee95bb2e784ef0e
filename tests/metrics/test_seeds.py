import numpy as np
import pandas as pd
import pytest
from scipy import stats

from authbook.metrics.intervals import Estimate
from authbook.metrics.results import Errors
from authbook.metrics.seeds import across_seeds, averaged


def test_without_intervals_of_their_own_it_is_students_interval():
    values = [97.1, 97.9, 96.4, 97.5, 98.0]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert across_seeds([Estimate(value) for value in values]) == pytest.approx((np.mean(values), *expected))


def test_seeds_that_agree_keep_their_interval_and_others_widen_it_within_the_scale():
    assert across_seeds([Estimate(50, 47, 54)] * 3) == pytest.approx((50, 47, 54))
    margin = stats.t.ppf(0.975, 1)  # two values that are 2 apart have a standard error of 1
    assert across_seeds([Estimate(49, 46, 53), Estimate(51, 48, 55)]) == pytest.approx(
        (50, 50 - np.hypot(3, margin), 50 + np.hypot(4, margin))
    )
    assert across_seeds([Estimate(0), Estimate(100)]) == (50, 0, 100)


def test_error_rates_are_means_of_each_seeds_own():
    def errors(scores):
        return Errors.of(pd.DataFrame({"owner": [1, 1, 2, 2], "genuine": [True, False] * 2, "score": scores}))

    found = averaged({("model", 0): errors([1, -1, 1, -1]), ("model", 1): errors([1, -1, -2, -1])})["model"]
    assert list(found.users["frr"]) == [0, 0.5]
    assert (found.rates["frr"].value, found.rates["eer"].value, found.pooled_eer) == (25, 25, 0.25)
    assert found.among([2]).rates["frr"].value == 50
