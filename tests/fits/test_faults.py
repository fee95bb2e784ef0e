import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import numpy as np
import psutil
import pytest
from catboost import CatBoostClassifier, CatBoostError
from sklearn.ensemble import RandomForestClassifier

from authbook import runtime, store
from authbook.data import motionsense
from authbook.data.catalog import simulated
from authbook.fits import checkpoint, pool
from authbook.models.baselines.forest import forest_probabilities
from authbook.models.classical.catboost import ResumableCatBoost
from authbook.models.neural.networks import Network
from authbook.publish.outputs import handed_on

RUN = ["run", "motion/table_3", "--profile", "smoke", "models=rf,lightgbm,knn,tree", "subjects=1-8", "row_share=0.3"]


@pytest.fixture(scope="module")
def undisturbed(authbook, tmp_path_factory):
    out = tmp_path_factory.mktemp("undisturbed")
    assert authbook(*RUN, "--out", out).returncode == 0
    return (out / "metrics.csv").read_text()


def finished_fits(cache):
    return {file: file.stat().st_mtime_ns for file in cache.glob("fits/*") if "." not in file.name}


def test_a_killed_run_resumes_and_ends_with_the_same_numbers(undisturbed, authbook, empty_cache, tmp_path):
    process = subprocess.Popen([Path(sys.executable).with_name("authbook"), *RUN, "--jobs", "1", "--out", tmp_path])
    while not finished_fits(empty_cache):
        assert process.poll() is None
        time.sleep(0.02)
    process.kill()
    process.wait()
    before = finished_fits(empty_cache)
    assert not (tmp_path / "metrics.csv").exists()
    assert authbook(*RUN, "--out", tmp_path).returncode == 0
    assert (tmp_path / "metrics.csv").read_text() == undisturbed
    assert before.items() <= finished_fits(empty_cache).items()


def test_two_runs_at_once_both_get_the_right_numbers_and_share_the_work(undisturbed, authbook, empty_cache, tmp_path):
    with ThreadPoolExecutor() as threads:
        results = list(threads.map(lambda name: authbook(*RUN, "--out", tmp_path / name), "ab"))
    assert [result.returncode for result in results] == [0, 0], results
    assert [(tmp_path / name / "metrics.csv").read_text() for name in "ab"] == [undisturbed] * 2
    ledgers = [handed_on(nbformat.read(tmp_path / name / "notebook.ipynb", 4), "fits") for name in "ab"]
    computed = [name for run in ledgers for ledger in run for name, _, here in ledger if here]
    assert sorted(computed) == sorted(file.name for file in finished_fits(empty_cache))
    assert len(computed) == 4


def test_workers_end_when_their_parent_is_killed_and_leave_no_temporary_file(empty_cache, tmp_path):
    script = """
import tempfile, time
from authbook.fits import pool
pool.run([pool.Fit(lambda: (tempfile.mkstemp(".snapshot"), time.sleep(60)), ())] * 2)
"""
    parent = psutil.Popen([sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(tmp_path)})
    while len(list(tmp_path.rglob("*.snapshot"))) < min(2, runtime.jobs()):
        assert parent.poll() is None
        time.sleep(0.05)
    children = parent.children()
    parent.kill()
    parent.wait()
    _, left = psutil.wait_procs(children, timeout=20)
    assert children
    assert [child for child in left if child.status() != psutil.STATUS_ZOMBIE] == []
    assert not list(tmp_path.rglob("*.snapshot"))


def test_a_script_that_runs_ctgan_exits_in_silence(empty_cache):
    script = """
import nbformat
import numpy as np
import psutil
from authbook.fits import pool
from authbook.studies.keystroke.one3a import Generation
pool.run([Generation(gan_epochs=1, gan_batch=10).fit(0, np.arange(24.0).reshape(12, 2))])
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:-9], lambda old: old[:-60] + b"\1" + old[-59:]])
def test_a_corrupt_entry_is_recomputed(empty_cache, damage):
    fit = pool.Fit(np.full, (500, 7))
    pool.run([fit])
    fit.entry().write_bytes(damage(fit.entry().read_bytes()))
    assert store.read(fit.entry()) is None
    assert pool.run([fit])[0].value.tolist() == [7] * 500


def test_corrupt_parsed_data_are_read_again(empty_cache):
    expected = motionsense.load(simulated("motionsense")).values
    [entry] = [file for file in empty_cache.glob("parsed/*") if not file.suffix]
    entry.write_bytes(bytes(entry.stat().st_size))
    np.testing.assert_array_equal(motionsense.load(simulated("motionsense")).values, expected)


@pytest.mark.parametrize("model", ["forest", "network"])
def test_a_long_fit_resumes_from_its_checkpoint_to_the_same_answer(model, tmp_path):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(90, 8, 2)).astype("float32"), rng.integers(3, size=90)

    def fit():
        if model == "network":
            return Network("cnn", epochs=4, batch_size=20).fit(X, y).predict_proba(X)
        return forest_probabilities(RandomForestClassifier(4, random_state=0), X[:, 0], y, X[:, 1])

    def interrupted_then_resumed():
        expected, write, saves = fit(), store.write, []

        def write_then_die(*arguments):
            write(*arguments)
            saves.append(arguments)
            if len(saves) == 2:
                raise InterruptedError

        checkpoint.INTERVAL_SECONDS, store.write = 0, write_then_die
        with pytest.raises(InterruptedError), checkpoint.kept_at(tmp_path / "progress"):
            fit()
        with checkpoint.kept_at(tmp_path / "progress"):
            return expected, fit(), len(saves)

    expected, resumed, rounds = pool.run([pool.Fit(interrupted_then_resumed, ())])[0].value
    np.testing.assert_array_equal(resumed, expected)
    assert rounds == 4


def test_catboost_resumes_to_the_answer_of_the_plain_call(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    X, y, rounds = rng.normal(size=(90, 4)), rng.integers(3, size=90), []
    plain = CatBoostClassifier(8, random_seed=0, thread_count=1, verbose=False, allow_writing_files=False).fit(X, y)

    def save_then_die(state, save=checkpoint.save):
        save(state)
        rounds.append(state)
        if len(rounds) == 3:
            raise InterruptedError

    monkeypatch.setattr(checkpoint, "INTERVAL_SECONDS", 0)
    monkeypatch.setattr(checkpoint, "save", save_then_die)
    with pytest.raises(CatBoostError), checkpoint.kept_at(tmp_path / "progress"):
        ResumableCatBoost(8).fit(X, y)
    with checkpoint.kept_at(tmp_path / "progress"):
        np.testing.assert_array_equal(ResumableCatBoost(8).fit(X, y).predict_proba(X), plain.predict_proba(X))
    assert len(rounds) <= 9
