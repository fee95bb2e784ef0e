"""The lessons' parameters and sizes."""

from authbook.settings.study import Study
from authbook.studies.beyond import settings as beyond

STUDY = Study(
    kinds=beyond.STUDY.kinds,
    sizes={"": {"epochs": (1, 15, 15), "gan_epochs": (2, 100, 100), "generations": (2, 10, 10)}},
    seconds={"motion": (20, 20), "one3a": (25, 25), "gait": (10, 10)},
    recorded=False,
    is_lesson=True,
)
