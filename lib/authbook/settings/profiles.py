"""How large each profile makes the experiments."""

from typing import Any

PROFILES = ["smoke", "quick", "paper"]

# A parameter left at None takes its size from here: the notebook's own entry, or else its folder's.
_SIZES: dict[str, dict[str, tuple]] = {
    "motion": {
        "row_share": (0.03, 0.05, 1.0),
        "trees": (3, 40, 100),
        "epochs": (2, 10, 180),
    },
    "motion/sensitivity": {
        "tested_rows": (500, 5000, 20_000),
        "trees": (2, 10, 10),
        "epochs": (1, 1, 15),
    },
    "keystroke": {
        "users": ([1, 6, 8], [1, 6, 8], list(range(1, 11))),
        "gan_epochs": (2, 300, 300),
        "generations": (2, 30, 100),
        "runs": (2, 2, 5),
    },
    "keystroke/sensitivity": {
        "users": ([1], [1], [1, 6, 8]),
        "gan_lengths": ([2, 3], [100, 300], [300, 1000, 3000]),
        "generations": (2, 15, 100),
        "runs": (1, 1, 1),
    },
    "audit/motion": {
        "row_share": (0.01, 0.05, 1.0),
        "trees": (2, 10, 10),
        "window": (10, 50, 50),
        "subjects": (list(range(1, 6)), list(range(1, 13)), list(range(1, 25))),
        "epochs": (1, 4, 30),
    },
    "audit/keystroke": {
        "users": ([1, 6], [1, 6], list(range(1, 11))),
        "cheap_users": ([1, 6, 8], list(range(1, 11)), list(range(1, 52))),
        "cmu_users": (1, 1, 10),
        "mixtures": (1, 1, 5),
        "gan_epochs": (2, 100, 300),
        "generations": (1, 10, 100),
    },
    "beyond": {
        "subjects": (list(range(1, 5)), list(range(1, 11)), list(range(1, 25))),
        "train_every": (3, 12, 3),
        "updates": (3, 150, 1500),
        "trees": (3, 50, 100),
        "epochs": (1, 4, 15),
        "owners": (1, 2, 34),
        "gan_epochs": (2, 100, 300),
        "generations": (1, 10, 100),
    },
    "own": {
        "gan_epochs": (2, 300, 300),
        "generations": (1, 100, 100),
        "epochs": (1, 30, 180),
        "updates": (3, 1500, 1500),
    },
}


def sizes(notebook: str, profile: str) -> dict[str, Any]:
    by_profile = _SIZES.get(notebook.partition("/")[0], {}) | _SIZES.get(notebook, {})
    return {name: values[PROFILES.index(profile)] for name, values in by_profile.items()}


# Rough seconds on two cores with an empty cache, at quick and at paper size. They put the longest
# notebooks first, and start the estimate of the time left.
_SECONDS = {
    "motion/table_7": (110, 1200),
    "motion/figure_6": (50, 700),
    "motion/figure_8": (30, 500),
    "motion/sensitivity": (70, 700),
    "keystroke/sensitivity": (40, 500),
    "keystroke/table_4": (30, 80),
    "audit/motion": (100, 1100),
    "audit/keystroke": (80, 500),
    "beyond/motion": (80, 600),
    "beyond/keystroke": (40, 300),
    "own/motion": (30, 40),
    "own/keystrokes": (30, 30),
    "keystroke/table_7": (50, 400),
}
_SECONDS_OF_OTHERS = 6


def expected_seconds(notebook: str, profile: str) -> float:
    quick, paper = _SECONDS.get(notebook, (0, 0))
    return _SECONDS_OF_OTHERS + {"smoke": quick / 8, "quick": quick, "paper": paper}[profile]
