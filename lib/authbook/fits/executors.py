"""Where fits run: in new processes here, or on a Dask cluster."""

import multiprocessing
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from joblib.externals.loky import ProcessPoolExecutor

from authbook import runtime, store
from authbook.errors import InputError
from authbook.fits import cores, worker
from authbook.fits.identity import identify_call

_IDLE_SECONDS = 10  # after which a worker exits, and so gives back its memory
_WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    # By default glibc hands each training step's buffers back to the system, then faults them in again.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TOP_PAD_": str(2**26),
    "MALLOC_TRIM_THRESHOLD_": str(2**28),
}


class Workers(NamedTuple):
    size: int
    submit: Callable[[Callable, tuple, Path | None], Future]  # takes a function, its arguments and its cache entry
    take_core: Callable[[], ExitStack | None]


def _processes(size: int, threads: int, scratch: str | None = None) -> ProcessPoolExecutor:
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")  # it was replaced, and no fit lost
    return ProcessPoolExecutor(
        size,
        timeout=_IDLE_SECONDS,
        initializer=worker.start,
        initargs=(store.entry("logs", "workers.log"), os.getpid(), scratch),
        env=_WORKER_ENVIRONMENT | {"TF_NUM_INTEROP_THREADS": str(threads)},
    )


@contextmanager
def local(fits: int, gigabytes: float) -> Iterator[Workers]:
    """New processes for each batch of fits. TensorFlow and torch can crash in one process, and so never meet."""
    jobs = runtime.jobs()
    size = max(1, min(jobs, fits, int(psutil.virtual_memory().available / 1e9 / gigabytes)))
    spare_cores = 1 if cores.are_shared() else max(1, jobs // size)
    with TemporaryDirectory(prefix="authbook", ignore_cleanup_errors=True) as scratch:
        executor = _processes(size, spare_cores, scratch)
        try:
            yield Workers(size, partial(executor.submit, worker.compute), cores.take)
        finally:
            executor.shutdown(kill_workers=True)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    from distributed import Client

    try:
        client = Client(address, timeout=15, set_as_default=False)
    except OSError as error:
        raise InputError(f"No Dask scheduler answers at {address}.") from error
    # A fit's data travel inside its task. Data scattered to a worker would be lost with that worker.
    warnings.filterwarnings("ignore", "Sending large graph")
    with client:
        try:
            client.wait_for_workers(1, timeout=300)
        except TimeoutError as error:
            raise InputError(f"The Dask scheduler at {address} has had no worker for five minutes.") from error
        executor = client.get_executor(pure=False)

        def submit(function: Callable, arguments: tuple, entry: Path | None) -> Future:
            return executor.submit(partial(compute_remotely, function, arguments, entry.name if entry else None))

        # One more than the workers keeps them busy while results travel back.
        yield Workers(sum(client.nthreads().values()) + 1, submit, ExitStack)


_this_thread = threading.local()


def compute_remotely(function: Callable, arguments: tuple, name: str | None) -> worker.Result:
    """Runs on a Dask worker, which has its own disk and its own copy of this library.

    The fit gets a child process, since Keras and CTGAN seed global generators that Dask's threads draw
    from too. The child lasts for as long as the same function is asked for.
    """
    if name and identify_call(function, *arguments) != name:
        raise InputError("A Dask worker has other code or library versions. Install the same environment on all.")
    last_function, child = vars(_this_thread).pop("child", (None, None))
    if last_function != function:
        if child:
            child.shutdown()
        multiprocessing.current_process().daemon = False  # or Dask's worker may not have children
        child = _processes(1, threads=1)
    result = child.submit(worker.compute, function, arguments, name and store.entry("fits", name)).result()
    _this_thread.child = function, child
    return result
