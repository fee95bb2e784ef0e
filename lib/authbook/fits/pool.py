"""Runs fits side by side, each at most once."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from authbook import runtime, store
from authbook.fits import executors
from authbook.fits.identity import UnidentifiableError, identify_call
from authbook.fits.worker import Result

# Each fit that this process has used: its name, its seconds, and whether it was computed here.
ledger: list[tuple[str, float, bool]] = []
_SECONDS_BETWEEN_TRIES = 0.05  # for a core that another notebook holds


@dataclass(frozen=True)
class Fit:
    """A call whose result depends on its arguments alone, so that it can run anywhere and be kept."""

    function: Callable
    arguments: tuple
    gigabytes: float = 1.0  # a generous guess at its worker's memory

    def entry(self) -> Path | None:
        """Where its result is kept, if it can be."""
        try:
            return store.entry("fits", identify_call(self.function, *self.arguments))
        except UnidentifiableError:
            return None


def run(fits: Sequence[Fit]) -> list[Result]:
    """The result of each fit, in order. Do not mix fits that need torch with ones that need TensorFlow."""
    entries = [fit.entry() for fit in fits]
    results: dict[int, Result] = {}
    computed: dict[int, Result] = {}
    while True:
        for position, entry in enumerate(entries):
            if position not in results and entry and (kept := store.read(entry)):
                results[position] = kept
        missing = {position: fit for position, fit in enumerate(fits) if position not in results}
        if not missing:
            break
        computed |= _compute(missing, entries)
        results |= computed
        # Whatever is left is in another run's hands. Wait for it; if that run dies, take over.
        if waiting := [entry for position, entry in enumerate(entries) if entry and position not in results]:
            with _lock(waiting[0]):
                pass
    ledger.extend((entry.name, results[n].seconds, n in computed) for n, entry in enumerate(entries) if entry)
    return [results[position] for position in range(len(fits))]


def _lock(entry: Path) -> BaseFileLock:
    return FileLock(entry.with_suffix(".lock"))


def _compute(fits: dict[int, Fit], entries: list[Path | None]) -> dict[int, Result]:
    """Compute and store those of the fits that no other run has claimed."""
    address, gigabytes = runtime.scheduler(), max(fit.gigabytes for fit in fits.values())
    waiting = deque(fits)
    running: dict[Future, tuple[int, ExitStack]] = {}
    results = {}
    with ExitStack() as cleanup:
        workers = cleanup.enter_context(
            executors.cluster(address) if address else executors.local(len(fits), gigabytes)
        )
        while waiting or running:
            # A fit is claimed only once it has a core: two runs then share the work, and no worker sits loaded.
            while waiting and len(running) < workers.size and (held := workers.take_core()):
                cleanup.push(held)
                position = waiting.popleft()
                if entry := entries[position]:
                    if not (claim := _claim(entry)):
                        held.close()
                        continue
                    held.callback(claim.release)
                running[workers.submit(fits[position].function, fits[position].arguments, entry)] = position, held
            if waiting and not running:
                time.sleep(_SECONDS_BETWEEN_TRIES)
            for future in wait(running, _SECONDS_BETWEEN_TRIES, FIRST_COMPLETED).done:
                position, held = running.pop(future)
                results[position] = future.result()
                if entry := entries[position]:
                    store.write(entry, results[position])
                held.close()
    return results


def _claim(entry: Path) -> BaseFileLock | None:
    """The right to compute a fit, unless another run is computing it or has just done so."""
    claim = _lock(entry)
    try:
        claim.acquire(blocking=False)
    except Timeout:
        return None
    if store.read(entry):
        claim.release()
        return None
    return claim
