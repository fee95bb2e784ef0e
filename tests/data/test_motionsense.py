import shutil

import numpy as np
import pandas as pd
import pytest

from authbook.data import motionsense
from authbook.data.dataset import Source
from authbook.errors import InputError
from authbook.studies.motion.settings import READINGS
from authbook.vocabulary import CHANNELS


def read(path):
    return motionsense.load(Source(motionsense.DATA_SET, path, simulated=True))


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("motion") / "A_DeviceMotion_data.zip"
    motionsense.simulate(path, long_rows=3, short_rows=2)
    return path


@pytest.fixture
def folder(archive, tmp_path):
    shutil.unpack_archive(archive, tmp_path / "A_DeviceMotion_data")  # nested twice, as Kaggle's is
    return tmp_path / "A_DeviceMotion_data"


def test_rows_equal_plain_pandas(archive, folder):
    expected = pd.read_csv(next(folder.rglob("jog_16/sub_12.csv")), index_col=0)
    table = read(archive).select(user=[12], trial=[16]).table()
    np.testing.assert_allclose(table[CHANNELS], expected, atol=1e-6)
    np.testing.assert_allclose(table["timestamp"], expected.index / 50)
    assert set(table["activity"]) == {"jog"}


def test_a_folder_with_macos_litter_equals_the_zip(archive, folder):
    litter = folder / "__MACOSX" / "A_DeviceMotion_data" / "dws_1" / "._sub_1.csv"
    litter.parent.mkdir(parents=True)
    litter.write_bytes(b"\x00\x05\x16\x07")
    pd.testing.assert_frame_equal(read(folder).table(), read(archive).table())


def test_a_truncated_zip_is_named_with_the_remedy(archive, tmp_path):
    cut = tmp_path / archive.name
    cut.write_bytes(archive.read_bytes()[:5000])
    with pytest.raises(InputError, match=r"A_DeviceMotion_data\.zip.*cut short.*download"):
        motionsense.load(Source(motionsense.DATA_SET, cut))


def test_text_among_the_readings_names_the_file(folder):
    file = next(folder.rglob("wlk_7/sub_3.csv"))
    file.write_text(file.read_text() + "99" + ",oops" * 12 + "\n")
    with pytest.raises(InputError, match=r"wlk_7/sub_3\.csv"):
        read(folder)


def test_other_data_cannot_pass_for_the_real(archive):
    with pytest.raises(InputError, match=r"dws_1/sub_1\.csv differs from the original, and 359 more"):
        motionsense.load(Source(motionsense.DATA_SET, archive))


def test_an_edit_is_noticed_after_a_cached_load(folder):
    before = len(motionsense.load(Source(motionsense.DATA_SET, folder, simulated=True)))
    file = next(folder.rglob("sit_5/sub_2.csv"))
    file.write_text("".join(file.read_text().splitlines(keepends=True)[:-1]))
    assert len(motionsense.load(Source(motionsense.DATA_SET, folder, simulated=True))) == before - 1


def test_the_real_data_have_the_published_counts(real_file):
    source = Source(motionsense.DATA_SET, real_file("A_DeviceMotion_data.zip"))
    assert len(motionsense.load(source)) == 1_412_865
    assert len(motionsense.Part(source=source, trials=range(1, 10)).load()) == 1_081_446
    assert len(motionsense.Part(source=source, **READINGS["counts"]).load()) == 1_039_322
