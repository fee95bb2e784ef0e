"""The parameters and sizes of the pages on our own models."""

from authbook.settings.kinds import factory, number, one_of, several, whole
from authbook.settings.study import Study
from authbook.studies.audit import settings as audit
from authbook.vocabulary import SUBJECTS

LEADERBOARD = ["data_set", "protocol", "model", "metric", "value", "low", "high", "seeds"]  # the columns of its file
TITLES = {"rhu": "RHU", "cmu": "CMU", "mobikey": "MOBIKEY", "motionsense": "MotionSense", "hoang": "Hoang"}
OURS, PAPERS = ["typing", "gait"], ["one3a", "hybrid"]
_KINDS = {"keystrokes": ["rhu", "cmu", "mobikey"], "motion": ["motionsense", "hoang"]}

STUDY = Study(
    kinds={
        **audit.STUDY.kinds,
        "train_every": whole(1, 100),
        "updates": whole(1, 10**6),
        "far": number(0.0001, 0.2),
        "password": whole(0, 2),
        "owners": whole(1, 5000),
        "model": factory,
        "updating": one_of(["no", "yes"], {"false": "no", "true": "yes"}),
        "data_sets": several(one_of([*TITLES]), {"all": [*TITLES], **_KINDS}),
        "people": whole(9, 100),
        "tries": whole(1, 100),
        "window": whole(1, 128),
        "halvings": whole(1, 3),
    },
    sizes={
        "": {
            "subjects": (SUBJECTS[:4], SUBJECTS[:10], SUBJECTS),
            "people": (9, 15, None),
            "train_every": (3, 12, 3),
            "updates": (3, 150, 1500),
            "trees": (3, 50, 100),
            "epochs": (1, 2, 15),
            "window": (8, 50, 50),
            "owners": (1, 2, 34),
            "gan_epochs": (2, 100, 300),
            "generations": (1, 10, 100),
            "tries": (1, 2, None),
            "halvings": (1, 1, 3),
            "seeds": (1, 1, 5),
        },
        "continuous": {"subjects": (SUBJECTS[:6], SUBJECTS[:10], SUBJECTS)},
        "drift": {"owners": (1, 6, 36)},
    },
    seconds={
        "leaderboard": (250, 4000),
        "motion": (150, 1200),
        "keystroke": (60, 900),
        "continuous": (30, 150),
        "drift": (20, 100),
    },
    settle=audit.STUDY.settle,
)
