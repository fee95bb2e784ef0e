"""The results that each default build refits."""

from authbook.record.samples import Sample
from authbook.report.page import as_recorded
from authbook.studies.keystroke.experiments import Search, Typist, score_quality, select_features
from authbook.studies.keystroke.one3a import Generation, Selection


def samples() -> list[Sample]:
    page = as_recorded("keystroke/summary")
    typist = Typist(page.source("rhu"), 1, page.settings(Generation))
    searches = [
        Search(typist=typist, optimiser=optimiser, classifier=classifier, selection=page.settings(Selection))
        for optimiser, classifier in [("WOA", "rf"), ("HHO", "svm"), ("HHO", "knn")]
    ]
    generator = Sample(
        model="CTGAN",
        what="Table 4: user 1's quality (%)",
        source=typist.source,
        study=score_quality,
        case=typist,
        value=lambda scores: scores["quality"],
        tolerance=4,
    )
    return [generator] + [
        Sample(
            model=search.pairing,
            what="Tables 5-7: user 1's mean accuracy (%)",
            source=typist.source,
            study=select_features,
            case=search,
            value=lambda runs: runs["accuracy"].mean(),
            tolerance=1.5 if search.classifier == "rf" else 3,
        )
        for search in searches
    ]
