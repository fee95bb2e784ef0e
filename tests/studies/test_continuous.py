import numpy as np
import pandas as pd
import pytest

from authbook.metrics.intervals import poisson_rate
from authbook.studies.beyond import continuous, drift, lock_report


def test_outcomes_on_a_worked_example():
    takeovers = pd.DataFrame({"owner": [1, 1, 2, 2], "seconds": [3.0, 5.0, 9.0, np.nan]})
    own = pd.DataFrame({"owner": [1, 2], "lock_outs": [0, 3], "minutes": [10.0, 20.0]})
    tables = {"takeovers": takeovers, "own": own}
    found = lock_report.outcomes({n: pd.concat(t.assign(rule=r) for r in lock_report.RULES) for n, t in tables.items()})
    assert (found["lock"]["caught"].value, found["lock"]["median"], found["lock"]["hourly"].value) == (75, 7, 6)


def test_a_mixed_stream_runs_on_with_a_gap_after_each_recording():
    log = pd.DataFrame({"activity": [0, 0, 2, 2, 1, 1]})
    stream = continuous.mixed(log, first=1)
    assert stream["activity"].tolist() == [1, 1, 2, 2, 0, 0]
    assert (stream["time"].diff()[1:] > 1).tolist() == [False, True, False, True, False]


def test_drift_tests_only_on_sessions_after_the_enrolment():
    sessions = np.repeat([0, 1, 2], [15, 10, 7])
    log = drift.staged(pd.DataFrame({"user": 1, "session": sessions, "entry": np.arange(32) % 15}))
    assert log.groupby(["enrols", "session"]).size().to_dict() == {(False, 2): 7, (True, 0): 15, (True, 1): 5}


def test_poisson_intervals_equal_the_textbooks():
    assert poisson_rate(0, 1) == pytest.approx((0, 0, 3.689), abs=1e-3)
    assert poisson_rate(10, 2) == pytest.approx((5, 4.795 / 2, 18.390 / 2), abs=1e-3)
