"""Starts the worker processes."""

import os
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from joblib.externals.loky import ProcessPoolExecutor

from authbook import store
from authbook.fits import worker

_WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    # By default glibc hands each training step's buffers back to the system, then faults them in again.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TOP_PAD_": str(2**26),
    "MALLOC_TRIM_THRESHOLD_": str(2**28),
}


@contextmanager
def local(workers: int, threads: int) -> Iterator[Executor]:
    """New processes for each batch of fits. TensorFlow and torch can crash in one process, and so never meet."""
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")  # it was replaced, and no fit lost
    executor = ProcessPoolExecutor(
        workers,
        initializer=worker.start,
        initargs=(store.entry("logs", "workers.log"), os.getpid()),
        env=_WORKER_ENVIRONMENT | {"TF_NUM_INTEROP_THREADS": str(threads)},
    )
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)
