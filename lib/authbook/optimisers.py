"""mealpy's optimisers by name. Reads its source, since importing mealpy takes over a second."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from authbook.errors import InputError


@cache
def optimiser_modules() -> dict[str, str]:
    """The module of each optimiser class."""
    spec = find_spec("mealpy")
    assert spec and spec.origin
    return {
        name: f"mealpy.{file.parent.name}.{file.stem}"
        for file in sorted(Path(spec.origin).parent.glob("*_based/*.py"))
        for name in re.findall(r"^class (\w+)\((?!Agent\))", file.read_text("utf-8"), re.MULTILINE)
    }


def class_name(name: str) -> str:
    """The class that "WOA", "ga" or "HI_WOA" means."""
    classes = {known.lower(): known for known in optimiser_modules()}
    for prefix in ("", "original", "base"):
        if found := classes.get(prefix + name.lower()):
            return found
    choices = ", ".join(sorted({short_name(known) for known in classes.values()}))
    raise InputError(f"mealpy has no optimiser {name!r}. Choose from: {choices}")


def short_name(name: str) -> str:
    return class_name(name).removeprefix("Original")
