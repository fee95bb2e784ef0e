"""Measures the memory of a run that is spread over kernels and workers."""

import threading
from contextlib import suppress

import psutil


class PeakMemory:
    """The most that this process and its descendants held together, looked at once a second."""

    def __enter__(self) -> "PeakMemory":
        self.gigabytes, self._done = 0.0, threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._watcher.join()

    def _watch(self) -> None:
        while True:
            held, this = 0, psutil.Process()
            for process in (this, *this.children(recursive=True)):
                with suppress(psutil.Error):  # it has just ended
                    held += process.memory_info().rss
            self.gigabytes = max(self.gigabytes, held / 1e9)
            if self._done.wait(1):
                return
