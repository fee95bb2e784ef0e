"""The book's motion experiments, on any recordings."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd
from sklearn.base import BaseEstimator

from authbook.data.recordings import Recordings
from authbook.evaluation.identification import divide, identify_each
from authbook.evaluation.split import Split
from authbook.evaluation.verification import Verification, verify_each
from authbook.metrics.results import Identified
from authbook.models.custom import WithProbabilities
from authbook.models.neural.networks import Network
from authbook.protocols.development import LaterRecordings
from authbook.protocols.random import RandomWindows
from authbook.studies.beyond.arenas import WINDOW
from authbook.studies.motion.experiments import Setup
from authbook.studies.own.settings import PAPER, SOUND


def compare(
    recordings: Recordings, models: Mapping[str, BaseEstimator], setup: Setup
) -> tuple[dict[tuple[str, str], Identified], dict[str, pd.DataFrame]]:
    """Identification by (protocol, model), and each model's scores against unseen impostors. No windows overlap."""
    naming, verifying = {}, {}
    later = LaterRecordings(setup.test_share, gap=round(recordings.rate))
    for name, model in models.items():
        length, namer = (setup.window, model) if isinstance(model, Network) else (WINDOW, WithProbabilities(model))
        sound = Split.of_motion(recordings, later, window=length, step=length, seed=setup.seed)
        naming[PAPER, name] = namer, divide(replace(sound, within=RandomWindows(setup.test_share, setup.seed)))
        naming[SOUND, name] = namer, divide(sound)
        verifying[name] = Verification(model, sound)
    return identify_each(naming), {name: found.attempts() for name, found in verify_each(verifying).items()}
