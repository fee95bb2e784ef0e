"""ONE3A's settings, read from the code."""

from importlib.metadata import version

import pandas as pd

from authbook.report.methods import DEFAULT, assumed, settings_table, stated
from authbook.report.tables import listed
from authbook.studies.keystroke.one3a import Generation, Selection, make_classifier
from authbook.studies.keystroke.settings import TEN_USERS

_FOUND = "the second reading, found after seeing the numbers"


def keystroke_settings(generation: Generation, selection: Selection, users: list[int]) -> pd.DataFrame:
    svm, knn, forest = (make_classifier(name, 0) for name in ("svm", "knn", "rf"))
    moves = {
        "mealpy": ("as in mealpy 3.0.3", "the best-known library that has both"),
        "published": ("as their authors published them", _FOUND),
        "latest": (f"as in mealpy {version('mealpy')}", "chosen for this run"),
    }
    return settings_table(
        [
            stated("Task", "one user against all others"),
            assumed(
                "Users", listed(users), "the paper follows ten; in our file's order, user 1 has its number of samples"
            ),
            stated("Generated rows per real row", generation.multiplier, Generation.multiplier),
            assumed("CTGAN's training rows", "all of the user's, once for all runs", "generation is described first"),
            assumed("CTGAN's epochs", generation.gan_epochs, DEFAULT),
            assumed("CTGAN's batch size", generation.gan_batch, DEFAULT),
            assumed(
                "CTGAN's columns",
                generation.gan_columns,
                _FOUND if generation.gan_columns == "discrete" else "timings are measurements",
            ),
            stated("Negatives", "other users' rows, at random, as many as positives"),
            assumed("Split", f"after generation, {selection.test_share:.0%} to test", "the usual stratified split"),
            stated("Optimisers", "WOA and HHO"),
            assumed("Their moves", *moves[selection.moves]),
            assumed("Population", selection.population, "common in wrapper feature selection"),
            stated("Generations", selection.generations, Selection.generations),
            assumed("Binarisation", selection.binarisation, "the simplest: a position above 0.5 keeps its feature"),
            stated("Weight of the error in the fitness", selection.weight, Selection.weight),
            assumed("Rows that score the fitness", "the test rows", "the text we have names no third set"),
            stated("Classifiers", "SVM, KNN, random forest"),
            assumed("SVM", f"{svm.kernel.upper()} kernel, C = {svm.C:g}", DEFAULT),
            assumed("KNN", f"k = {knn.n_neighbors}", DEFAULT),
            assumed("Random forest", f"{forest.n_estimators} trees", DEFAULT),
            assumed("Scaling", selection.scaling, "all features share one unit"),
            stated("Runs", selection.runs, Selection.runs),
            assumed("What a run redraws", "negatives, split and search", "all pairings share each run's rows"),
        ]
    )


def tables() -> dict[str, pd.DataFrame]:
    """For the book's page on methods."""
    return {"keystroke": keystroke_settings(Generation(), Selection(), TEN_USERS)}
