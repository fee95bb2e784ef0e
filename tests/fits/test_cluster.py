import os
import subprocess
import sys
import time

import psutil
import pytest
from distributed import Client, LocalCluster

from authbook.data.catalog import simulated
from authbook.data.motionsense import Part
from authbook.errors import InputError
from authbook.fits import executors, pool
from authbook.studies.keystroke.one3a import Generation, Selection, generate, searches
from authbook.studies.motion.experiments import Case, Setup, identify


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    """A real scheduler and two worker processes on loopback, each with a folder and a cache of its own."""
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=0, **options) as cluster, Client(cluster, set_as_default=False) as client:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1", "--death-timeout", "60"]
        folders = [tmp_path_factory.mktemp("worker") for _ in range(2)]
        workers = [subprocess.Popen(command, cwd=own, env=os.environ | {"AUTHBOOK_CACHE": str(own)}) for own in folders]
        try:
            client.wait_for_workers(2, timeout=120)
            yield cluster.scheduler_address
        finally:
            for process in workers:
                process.kill()
                process.wait()


def experiments(timings):
    setup = Setup(row_share=0.1, trees=3, window=10, epochs=1)
    part = Part(source=simulated("motionsense"), subjects=[1, 2])
    fits = identify({model: Case(model, part, setup) for model in ["rf", "knn", "hybrid"]})
    few = timings.iloc[:, :6]
    generated = generate(few, [1, 2], Generation(gan_epochs=2, gan_batch=20))
    runs = pool.run(list(searches(few, 1, generated[1], ("WOA", "svm"), Selection(generations=3, runs=2))))
    return (
        [fit.counts["loss"].tolist() for fit in fits.values()],
        [rows.to_numpy().tolist() for rows in generated.values()],
        [run.value["fitness"] for run in runs],
    )


def test_a_cluster_gives_the_local_results_even_if_a_worker_is_killed(
    scheduler, timings, empty_cache, tmp_path, monkeypatch
):
    local = experiments(timings)
    monkeypatch.setenv("AUTHBOOK_CACHE", str(tmp_path / "another"))
    monkeypatch.setenv("AUTHBOOK_SCHEDULER", scheduler)
    assert experiments(timings) == local

    def square(number):
        if number == 3 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            psutil.Process(os.getppid()).kill()
        time.sleep(0.1)
        return number**2

    assert [result.value for result in pool.run([pool.Fit(square, (n,)) for n in range(6)])] == [0, 1, 4, 9, 16, 25]
    assert (tmp_path / "killed").exists()
    monkeypatch.setenv("AUTHBOOK_CACHE", str(tmp_path / "a third"))
    assert experiments(timings) == local


def test_a_worker_with_other_code_is_refused():
    with pytest.raises(InputError, match="other code"):
        executors.compute_remotely(Setup, (), "the name that the client computed")
