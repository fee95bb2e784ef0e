"""Chooses real or simulated data, by the rule of each profile."""

import os
from collections.abc import Callable

from authbook.data import cmu, motionsense, rhu
from authbook.data.simulate import simulated
from authbook.data.sources import Source, locate
from authbook.errors import DataUnavailableError

# The runner lists here what it failed to download, so that each notebook does not try again.
UNAVAILABLE = "AUTHBOOK_UNAVAILABLE"
LOADERS: dict[str, Callable[[Source], object]] = {"motionsense": motionsense.load, "rhu": rhu.load, "cmu": cmu.load}


def source_for(name: str, profile: str) -> Source:
    if profile == "smoke" or (profile == "quick" and name in os.environ.get(UNAVAILABLE, "").split(",")):
        return simulated(name)
    try:
        return locate(name)
    except DataUnavailableError:
        if profile == "paper":
            raise
        return simulated(name)
