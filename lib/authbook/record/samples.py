"""Refits samples of the record from the raw data."""

import platform
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from authbook.data.dataset import Source
from authbook.fits.identity import versions
from authbook.record import entries

AGREES, DISAGREES, NO_DATA = "agrees", "disagrees", "not refitted: no data"
OTHER_CODE, OTHER_ENVIRONMENT = "differs, with changed code", "differs, in another environment"


@dataclass(frozen=True, kw_only=True)
class Sample:
    model: str
    what: str
    source: Source
    study: Callable[[dict], dict]
    case: Any
    value: Callable[[Any], float]  # picks the figure from the study's result
    tolerance: float  # allows for another processor, on which networks and CTGAN take another path
    shorter: Any = None  # a cheaper case that must give the same figure, such as a training's first epochs


def environment() -> dict[str, str]:
    python = ".".join(platform.python_version_tuple()[:2])
    return {"platform": f"{platform.system()} {platform.machine()}", "python": python, **versions()}


def check(part: str, samples: Sequence[Sample]) -> pd.DataFrame:
    """A row for each sample, with the recorded and the refitted value."""
    found = [entries.Entry(part, sample.study, sample.case) for sample in samples]
    recorded = [sample.value(entry.result()) for sample, entry in zip(samples, found, strict=True)]
    refitted: dict[int, Any] = {}
    for study in dict.fromkeys(sample.study for sample in samples):
        wanted = {n: one for n, one in enumerate(samples) if one.study is study and one.source.path.exists()}
        refitted |= study({n: one.shorter or one.case for n, one in wanted.items()})
    rows = []
    locked = (entries.read(part, entries.PROVENANCE) or {}).get("environment") == environment()
    for n, sample in enumerate(samples):
        now = sample.value(refitted[n]) if n in refitted else float("nan")
        if n not in refitted:
            outcome = NO_DATA
        elif abs(now - recorded[n]) <= sample.tolerance:
            outcome = AGREES
        else:
            outcome = (
                OTHER_CODE if entries.changed_code(part, [found[n]]) else DISAGREES if locked else OTHER_ENVIRONMENT
            )
        rows.append((part, sample.model, sample.what, recorded[n], now, sample.tolerance, outcome))
    return pd.DataFrame(rows, columns=["Part", "Model", "Figure", "Recorded", "Refitted", "Tolerance", "Outcome"])
