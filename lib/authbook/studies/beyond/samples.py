"""The results that each default build refits."""

from authbook.data.motionsense import Part
from authbook.models.baselines.detectors import Detector
from authbook.models.baselines.extra_trees import extra_trees
from authbook.models.baselines.statistics import statistics_baseline
from authbook.models.gait import GaitModel
from authbook.models.typing_model import TypingModel
from authbook.protocols.enrolment import LaterSamples
from authbook.record.samples import Sample
from authbook.report.page import as_recorded
from authbook.studies.beyond import keystroke, motion
from authbook.vocabulary import CHANNELS, MOVING


def samples() -> list[Sample]:
    return _of_motion() + _of_typing()


def _of_motion() -> list[Sample]:
    page = as_recorded("beyond/motion")
    moving = page.settings(Part, source=page.source("motionsense"), activities=MOVING)
    models = {
        "gait": GaitModel(CHANNELS, updates=page.updates, seed=page.seed),
        "statistics_trees": statistics_baseline("trees", channels=len(CHANNELS), seed=page.seed, trees=page.trees),
    }
    return [
        Sample(
            model=name,
            what=f"Accuracy on {'new recordings' if name == 'gait' else 'the development split'}, moving (%)",
            source=moving.source,
            study=motion.identify,
            case=page.settings(motion.Case, model=model, part=moving, development=name != "gait"),
            value=lambda fit: fit.accuracy().value,
            tolerance=1,
        )
        for name, model in models.items()
    ]


def _of_typing() -> list[Sample]:
    page = as_recorded("beyond/keystroke")
    rhu = keystroke.Enrolment(source=page.source("rhu"), within=LaterSamples(page.enrol), seed=page.seed)
    models = {
        "typing": TypingModel(),
        "extra_trees": extra_trees(page.trees, page.seed),
        "scaled_manhattan": Detector(),
    }
    return [
        Sample(
            model=name,
            what="EER of RHU's development users (%)",
            source=rhu.source,
            study=keystroke.develop,
            case=keystroke.Case(model, rhu),
            value=lambda errors: errors.rates["eer"].value,
            tolerance=0.2,
        )
        for name, model in models.items()
    ]
