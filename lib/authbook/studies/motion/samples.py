"""The results that each default build refits."""

from authbook.data.motionsense import Part
from authbook.record.samples import Sample
from authbook.report.page import as_recorded
from authbook.studies.motion.experiments import Case, Setup, identify
from authbook.studies.motion.settings import CLASSICAL_MODELS, NETWORKS

_EPOCHS = 2


def samples() -> list[Sample]:
    page = as_recorded("motion/table_7")
    source, setup = page.source("motionsense"), page.settings(Setup)
    everything, downstairs = (
        page.settings(Part, source=source, **more) for more in ({}, {"activities": ["downstairs"]})
    )
    fewer_rounds = page.settings(Setup, rounds=setup.rounds // 10)
    networks = [
        Sample(
            model=model,
            what=f"Table 7: training loss in epoch {_EPOCHS}",
            source=source,
            study=identify,
            case=Case(model, everything, setup),
            shorter=Case(model, everything, page.settings(Setup, epochs=_EPOCHS)),
            value=lambda fit: fit.history["train_loss"][_EPOCHS - 1],
            tolerance=0.05,
        )
        for model in NETWORKS
    ]
    return networks + [
        Sample(
            model=model,
            what=f"Figure 6: test accuracy downstairs{', at a tenth of its rounds' * (model == 'catboost')} (%)",
            source=source,
            study=identify,
            case=Case(model, downstairs, fewer_rounds if model == "catboost" else setup),
            value=lambda fit: fit.accuracy().value,
            tolerance=0.5 if model in ("lightgbm", "catboost") else 0.1,
        )
        for model in CLASSICAL_MODELS
    ]
