"""The motion paper's model as a lock."""

from authbook.evaluation.split import Split
from authbook.evaluation.verification import Verification, verify_each
from authbook.metrics.results import Errors
from authbook.protocols.temporal import HeldOutTrials
from authbook.studies.motion.experiments import Case
from authbook.vocabulary import ACTIVITIES, MOVING, STILL

TESTED_ROWS = 50_000  # that a classical model is scored on
KINDS = {"All activities": ACTIVITIES, "Moving": MOVING, "Still": STILL}


def against_strangers(case: Case) -> dict[str, Errors]:
    """On new recordings, by kind of activity."""
    window, seed = case.setup.window, case.setup.seed
    split = Split.of_motion(case.part.load(), HeldOutTrials(), window=window, step=window, seed=seed)
    verified = verify_each({0: Verification(case.setup.model(case.model), split)})[0]
    return {kind: verified.errors(activity=activities) for kind, activities in KINDS.items()}
