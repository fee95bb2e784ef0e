"""Our values for the motion paper's claims about its models. A claim whose models did not run is left out."""

from authbook.report.motion.scores import Fits, mean_rates, ranked
from authbook.report.style import label
from authbook.report.tables import listed
from authbook.report.verdicts import Measured
from authbook.vocabulary import CLASSICAL_MODELS, NETWORKS


def all_models(fits: Fits) -> list[Measured]:
    found = []
    if "knn" in fits:
        found.append(Measured("motion.knn.test", fits["knn"].accuracy()))
    if hybrid := fits.get("hybrid"):
        found += [
            Measured("motion.hybrid.train", hybrid.accuracy("train")),
            Measured("motion.hybrid.test", hybrid.accuracy()),
            Measured("motion.hybrid.loss", hybrid.loss()),
        ]
    seven = {model: fit for model, fit in fits.items() if model in CLASSICAL_MODELS + NETWORKS}
    if len(seven) == len(CLASSICAL_MODELS + NETWORKS):
        best, leaders = ranked(seven)[0], sorted(set(mean_rates(seven).idxmax()))
        found += [
            Measured("motion.hybrid.best", best == "hybrid", f"best: {label(best)}"),
            Measured("motion.hybrid.best_f1", leaders == [label("hybrid")], f"best: {listed(leaders)}"),
        ]
    return found
