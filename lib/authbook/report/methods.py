"""Each setting's live value, marked as stated in the paper's text or assumed by us."""

from importlib.metadata import version

import pandas as pd

from authbook.experiments.identification import SEEN_SAMPLES, Setup
from authbook.experiments.one3a import Generation, Selection, make_classifier
from authbook.models import networks

Row = tuple[str, str, str, str]
_DEFAULT = "the library's default"


def _stated(setting: str, value: object, stated: object = None) -> Row:
    if stated is None or value == stated:
        return setting, str(value), "stated", ""
    return setting, str(value), "changed", f"the paper states {stated}"


def _assumed(setting: str, value: object, why: str) -> Row:
    return setting, str(value), "assumed", why


def _table(rows: list[Row]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=["Setting", "Value", "Status", "Grounds"])


def motion_settings(setup: Setup) -> pd.DataFrame:
    return _table(
        [
            _stated("Task", "name the user, among all who were trained on"),
            _assumed("Rows", "long trials, without subject 6", "the only rows that match the paper's counts"),
            _stated("Timestamp column", "added"),
            _assumed("Timestamp as a feature", setup.timestamp, "it orders the rows; it is not behaviour"),
            _assumed("Split", f"{setup.split}, {setup.test_share:.0%} to test", "the usual split, within each user"),
            _stated("Classical models", "KNN, random forest, LightGBM, CatBoost"),
            _assumed("Fifth classical model", "decision tree", "the simplest relative of three of the four"),
            _assumed("Classical models' input", "one row", "the paper counts records"),
            _assumed("KNN", f"k = {setup.neighbours}, scaling: {setup.scaling}", _DEFAULT),
            _assumed("Trees in each ensemble", setup.trees, "the default; a tenth of CatBoost's, for time"),
            _assumed("Training accuracy", f"on at most {SEEN_SAMPLES:,} training samples", "KNN is slow to predict"),
        ]
    )


def network_settings(architecture: str, setup: Setup) -> pd.DataFrame:
    usual = "a common choice for inertial signals"
    schedule = [("Epochs", setup.epochs, Setup.epochs), ("Batch size", setup.batch_size, Setup.batch_size)]
    if architecture == "hybrid":
        own = [
            *(_assumed(name, value, "the paper's value for its CNN, by default") for name, value, _ in schedule),
            _stated("Convolutions", "two Conv1D"),
            _stated("Max-pooling", networks.POOL),
            _stated("Recurrent layers", f"two Bi-LSTM of {networks.LSTM_UNITS} units"),
        ]
    else:
        own = [
            *(_stated(*setting) for setting in schedule),
            _assumed("Convolutions", f"two Conv1D, then max-pooling of {networks.POOL}", "as in the hybrid"),
            _assumed("Dense layer", f"{networks.DENSE_UNITS} units, ReLU", usual),
        ]
    return _table(
        [
            *own,
            _assumed("Filters", f"{networks.FILTERS} of width {networks.KERNEL}, ReLU", usual),
            _assumed("Window", f"{setup.window} rows", "by default one second"),
            _assumed("Step", f"{setup.step or setup.window} rows", "by default no overlap, so no row is on both sides"),
            _assumed("Scaling", "each channel standardised", "usual for networks; from the training data alone"),
            _assumed("Optimiser", f"Adam, learning rate {networks.LEARNING_RATE}", _DEFAULT),
            _assumed("Loss", "cross-entropy", "usual for classification"),
            _assumed("Regularisation", "none; the last epoch's weights are scored", "none is in the text we have"),
        ]
    )


def keystroke_settings(generation: Generation, selection: Selection) -> pd.DataFrame:
    svm, knn, forest = (make_classifier(name, 0) for name in ("svm", "knn", "rf"))
    return _table(
        [
            _stated("Task", "one user against all others"),
            _assumed("The ten users", "1 to 10, in the file's order", "user 1 has the paper's number of samples"),
            _stated("Generated rows per real row", generation.multiplier, Generation.multiplier),
            _assumed("CTGAN's training rows", "all of the user's, once for all runs", "generation is described first"),
            _assumed("CTGAN's epochs", generation.gan_epochs, _DEFAULT),
            _assumed("CTGAN's batch size", generation.gan_batch, _DEFAULT),
            _stated("Negatives", "other users' rows, at random, as many as positives"),
            _assumed("Split", f"after generation, {selection.test_share:.0%} to test", "the usual stratified split"),
            _stated("Optimisers", "WOA and HHO"),
            _assumed("Their code", f"mealpy {version('mealpy')}", "the best-known library that has both"),
            _assumed("Population", selection.population, "common in wrapper feature selection"),
            _stated("Generations", selection.generations, Selection.generations),
            _assumed("Binarisation", selection.binarisation, "the simplest: a position above 0.5 keeps its feature"),
            _stated("Weight of the error in the fitness", selection.weight, Selection.weight),
            _assumed("Rows that score the fitness", "the test rows", "the text we have names no third set"),
            _stated("Classifiers", "SVM, KNN, random forest"),
            _assumed("SVM", f"{svm.kernel.upper()} kernel, C = {svm.C:g}", _DEFAULT),
            _assumed("KNN", f"k = {knn.n_neighbors}", _DEFAULT),
            _assumed("Random forest", f"{forest.n_estimators} trees", _DEFAULT),
            _assumed("Scaling", selection.scaling, "all features share one unit"),
            _stated("Runs", selection.runs, Selection.runs),
            _assumed("What a run redraws", "negatives, split and search", "all pairings share each run's rows"),
        ]
    )
