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
    if values.get("headline_users", []) is None:
        values = {**values, "headline_users": values["users"]}
    for name, fewest in {"subjects": 3, "users": 2, "headline_users": 2}.items():
        if name in values and len(values[name]) < fewest:
            raise InputError(f"This page needs at least {fewest} {name}.")
    return keystroke.STUDY.settle(values)


STUDY = Study(
    kinds={
        **motion.STUDY.kinds,
        **keystroke.STUDY.kinds,
        "enrol": whole(5, 14),  # RHU's smallest user has 15 samples
        "cheap_users": keystroke.STUDY.kinds["users"],
        "headline_users": keystroke.STUDY.kinds["users"],
        "mixtures": whole(1, 20),
        "cmu_users": whole(1, 51),
        "long_epochs": motion.STUDY.kinds["epochs"],
        "detectors": several(one_of(DETECTORS), {"all": DETECTORS}),
    },
    sizes={
        "": {"seeds": (1, 1, 5)},
        "motion": {
            "row_share": (0.01, 0.05, 1.0),
            "trees": (2, 10, 100),
            "rounds": (2, 10, 1000),
            "window": (10, 50, 50),
            "subjects": (SUBJECTS[:5], SUBJECTS[:12], SUBJECTS),
            "epochs": (1, 4, 30),
            "long_epochs": (2, 8, 180),
        },
        "keystroke": {
            **_ONE3A,
            "headline_users": (None, None, keystroke.RHU_USERS),
            "cheap_users": ([1, 6, 8], keystroke.TEN_USERS, keystroke.RHU_USERS),
            "cmu_users": (1, 1, 10),
            "mixtures": (1, 1, 5),
        },
        "second_reading": _ONE3A,
    },
    seconds={"motion": (130, 3500), "keystroke": (80, 2800), "second_reading": (50, 1200)},
    settle=_settle,
)
