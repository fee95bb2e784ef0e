import json
import shutil

import numpy as np
import pandas as pd
import pytest

from authbook import runtime
from authbook.data.catalog import simulated
from authbook.data.motionsense import Part
from authbook.errors import InputError
from authbook.fits.code import code_behind
from authbook.folder import Folder
from authbook.metrics.intervals import Estimate
from authbook.metrics.results import Errors
from authbook.record import entries, plain, samples
from authbook.studies.check.refit import stop_if_wrong
from authbook.studies.motion.experiments import Case, Setup, identify


def test_a_result_reads_back_from_its_text():
    attempts = pd.DataFrame({"owner": list("aabb"), "genuine": [True, False] * 2, "score": [1.0, 0, 0.5, 0.7]})
    result = {
        "errors": Errors.of(attempts),
        "rate": Estimate(0.25),
        "rows": [np.int64(3), None],
        "none": pd.DataFrame(),
    }
    found = plain.restore(json.loads(plain.to_json(plain.flatten(result))))
    for table in ("users", "curve", "histogram"):
        pd.testing.assert_frame_equal(getattr(found["errors"], table), getattr(result["errors"], table))
    assert (found["rate"].value, found["rows"], found["none"].empty) == (0.25, [3, None], True)


def case(**settings):
    return Case("knn", Part(source=simulated("motionsense"), subjects=[1, 2, 3]), Setup(row_share=0.1, **settings))


@pytest.fixture
def record(tmp_path, monkeypatch):
    """Records one result. Takes a change to make to it, and others to make to its provenance."""
    monkeypatch.setattr(runtime, "BOOK", tmp_path)

    def write(tamper=lambda result: None, **provenance):
        entry, result = entries.Entry("motion", identify, case()), identify({0: case()})[0]
        tamper(result)
        provenance = {"environment": samples.environment(), "code": code_behind(entry.modules)} | provenance
        files = {entry.name: entry.text(result), entries.PROVENANCE: json.dumps(provenance)}
        Folder(entries.folder_of("motion")).replace({name: text.encode() for name, text in files.items()})
        return entry

    return write


def check():
    sample = {"model": "knn", "what": "accuracy", "source": case().part.source, "tolerance": 0.1}
    return samples.check(
        "motion", [samples.Sample(study=identify, case=case(), value=lambda fit: fit.accuracy().value, **sample)]
    )


def one_more_error_in_each_recording(result):
    result.counts["right"] -= 1


def test_an_honest_record_agrees_with_its_refit(record):
    record()
    [row] = check().itertuples()
    assert (row.Outcome, row.Recorded) == (samples.AGREES, row.Refitted)
    stop_if_wrong(check())


def test_a_tampered_record_is_caught_even_with_matching_checksums(record):
    record(one_more_error_in_each_recording)
    with pytest.raises(InputError, match=r"disagrees.*knn.*make record PART=motion"):
        stop_if_wrong(check())


@pytest.mark.parametrize(
    ("provenance", "outcome"),
    [({"environment": {}}, samples.OTHER_ENVIRONMENT), ({"code": {"authbook.vocabulary": "0"}}, samples.OTHER_CODE)],
)
def test_a_difference_with_another_cause_is_only_reported(record, provenance, outcome):
    record(one_more_error_in_each_recording, **provenance)
    assert list(check()["Outcome"]) == [outcome]
    stop_if_wrong(check())


def test_an_edited_file_is_refused(record):
    entry = record()
    path = entries.folder_of("motion") / entry.name
    path.write_text(path.read_text().replace('"rows_per_decision": 1', '"rows_per_decision": 2'))
    with pytest.raises(InputError, match="not as `make record` wrote it"):
        entry.result()


def test_other_settings_or_other_data_find_no_entry(record):
    assert record().result().rows_per_decision == 1
    real = Part(source=type(case().part.source)(case().part.source.data_set, runtime.BOOK), subjects=[1, 2, 3])
    for other in (case(seed=1), Case("knn", real, case().setup)):
        with pytest.raises(InputError, match="no result for these settings"):
            entries.Entry("motion", identify, other).result()


def test_an_entry_knows_its_code_but_not_its_comments_or_plots(record, tmp_path, monkeypatch):
    entry = record()
    monkeypatch.setattr(runtime, "PACKAGE", shutil.copytree(runtime.PACKAGE, tmp_path / "library"))

    def after_adding(file, line):
        with (runtime.PACKAGE / file).open("a") as module:
            module.write(f"{line}\n")
        return entries.changed_code("motion", [entry])

    assert after_adding("models/classical/knn.py", "# why") == []
    assert after_adding("studies/motion/figures.py", "RED = 1") == []
    assert after_adding("models/classical/a_new_model.py", "K = 1") == []
    assert after_adding("models/classical/knn.py", "K = 1") == ["authbook.models.classical.knn"]
