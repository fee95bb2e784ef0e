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
        "half_life": number(0.05, 600),
        "lock_outs": number(0, 1000),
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
    },
    seconds={"motion": (80, 600), "keystroke": (40, 250), "continuous": (10, 60)},
    settle=audit.STUDY.settle,
)
