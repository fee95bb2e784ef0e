"""The results that each default build refits."""

from authbook.data.motionsense import Part
from authbook.record.samples import Sample
from authbook.report.page import as_recorded
from authbook.studies.audit.motion import TESTED_ROWS
from authbook.studies.motion.experiments import Case, Setup, identify


def samples() -> list[Sample]:
    page = as_recorded("audit/motion")
    part = page.settings(Part, source=page.source("motionsense"))
    return [
        Sample(
            model="knn",
            what="Accuracy on new recordings (%)",
            source=part.source,
            study=identify,
            case=Case("knn", part, page.settings(Setup, split="trial", tested_rows=TESTED_ROWS)),
            value=lambda fit: fit.accuracy().value,
            tolerance=0.1,
        )
    ]
