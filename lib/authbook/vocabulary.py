"""MotionSense's names, which parameters take. They are apart from its reader, since checks must not wait for numpy."""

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
