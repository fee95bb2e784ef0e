"""The parameters and sizes of the pages on our own models."""

from authbook.settings.kinds import number, whole
from authbook.settings.study import Study
from authbook.studies.audit import settings as audit
from authbook.vocabulary import SUBJECTS

STUDY = Study(
    kinds={
        **audit.STUDY.kinds,
        "train_every": whole(1, 100),
        "updates": whole(1, 10**6),
        "far": number(0.0001, 0.2),
        "password": whole(0, 2),
        "owners": whole(1, 5000),
    },
    sizes={
        "": {
            "subjects": (SUBJECTS[:4], SUBJECTS[:10], SUBJECTS),
            "train_every": (3, 12, 3),
            "updates": (3, 150, 1500),
            "trees": (3, 50, 100),
            "epochs": (1, 4, 15),
            "owners": (1, 2, 34),
            "gan_epochs": (2, 100, 300),
            "generations": (1, 10, 100),
        },
        "continuous": {"subjects": (SUBJECTS[:6], SUBJECTS[:10], SUBJECTS)},
        "drift": {"owners": (1, 6, 36)},
    },
    seconds={"motion": (80, 600), "keystroke": (40, 250), "continuous": (30, 150), "drift": (20, 100)},
    settle=audit.STUDY.settle,
)
