"""The ONE3A pages' parameters and sizes."""

from authbook.models.one3a.optimisers import BINARISATIONS, MOVES, short_name
from authbook.settings.kinds import number, one_of, several, whole
from authbook.settings.study import Study, Values

RHU_USERS = list(range(1, 52))
TEN_USERS = RHU_USERS[:10]
CLASSIFIERS = ["svm", "knn", "rf"]
# The first was fixed before any result was seen. The second was found afterwards, by looking for the paper's numbers.
READINGS = {
    "first": {"gan_columns": "continuous", "moves": "mealpy"},
    "second": {"gan_columns": "discrete", "moves": "published"},
}


def _settle(given: Values) -> Values:
    implied = READINGS[given.get("reading", "first")]
    return {name: implied.get(name) if value is None else value for name, value in given.items()}


STUDY = Study(
    kinds={
        "users": several(whole(1, len(RHU_USERS)), {"all": RHU_USERS}, sort=True),
        "multiplier": whole(0, 1000),
        "gan_epochs": whole(1, 100_000),
        "gan_lengths": several(whole(1, 100_000), sort=True),
        "typist": whole(1, len(RHU_USERS)),
        "sample": whole(1, 1000),
        "gan_batch": whole(10, 10_000, multiple_of=10),  # CTGAN's critic sees rows in packs of ten
        "reading": one_of(list(READINGS)),
        "gan_columns": one_of(["continuous", "discrete"]),
        "moves": one_of(list(MOVES)),
        "optimiser": short_name,
        "optimisers": several(short_name),
        "classifier": one_of(CLASSIFIERS),
        "classifiers": several(one_of(CLASSIFIERS), {"all": CLASSIFIERS}),
        "population": whole(5, 10_000),
        "generations": whole(1, 100_000),
        "weight": number(0, 1),
        "binarisation": one_of(BINARISATIONS),
        "runs": whole(1, 1000),
    },
    sizes={
        "": {
            "users": ([1, 6, 8], [1, 6, 8], TEN_USERS),
            "gan_epochs": (2, 300, 300),
            "generations": (2, 30, 100),
            "runs": (2, 2, 5),
        },
        "second_reading": {"gan_epochs": (2, 100, 300), "generations": (1, 15, 100), "runs": (1, 1, 5)},
        "sensitivity": {
            "users": ([1], [1], [1, 6, 8]),
            "gan_lengths": ([2, 3], [100, 300], [300, 1000, 3000]),
            "generations": (2, 15, 100),
            "runs": (1, 1, 1),
        },
    },
    seconds={"table_4": (30, 60), "table_7": (50, 300), "sensitivity": (40, 400), "second_reading": (70, 700)},
    settle=_settle,
)
