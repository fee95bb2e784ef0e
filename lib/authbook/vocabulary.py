"""Names that the data sets and the parameter checks share. Importing this costs nothing."""

SUBJECTS = list(range(1, 25))
TRIALS_OF = {
    "downstairs": (1, 2, 11),
    "upstairs": (3, 4, 12),
    "walk": (7, 8, 15),
    "jog": (9, 16),
    "sit": (5, 13),
    "stand": (6, 14),
}
ACTIVITIES = list(TRIALS_OF)
MOVING = ["downstairs", "upstairs", "walk", "jog"]
STILL = ["sit", "stand"]
FOLDER_OF = dict(zip(ACTIVITIES, ["dws", "ups", "wlk", "jog", "sit", "std"], strict=True))
LONG_TRIALS = list(range(1, 10))
SHORT_TRIALS = list(range(11, 17))
SENSORS = {
    "attitude": ["attitude.roll", "attitude.pitch", "attitude.yaw"],
    **{name: [f"{name}.{axis}" for axis in "xyz"] for name in ("gravity", "rotationRate", "userAcceleration")},
}
CHANNELS = [channel for channels in SENSORS.values() for channel in channels]

# The motion paper's row counts and its text describe different data.
READINGS = {
    "counts": {"subjects": [subject for subject in SUBJECTS if subject != 6], "trials": LONG_TRIALS},
    "text": {"subjects": SUBJECTS, "trials": LONG_TRIALS + SHORT_TRIALS},
}

RHU_USERS = list(range(1, 52))
RHU_PASSWORD = "rhu.university"

PAPER, SOUND = "paper", "sound"  # the two protocols of a report on a reader's own data

CLASSICAL_MODELS = ["knn", "rf", "lightgbm", "catboost", "tree"]
NETWORKS = ["cnn", "hybrid"]
CLASSIFIERS = ["svm", "knn", "rf"]
DETECTORS = ["scaled_manhattan", "mahalanobis", "manhattan", "euclidean"]
BINARISATIONS = ["threshold", "sigmoid", "v_shaped"]
SCALINGS = ["none", "standard", "minmax"]
