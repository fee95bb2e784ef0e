"""The parameters and sizes of the reports on a reader's own data."""

from authbook.settings.kinds import existing_path, factory, number, one_of, text, texts, whole
from authbook.settings.study import Study
from authbook.studies.beyond import settings as beyond

PAPER, SOUND = "paper", "sound"  # the two protocols of a report
_NAMES = [
    "user", "session", "order", "key", "press", "release", "direction", "password", "time", "activity", "sensor",
    "device", "sheet", "pattern",
]  # fmt: skip

STUDY = Study(
    kinds={
        **beyond.STUDY.kinds,
        "data": existing_path,
        **dict.fromkeys(_NAMES, text),
        **dict.fromkeys(["features", "include", "exclude", "columns", "entry"], texts),
        "decimal": one_of(["point", "comma"], {".": "point", ",": "comma"}),
        "rate": number(1, 10_000),
        "gravity": one_of(["scale", "ignore"]),
        "model": factory,
        "real_rows": whole(5, 1000),
    },
    sizes={
        "": {
            "gan_epochs": (2, 300, 300),
            "generations": (1, 100, 100),
            "epochs": (1, 30, 180),
            "updates": (3, 1500, 1500),
        }
    },
    seconds={"motion": (30, 40), "keystrokes": (30, 30)},
    recorded=False,
)
