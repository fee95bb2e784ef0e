"""The book's motion experiments, on any recordings."""

from collections.abc import Mapping

import pandas as pd
from sklearn.base import BaseEstimator

from authbook.data.recordings import Recordings
from authbook.experiments.identification import Identified, Setup, divide, identify_with
from authbook.experiments.motion_models import WINDOW, Evaluation
from authbook.models.custom import WithProbabilities
from authbook.models.networks import Network
from authbook.protocols.development import LaterRecordings
from authbook.protocols.random import RandomWindows
from authbook.vocabulary import PAPER, SOUND


def compare(
    recordings: Recordings, models: Mapping[str, BaseEstimator], setup: Setup
) -> tuple[dict[tuple[str, str], Identified], dict[str, pd.DataFrame]]:
    """Identification by (protocol, model), and each model's attempts against unseen impostors. No windows overlap."""
    cases, attempts = {}, {}
    sound = LaterRecordings(setup.test_share, gap=round(recordings.rate))
    for name, model in models.items():
        is_papers = isinstance(model, Network)
        length = setup.window if is_papers else WINDOW
        windows, origin = recordings.windows(length, length)
        for protocol, split in {PAPER: RandomWindows(setup.test_share, setup.seed), SOUND: sound}.items():
            cases[protocol, name] = model if is_papers else WithProbabilities(model), divide(windows, origin, split)
        attempts[name] = Evaluation(windows, origin, sound, setup.seed).verify({name: model})[name].attempts()
    return identify_with(cases), attempts
