"""Measures the time and memory of a recording, which is spread over kernels and workers and may be resumed."""

import platform
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from authbook import store

_SECONDS_BETWEEN_SAVES = 5


class Effort:
    """The `seconds` and peak `gigabytes` of all attempts since this part was last recorded, and their `attempts`.

    `inherited` names the fits that other runs left in the cache, and `machines` the hardware that the attempts ran on.
    """

    def __init__(self, part: str) -> None:
        self._path = store.entry("recordings", part)
        earlier: tuple = store.read(self._path) or (0, 0.0, 0.0, set(), set())
        attempts, self.seconds, self.gigabytes, inherited, last_seen, *machines = earlier
        self.machines = list(dict.fromkeys([*machines, _hardware()]))
        self.attempts, self.inherited = attempts + 1, inherited | (_cached_fits() - last_seen)

    def __enter__(self) -> Effort:
        self._started, self._done = time.monotonic() - self.seconds, threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()
        return self

    def __exit__(self, failure: type | None, *_: object) -> None:
        self._done.set()
        self._watcher.join()
        self._save()
        if not failure:
            self._path.unlink()

    def _watch(self) -> None:
        while True:
            held, this = 0, psutil.Process()
            for process in (this, *this.children(recursive=True)):
                with suppress(psutil.Error):  # it has just ended
                    held += process.memory_info().rss
            self.gigabytes = max(self.gigabytes, held / 1e9)
            if time.monotonic() - self._started > self.seconds + _SECONDS_BETWEEN_SAVES:
                self._save()
            if self._done.wait(1):
                return

    def _save(self) -> None:
        self.seconds = time.monotonic() - self._started
        state = (self.attempts, self.seconds, self.gigabytes, self.inherited, _cached_fits(), *self.machines)
        store.write(self._path, state)


def _cached_fits() -> set[str]:
    return {file.name for file in store.entry("fits", "any").parent.iterdir()}


def _hardware() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    name = next(
        (line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.processor()
    )
    memory = psutil.virtual_memory().total / 2**30
    return f"{name}, {psutil.cpu_count()} cores, {memory:.0f} GiB, {platform.system()} {platform.machine()}"
