"""Lets a long fit save its progress, so that a killed run loses a minute and not an hour."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from authbook import store

INTERVAL_SECONDS = 60.0
_path: Path | None = None
_started = _saved = 0.0


@contextmanager
def kept_at(path: Path | None) -> Iterator[None]:
    """Keep the checkpoints of one fit at `path`, until it has finished."""
    global _path, _started, _saved
    _path = path
    _started = _saved = time.process_time()
    try:
        yield
        if path:
            path.unlink(missing_ok=True)
    finally:
        _path = None


def resume() -> Any | None:
    """The state that an interrupted run of this fit last saved."""
    global _started
    saved = store.read(_path) if _path else None
    if saved is None:
        return None
    seconds, state = saved
    _started -= seconds
    return state


def save(state: Callable[[], object]) -> None:
    """Store `state()` if a checkpoint is due."""
    global _saved
    if _path and time.process_time() - _saved >= INTERVAL_SECONDS:
        store.write(_path, (seconds_spent(), state()))
        _saved = time.process_time()


def seconds_spent() -> float:
    """Processor time of this fit so far, with that of the interrupted runs that it builds on."""
    return time.process_time() - _started
