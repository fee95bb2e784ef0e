import numpy as np
import pandas as pd
import pytest

from authbook.data.own import motion
from authbook.data.own.columns import Layout
from authbook.errors import InputError


def swaying(rate, seconds=30):
    time = np.arange(rate * seconds) / rate
    return pd.concat(pd.DataFrame({"user": user, "time": time, "x": np.sin(2 * np.pi * time)}) for user in "abc")


def read(tmp_path, table, **layout):
    table.to_csv(tmp_path / "motion.csv", index=False)
    return motion.read(tmp_path / "motion.csv", Layout(**layout))


def test_motionsense_as_one_table_reads_back_the_same(tmp_path, recordings):
    few = recordings.select(user=[1, 2, 10])
    found = read(tmp_path, few.table().reset_index(), session="trial", gravity="ignore").data
    assert found.channels == few.channels
    assert list(found.index["rows"]) == list(few.index["rows"])
    np.testing.assert_allclose(found.values, few.values, atol=1e-6)


@pytest.mark.parametrize("rate", [20, 50, 128])
@pytest.mark.parametrize(
    "clock", [lambda s: s, lambda s: 1.7e12 + 1000 * s, lambda s: pd.Timestamp("2024-03-01") + pd.to_timedelta(s, "s")]
)
def test_any_rate_and_clock_give_the_same_signal(tmp_path, rate, clock):
    table = swaying(rate)
    found = read(tmp_path, table.assign(time=clock(table["time"]))).data
    np.testing.assert_allclose(found.values[20:1480, 0], swaying(50)["x"].iloc[20:1480], atol=0.02)


def test_a_gap_in_time_ends_a_recording(tmp_path):
    table = swaying(50)
    found = read(tmp_path, table.assign(time=table["time"] + 60 * (table["time"] >= 10))).data
    assert list(found.index["rows"]) == [500, 1000] * 3


def test_without_times_the_rate_must_be_given(tmp_path):
    with pytest.raises(InputError, match="rate=50"):
        read(tmp_path, swaying(25).drop(columns="time"))
    assert len(read(tmp_path, swaying(25).drop(columns="time"), rate=25).data) == 3 * (30 * 50 - 1)


def test_too_little_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"motion\.csv, column 'user', row 2: too few samples"):
        read(tmp_path, swaying(50, seconds=5))
