"""The motion experiments' settings, read from the code."""

import pandas as pd

from authbook.models.neural import networks
from authbook.report.methods import DEFAULT, assumed, settings_table, stated
from authbook.studies.motion.experiments import SEEN_SAMPLES, Setup


def motion_settings(setup: Setup) -> pd.DataFrame:
    return settings_table(
        [
            stated("Task", "name the user, among all who were trained on"),
            assumed("Rows", "long trials, without subject 6", "the only rows that match the paper's counts"),
            stated("Timestamp column", "added"),
            assumed("Timestamp as a feature", setup.timestamp, "it orders the rows; it is not behaviour"),
            assumed("Split", f"{setup.split}, {setup.test_share:.0%} to test", "the usual split, within each user"),
            stated("Classical models", "KNN, random forest, LightGBM, CatBoost"),
            assumed("Fifth classical model", "decision tree", "the simplest relative of three of the four"),
            assumed("Classical models' input", "one row", "the paper counts records"),
            assumed("KNN", f"k = {setup.neighbours}, scaling: {setup.scaling}", DEFAULT),
            assumed("Trees in the forest and LightGBM", setup.trees, DEFAULT),
            assumed("CatBoost's rounds", setup.rounds, DEFAULT),
            assumed("Training accuracy", f"on at most {SEEN_SAMPLES:,} training samples", "KNN is slow to predict"),
        ]
    )


def network_settings(architecture: str, setup: Setup) -> pd.DataFrame:
    usual = "a common choice for inertial signals"
    schedule = [("Epochs", setup.epochs, Setup.epochs), ("Batch size", setup.batch_size, Setup.batch_size)]
    if architecture == "hybrid":
        own = [
            *(assumed(name, value, f"the paper states {cnn} for its CNN") for name, value, cnn in schedule),
            stated("Convolutions", "two Conv1D"),
            stated("Max-pooling", networks.POOL),
            stated("Recurrent layers", f"two Bi-LSTM of {networks.LSTM_UNITS} units"),
        ]
    else:
        own = [
            *(stated(*setting) for setting in schedule),
            assumed("Convolutions", f"two Conv1D, then max-pooling of {networks.POOL}", "as in the hybrid"),
            assumed("Dense layer", f"{networks.DENSE_UNITS} units, ReLU", usual),
        ]
    return settings_table(
        [
            *own,
            assumed("Filters", f"{networks.FILTERS} of width {networks.KERNEL}, ReLU", usual),
            assumed("Window", f"{setup.window} rows", "by default one second"),
            assumed("Step", f"{setup.step or setup.window} rows", "by default no overlap, so no row is on both sides"),
            assumed("Scaling", "each channel standardised", "usual for networks; from the training data alone"),
            assumed("Optimiser", f"Adam, learning rate {networks.LEARNING_RATE}", DEFAULT),
            assumed("Loss", "cross-entropy", "usual for classification"),
            assumed("Regularisation", "none; the last epoch's weights are scored", "none is in the text we have"),
        ]
    )


def tables() -> dict[str, pd.DataFrame]:
    """For the book's page on methods."""
    each = {name: network_settings(name, Setup()) for name in networks.ARCHITECTURES}
    return {"motion": motion_settings(Setup()), **each}
