"""The results that each default build refits."""

from dataclasses import replace

from authbook.models.gait import GaitModel
from authbook.models.typing_model import TypingModel
from authbook.record.samples import Sample
from authbook.report.page import as_recorded
from authbook.studies.beyond import contest, motion, rivals
from authbook.studies.beyond.trials import Trial, develop, tune
from authbook.vocabulary import CHANNELS


def samples() -> list[Sample]:
    page = as_recorded("beyond/leaderboard")
    rhu, motionsense = page.source("rhu"), page.source("motionsense")
    # Only the first arena of each kind is refitted, so the others' data need not be at hand.
    typed, walked = contest.typing_arenas(page, rhu, rhu, rhu), contest.gait_arenas(page, motionsense, motionsense)
    on_rhu = {"what": "EER of RHU's development users (%)", "source": rhu, "tolerance": 0.2}
    ours = [
        Sample(
            model="gait",
            what="Accuracy on new recordings, moving (%)",
            source=motionsense,
            study=motion.identify,
            case=Trial(GaitModel(CHANNELS, updates=page.updates), walked["motionsense"][0], page.seed),
            value=lambda fit: fit.accuracy().value,
            tolerance=1,
        ),
        Sample(
            model="typing",
            study=develop,
            case=Trial(TypingModel(), typed["rhu"][0], page.seed, contest.development_draws(page, typed["rhu"][0])),
            value=float,
            **on_rhu,  # type: ignore[arg-type]
        ),
    ]
    return ours + [
        Sample(
            model=rival,
            study=tune,
            case=tuning,
            shorter=replace(tuning, candidates=dict([*tuning.candidates.items()][:1])),
            value=lambda eers: next(iter(eers.values())),
            **on_rhu,  # type: ignore[arg-type]
        )
        for (_, rival, _), tuning in contest.tunings(page, typed, {"rhu": rivals.of_typing(page.trees)}).items()
    ]
