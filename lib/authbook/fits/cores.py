"""Shares the cores between the notebooks of one build, through a lock file for each."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from authbook import runtime

_FOLDER = "AUTHBOOK_CORES"


@contextmanager
def sharing() -> Iterator[None]:
    """Processes that start inside this block run at most `runtime.jobs()` fits between them."""
    with tempfile.TemporaryDirectory(prefix="authbook") as folder:
        os.environ[_FOLDER] = folder
        try:
            yield
        finally:
            del os.environ[_FOLDER]


def are_shared() -> bool:
    return _FOLDER in os.environ


def take() -> ExitStack | None:
    """A core, which is held until the stack is closed, or None if all are busy."""
    held = ExitStack()
    if not are_shared():
        return held
    for core in range(runtime.jobs()):
        with suppress(Timeout):
            held.enter_context(FileLock(Path(os.environ[_FOLDER], str(core)), blocking=False))
            return held
    return None
