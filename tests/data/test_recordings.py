import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from authbook.data.recordings import Recordings
from authbook.errors import InputError


def numbered(lengths):
    """Each row holds its recording's number and its own."""
    parts = {(1, n, "walk"): np.column_stack([np.full(rows, n), np.arange(rows)]) for n, rows in enumerate(lengths)}
    return Recordings.merge(parts, ["recording", "row"], rate=2)


@given(st.lists(st.integers(1, 40), max_size=5), st.integers(1, 12), st.integers(1, 15))
def test_windows_are_those_of_a_plain_loop_and_never_span_recordings(lengths, length, step):
    lengths = [*lengths, 12]
    windows, origin = numbered(lengths).windows(length, step)
    starts = [(n, start) for n, rows in enumerate(lengths) for start in range(0, rows - length + 1, step)]
    assert np.asarray(windows).tolist() == [[[n, start + i] for i in range(length)] for n, start in starts]
    assert list(zip(origin["recording"], origin["start"], strict=True)) == starts


def test_timestamps():
    recordings = numbered([2, 3])
    assert recordings.with_timestamp("recording").values[:, -1].tolist() == [0, 0.5, 0, 0.5, 1]
    assert recordings.with_timestamp("file").values[:, -1].tolist() == [0, 0.5, 1, 1.5, 2]


def test_impossible_requests_are_explained():
    with pytest.raises(InputError, match="longer than every recording"):
        numbered([3]).windows(4, 1)
    with pytest.raises(InputError, match="No recording has"):
        numbered([3]).select(activity=["jog"])
