"""The audit's parameters and sizes."""

from authbook.errors import InputError
from authbook.settings.kinds import one_of, several, whole
from authbook.settings.study import Study, Values
from authbook.studies.keystroke import settings as keystroke
from authbook.studies.motion import settings as motion
from authbook.vocabulary import SUBJECTS

_ONE3A = {"users": ([1, 6], [1, 6], keystroke.TEN_USERS), "gan_epochs": (2, 100, 300), "generations": (1, 10, 100)}
DETECTORS = ["scaled_manhattan", "mahalanobis", "manhattan", "euclidean"]


def _settle(values: Values) -> Values:
    for name, fewest in {"subjects": 3, "users": 2}.items():
        if name in values and len(values[name]) < fewest:
            raise InputError(f"This page needs at least {fewest} {name}.")
    return keystroke.STUDY.settle(values)


STUDY = Study(
    kinds={
        **motion.STUDY.kinds,
        **keystroke.STUDY.kinds,
        "enrol": whole(5, 14),  # RHU's smallest user has 15 samples
        "cheap_users": keystroke.STUDY.kinds["users"],
        "mixtures": whole(1, 20),
        "cmu_users": whole(1, 51),
        "detectors": several(one_of(DETECTORS), {"all": DETECTORS}),
    },
    sizes={
        "motion": {
            "row_share": (0.01, 0.05, 1.0),
            "trees": (2, 10, 10),
            "window": (10, 50, 50),
            "subjects": (SUBJECTS[:5], SUBJECTS[:12], SUBJECTS),
            "epochs": (1, 4, 30),
        },
        "keystroke": {
            **_ONE3A,
            "cheap_users": ([1, 6, 8], keystroke.TEN_USERS, keystroke.RHU_USERS),
            "cmu_users": (1, 1, 10),
            "mixtures": (1, 1, 5),
        },
        "second_reading": _ONE3A,
    },
    seconds={"motion": (100, 900), "keystroke": (80, 400), "second_reading": (50, 350)},
    settle=_settle,
)
