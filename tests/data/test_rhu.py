import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from authbook.data import rhu
from authbook.data.catalog import simulated
from authbook.data.dataset import Source
from authbook.data.keystrokes import timings
from authbook.errors import InputError


def test_timings_of_a_worked_example():
    found = timings(press=np.array([[0, 100, 250]]), release=np.array([[40, 260, 300]])).iloc[0].to_dict()
    assert found == {
        "PP_1": 100, "PP_2": 150, "PR_1": 40, "PR_2": 160, "PR_3": 50,
        "RP_1": 60, "RP_2": -10, "RR_1": 220, "RR_2": 40,
    }  # fmt: skip


@given(seed=st.integers(0, 1000))
def test_any_simulated_dump_reads_as_consistent_timings(tmp_path, seed):
    rhu.simulate(tmp_path / "dump.sql", seed)
    table = rhu.load(Source(rhu.DATA_SET, tmp_path / "dump.sql", simulated=True))
    assert table.shape[1] == 53
    np.testing.assert_array_equal(
        table.filter(like="PP"), table.filter(like="PR").values[:, :-1] + table.filter(like="RP")
    )


def test_the_rest_of_a_full_dump_is_ignored(timings, tmp_path):
    other = b"INSERT INTO `user` VALUES (1,'Jos\xe9');\r\nINSERT INTO user_string_keystrokes VALUES (a,b);\r\n"
    (tmp_path / "dump.sql").write_bytes(other + simulated("rhu").path.read_bytes().replace(b"\n", b"\r\n") + other)
    pd.testing.assert_frame_equal(rhu.load(Source(rhu.DATA_SET, tmp_path / "dump.sql", simulated=True)), timings)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda dump: dump[:20_000], "cut short"),
        (lambda dump: b"<html>404</html>", "no line starts"),
        (lambda dump: dump.replace(b",82,", b",x,", 1), "six numbers"),
        (lambda dump: dump, "differ from the original"),
    ],
)
def test_a_wrong_file_is_named_with_the_cause_and_the_remedy(tmp_path, damage, cause):
    (tmp_path / "rhu_2014.sql").write_bytes(damage(simulated("rhu").path.read_bytes()))
    with pytest.raises(InputError, match=rf"rhu_2014\.sql.*{cause}.*download"):
        rhu.load(Source(rhu.DATA_SET, tmp_path / "rhu_2014.sql"))


def test_the_real_data_equal_an_independent_derivation(real_file):
    expected = pd.read_csv(real_file("rhu_features_expected.csv"), index_col=[0, 1, 2])
    found = rhu.load(Source(rhu.DATA_SET, real_file("rhu_2014.sql")))
    assert found.shape == (953, 53)
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, check_exact=True)
