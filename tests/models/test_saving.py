import os
from pathlib import Path

import numpy as np
import pytest
import skops.io

from authbook.errors import InputError
from authbook.models.gait import GaitModel
from authbook.models.saving import load, save

SAVED = Path(__file__).with_name("saved")


@pytest.mark.parametrize("kind", ["typing", "gait"])
def test_files_of_format_1_still_give_the_scores_they_gave(kind):
    """Never regenerate these files: they stand for the ones that users have saved."""
    then = np.load(SAVED / f"{kind}_format_1.npz")
    np.testing.assert_allclose(
        load(SAVED / f"{kind}_format_1.skops").score_user(then["attempts"], "b"), then["scores"], atol=1e-3
    )


def test_a_gait_model_scores_the_same_after_loading(recordings, tmp_path):
    windows, origin = recordings.select(user=[1, 2], activity=["jog"]).windows(128, 16)
    model = GaitModel(recordings.channels, views=["body", "device"]).fit(windows, origin["user"])
    save(model, tmp_path / "gait.skops")
    np.testing.assert_array_equal(load(tmp_path / "gait.skops").score_users(windows), model.score_users(windows))


@pytest.mark.parametrize(
    ("content", "message"),
    [({"format": 1, "model": os.getcwd}, "Untrusted"), ({"format": 2}, "Upgrade"), ([1, 2], "not an authenticator")],
)
def test_other_files_are_refused(tmp_path, content, message):
    skops.io.dump(content, tmp_path / "other.skops")
    with pytest.raises(InputError, match=message):
        load(tmp_path / "other.skops")
