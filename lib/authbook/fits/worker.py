"""What happens inside a worker process."""

import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from authbook.fits import checkpoint


@dataclass(frozen=True)
class Result:
    value: Any
    seconds: float  # processor time of computing it, which other work on the machine hardly affects


def compute(function: Callable, arguments: tuple, entry: Path | None) -> Result:
    progress = entry and entry.with_suffix(".checkpoint")
    with threadpool_limits(1), checkpoint.kept_at(progress):
        value = function(*arguments)
        return Result(value, checkpoint.seconds_spent())


def start(log: Path, parent: int, scratch: str | None) -> None:
    """Prepare a new worker. Its temporary files go to `scratch`, since a fit that is killed cannot remove its own."""
    tempfile.tempdir = scratch
    # Native libraries write straight to these descriptors, which would end up on a page.
    with log.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    # CTGAN's progress bar would make a semaphore, which a worker that is killed cannot give back.
    tqdm.set_lock(threading.RLock())
    threading.Thread(target=_exit_with, args=(parent, scratch), daemon=True).start()


def _exit_with(parent: int, scratch: str | None) -> None:
    # Windows keeps giving a dead parent's number as os.getppid().
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    if scratch:
        shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)
