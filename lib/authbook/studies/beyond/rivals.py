"""The leaderboard's rivals, each with the settings that development data choose among. The likeliest come first."""

from collections.abc import Sequence
from itertools import product

from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from authbook.models.baselines.detectors import Detector
from authbook.models.baselines.gait_inputs import GaitInputs
from authbook.models.baselines.gmm_ubm import GmmUbm
from authbook.models.baselines.hybrid import ConvergedHybrid
from authbook.models.baselines.rival import Rival
from authbook.models.baselines.typing_inputs import TypingInputs

type Candidates = dict[str, dict[str, BaseEstimator]]  # by rival, and then by a description of its settings
_COMPONENTS = 100


def of_typing(trees: int) -> Candidates:
    inputs = {"decorrelated": TypingInputs(decorrelated=True), "log timings": TypingInputs()}
    classifiers = {
        "scaled_manhattan": {"": Detector()},
        "extra_trees": {f"max_features={n}": ExtraTreesClassifier(trees, max_features=n) for n in ("sqrt", 3, 0.3)},
        "svm": {
            f"C={C}, gamma={gamma}": SVC(C=C, gamma=gamma, class_weight="balanced")
            for C, gamma in [(1, "scale"), (10, "scale"), (1, 0.003), (0.3, "scale")]
        },
        "gmm_ubm": {
            f"components={components}, relevance={relevance}, floor={floor}": GmmUbm(components, relevance, floor)
            for components, relevance, floor in [(1, 1, 0.3), (1, 4, 0.3), (1, 1, 0.03), (2, 2, 0.3)]
        },
    }
    return _combined(classifiers, inputs, shares=(1.0, 0.5))


def of_gait(channels: Sequence[str], trees: int, epochs: int, window: int) -> Candidates:
    """The classical rivals get the gait model's features, reduced in one of two ways."""
    reducers = {
        "LDA": LinearDiscriminantAnalysis(solver="eigen", shrinkage=0.05),
        "PCA": PCA(_COMPONENTS, whiten=True, random_state=0),
    }
    inputs = {name: make_pipeline(GaitInputs(channels), StandardScaler(), one) for name, one in reducers.items()}
    classifiers = {
        "scaled_manhattan": {"": Detector()},
        "extra_trees": {"": ExtraTreesClassifier(trees)},
        "svm": {"C=10": SVC(C=10)},
        "gmm_ubm": {"components=1": GmmUbm(1, 8), "components=4": GmmUbm(4, 8)},
    }
    hybrids = {
        name: {f"{n} epochs": ConvergedHybrid(channels, free, n, window) for n in (epochs, 2 * epochs)}
        for name, free in {"hybrid": False, "hybrid_free": True}.items()
    }
    return _combined(classifiers, inputs, shares=(1.0,)) | hybrids


def _combined(classifiers: Candidates, inputs: dict[str, BaseEstimator], shares: Sequence[float]) -> Candidates:
    return {
        rival: {
            ", ".join(filter(None, [given, settings, "relative" * relative, "later half" * (latest < 1)])): Rival(
                inputs[given], options[settings], isinstance(options[settings], Detector | SVC), relative, latest
            )
            for latest, relative, settings, given in product(shares, (False, True), options, inputs)
        }
        for rival, options in classifiers.items()
    }
