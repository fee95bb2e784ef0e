"""Tells the terminal how far a build is."""

import sys
import time

_QUIET_SECONDS = 30


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"


class Progress:
    """Estimates the time left from the share of the expected work that is done."""

    def __init__(self, expected: dict[str, float]) -> None:
        self.expected = expected
        self.running: dict[str, float] = {}
        self.done: list[str] = []
        self.began = self.spoke = time.monotonic()

    def start(self, name: str) -> None:
        self.running[name] = time.monotonic()

    def finish(self, name: str) -> None:
        self.done.append(name)
        self._say(f"{name} took {duration(time.monotonic() - self.running.pop(name))}")

    def tick(self) -> None:
        if time.monotonic() - self.spoke > _QUIET_SECONDS:
            self._say(f"running {', '.join(list(self.running))}")

    def _say(self, news: str) -> None:
        self.spoke = time.monotonic()
        elapsed, total = self.spoke - self.began, sum(self.expected.values())
        running = self.running.copy()  # each is expected to take so long with all cores to itself
        under_way = sum(
            min((self.spoke - since) / len(running), 0.9 * self.expected[name]) for name, since in running.items()
        )
        share = (sum(self.expected[name] for name in self.done) + under_way) / total
        left = f", roughly {duration(elapsed * (1 - share) / share)} left" if 0 < share < 0.999 else ""
        print(f"[{len(self.done)}/{len(self.expected)}] {news} ({duration(elapsed)} so far{left})", file=sys.stderr)
