"""Repeats the networks' trainings under further seeds."""

from collections.abc import Mapping
from dataclasses import replace

from authbook.studies.motion.experiments import Case
from authbook.studies.motion.settings import NETWORKS


def repeated[Key](cases: Mapping[Key, Case], seeds: int) -> dict[tuple[Key, int], Case]:
    """A network's case for each of that many seeds, counting up from its own. Each seed also draws the split anew.

    Other models keep their one case: a fit on so many rows can take over half an hour.
    """
    return {
        (key, seed): replace(case, setup=replace(case.setup, seed=seed))
        for key, case in cases.items()
        for seed in range(case.setup.seed, case.setup.seed + (seeds if case.model in NETWORKS else 1))
    }
