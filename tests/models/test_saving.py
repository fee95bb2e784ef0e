import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
import skops.io

from authbook.errors import InputError
from authbook.models import saving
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
    model = GaitModel(recordings.channels, views=["stride", "device"]).fit(windows, origin["user"])
    save(model, tmp_path / "gait.skops")
    np.testing.assert_array_equal(load(tmp_path / "gait.skops").score_users(windows), model.score_users(windows))


@pytest.mark.parametrize(
    ("content", "message"),
    [({"format": 1, "model": os.getcwd}, "Untrusted"), ({"format": 99}, "Upgrade"), ([1, 2], "not an authenticator")],
)
def test_other_files_are_refused(tmp_path, content, message):
    skops.io.dump(content, tmp_path / "other.skops")
    with pytest.raises(InputError, match=message):
        load(tmp_path / "other.skops")


def test_a_changed_byte_gives_the_same_scores_or_a_clear_error(tmp_path):
    content, then = (SAVED / "typing_format_1.skops").read_bytes(), np.load(SAVED / "typing_format_1.npz")
    refused = 0
    for place in range(0, len(content), 17):
        (tmp_path / "damaged").write_bytes(content[:place] + bytes([content[place] ^ 0x55]) + content[place + 1 :])
        try:
            scores = load(tmp_path / "damaged").score_user(then["attempts"], "b")
        except InputError:
            refused += 1
        else:
            np.testing.assert_allclose(scores, then["scores"], atol=1e-3)
    assert refused > 100


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "large", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("schema.json", b" " * (saving.MOST_SCHEMA_BYTES + 1))
    with pytest.raises(InputError, match="too large"):
        load(tmp_path / "large")


def test_saving_replaces_an_authenticator_and_no_other_file(tmp_path):
    model, path = load(SAVED / "typing_format_1.skops"), tmp_path / "typing.csv"
    path.write_text("mine")
    with pytest.raises(InputError, match="not replaced"):
        save(model, path)
    assert path.read_text() == "mine"
    save(model, tmp_path / "model")
    save(model.set_params(threshold=2), tmp_path / "model")
    assert load(tmp_path / "model").threshold == 2
