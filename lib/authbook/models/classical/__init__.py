"""Models that name a user from one row. Each module here with a `build` function is a choice for `models=`."""

from importlib import import_module
from pathlib import Path
from typing import Any

NAMES = sorted(file.stem for file in Path(__file__).parent.glob("[!_]*.py"))


def build(name: str, **settings: Any) -> Any:
    """Each model takes the settings that it knows. It must keep to one thread."""
    return import_module(f"{__name__}.{name}").build(**settings)
