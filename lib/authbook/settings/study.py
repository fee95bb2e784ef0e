"""What each folder under studies/ declares as `STUDY`, in its quick-to-import settings.py."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from authbook.settings.kinds import Kind

# A size for each of the first three. "recorded" has the paper's sizes.
PROFILES = ["smoke", "quick", "paper", "recorded"]
type Values = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Study:
    kinds: Mapping[str, Kind]  # what each parameter may be
    # A parameter left at None takes its size from here: under the notebook's own name, or else under "".
    sizes: Mapping[str, Mapping[str, tuple]]
    # Roughly, on two cores at quick and at paper size. They order the notebooks, and start the estimate of time left.
    seconds: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    settle: Callable[[Values], Values] = dict  # fills in what other values imply, and refuses what cannot go together
    recorded: bool = True
    is_lesson: bool = False  # its pages always run, on simulated data if they must, and give the book no finding

    def sizes_of(self, notebook: str, profile: str) -> dict[str, Any]:
        by_profile = {**self.sizes.get("", {}), **self.sizes.get(notebook, {})}
        return {name: values[min(PROFILES.index(profile), 2)] for name, values in by_profile.items()}

    def expected_seconds(self, notebook: str, profile: str) -> float:
        quick, paper = self.seconds.get(notebook, (0, 0))
        return 5 + [quick / 8, quick, paper, 0 if self.recorded else paper][PROFILES.index(profile)]


def study_of(part: str) -> Study:
    return import_module(f"authbook.studies.{part}.settings").STUDY
