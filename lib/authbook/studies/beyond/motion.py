"""Which of MotionSense's people made this window? On the leaderboard's windows."""

from collections.abc import Mapping

from authbook.evaluation.identification import divide, identify_each
from authbook.metrics.results import Identified
from authbook.studies.beyond.arenas import MotionSense
from authbook.studies.beyond.trials import Trial


def identify[Key](trials: Mapping[Key, Trial]) -> dict[Key, Identified]:
    """One draw, in which everyone is enrolled."""
    planned = {}
    for key, trial in trials.items():
        assert isinstance(trial.arena, MotionSense)
        planned[key] = trial.seeded(trial.seed), divide(trial.arena.windows())
    return identify_each(planned)
