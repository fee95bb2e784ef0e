"""The motion pages' parameters and sizes."""

from authbook import vocabulary as names
from authbook.errors import InputError
from authbook.models import classical
from authbook.settings.kinds import number, one_of, several, whole
from authbook.settings.study import Study, Values

CLASSICAL_MODELS = ["knn", "rf", "lightgbm", "catboost", "tree"]  # the paper's five
NETWORKS = ["cnn", "hybrid"]
_TRIALS = names.LONG_TRIALS + names.SHORT_TRIALS
# The paper's row counts and its text describe different data.
READINGS: dict[str, dict] = {
    "counts": {"subjects": [subject for subject in names.SUBJECTS if subject != 6], "trials": names.LONG_TRIALS},
    "text": {"subjects": names.SUBJECTS, "trials": _TRIALS},
}
# The second reading was found afterwards, by looking for the paper's numbers. It has the rows of "counts".
_KNN, _SECOND_KNN = {"neighbours": 5, "scaling": "none"}, {"neighbours": 1, "scaling": "minmax"}
_activity = one_of(names.ACTIVITIES, {folder: activity for activity, folder in names.FOLDER_OF.items()})


def _settle(given: Values) -> Values:
    reading = given.get("reading", "text")
    implied = READINGS["counts"] | _SECOND_KNN if reading == "second" else READINGS[reading] | _KNN
    implied["step"] = given.get("window")
    if given.get("split") == "trial":
        if "trials" not in given:
            raise InputError("This page chooses the trials itself. Choose split from: random, blocks.")
        implied["trials"] = _TRIALS
    values: dict = {name: implied.get(name) if value is None else value for name, value in given.items()}
    done = sorted(trial for name in values.get("activities", names.ACTIVITIES) for trial in names.TRIALS_OF[name])
    if set(done).isdisjoint(values.get("trials", _TRIALS)):
        raise InputError(f"None of these trials is of these activities. Theirs are: {','.join(map(str, done))}.")
    return values


STUDY = Study(
    kinds={
        "reading": one_of([*READINGS, "second"], {"first": "counts"}),
        "subjects": several(one_of(names.SUBJECTS), {"all": names.SUBJECTS}, at_least=2, sort=True),
        "trials": several(
            one_of(_TRIALS), {"long": names.LONG_TRIALS, "short": names.SHORT_TRIALS, "all": _TRIALS}, sort=True
        ),
        "activities": several(_activity, {"all": names.ACTIVITIES, "moving": names.MOVING, "still": names.STILL}),
        "channels": several(one_of(names.CHANNELS), {"all": names.CHANNELS, **names.SENSORS}),
        "timestamp": one_of(["none", "recording", "file"], {"false": "none"}),
        "split": one_of(["random", "blocks", "trial"]),
        "row_share": number(0.001, 1),
        "tested_rows": whole(10, 10**9),
        "subject": one_of(names.SUBJECTS),
        "doing": _activity,
        "window": whole(1, 1000),
        "step": whole(1, 10_000),
        "models": several(
            one_of([*classical.NAMES, *NETWORKS, "rf_windows"]),
            {"classical": CLASSICAL_MODELS, "networks": NETWORKS, "all": CLASSICAL_MODELS + NETWORKS},
        ),
        "neighbours": whole(1, 1000),
        "trees": whole(1, 10_000),
        "rounds": whole(1, 100_000),
        "epochs": whole(1, 10_000),
        "batch_size": whole(1, 10_000),
    },
    sizes={
        "": {
            "row_share": (0.03, 0.05, 1.0),
            "trees": (3, 40, 100),
            "rounds": (3, 40, 1000),
            "epochs": (2, 10, 180),
            "seeds": (1, 1, 5),
        },
        "figure_8": {"seeds": (1, 1, 1)},
        "sensitivity": {"tested_rows": (500, 5000, 20_000), "trees": (2, 10, 10), "epochs": (1, 1, 15)},
    },
    seconds={
        "table_7": (110, 3500),
        "figure_6": (50, 1300),
        "figure_8": (30, 200),
        "sensitivity": (70, 500),
        "second_reading": (10, 300),
    },
    settle=_settle,
)
