import os
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import psutil
import pytest

from authbook.fits import cores, pool


def test_results_come_in_order_and_are_computed_once(empty_cache):
    fits = [pool.Fit(np.full, (2, n)) for n in (3, 1, 2, 3)]
    first = pool.run(fits)
    assert [result.value.tolist() for result in first] == [[3, 3], [1, 1], [2, 2], [3, 3]]
    assert first[0].seconds == first[3].seconds
    assert [result.seconds for result in pool.run(fits)] == [result.seconds for result in first]


def test_fits_run_outside_this_process_even_with_one_job(monkeypatch):
    monkeypatch.setenv("AUTHBOOK_JOBS", "1")
    assert os.getpid() not in [result.value for result in pool.run([pool.Fit(os.getpid, ())] * 3)]


def test_two_batches_never_share_a_worker():
    fits = [pool.Fit(os.getpid, ())] * 4
    workers = [{result.value for result in pool.run(fits)} for _ in range(2)]
    assert not workers[0] & workers[1]


def test_a_failing_fit_raises_and_leaves_no_claim_behind(empty_cache):
    for _ in range(2):
        with pytest.raises(ValueError, match="negative dimensions"):
            pool.run([pool.Fit(np.full, (-1, 0))])


def test_runs_that_share_a_core_take_turns_and_start_no_worker_while_they_wait(monkeypatch):
    monkeypatch.setenv("AUTHBOOK_JOBS", "1")
    with cores.sharing(), ThreadPoolExecutor() as threads:
        with cores.take():
            assert cores.take() is None
            before = psutil.Process().children()
            other = threads.submit(pool.run, [pool.Fit(np.full, (1, 7))])
            assert not wait([other], timeout=0.5).done
            assert set(psutil.Process().children()) <= set(before)
        assert other.result(timeout=60)[0].value == [7]
        with cores.take() as free_again:
            assert free_again
