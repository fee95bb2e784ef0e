"""Finds a result in the record by its settings and its data's content."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import xxhash

from authbook import runtime
from authbook.errors import InputError
from authbook.fits.code import code_behind
from authbook.fits.identity import describe
from authbook.folder import Folder
from authbook.record import plain

PROVENANCE = "provenance.json"


def folder_of(part: str) -> Path:
    return runtime.BOOK / "recorded" / part


def read(part: str, name: str) -> Any | None:
    path = folder_of(part) / name
    if not path.exists():
        return None
    if Folder(folder_of(part)).foreign([name]):
        raise InputError(f"{path} is not as `make record` wrote it. Restore it, or delete it and {remedy(part)}.")
    return json.loads(path.read_bytes())


def remedy(part: str) -> str:
    path = folder_of(part) / PROVENANCE
    seconds = json.loads(path.read_bytes()).get("fit_seconds") if path.exists() else None
    return f"run `make record PART={part}`" + (f" (about {seconds / 120:.0f} min on two cores)" if seconds else "")


class Entry:
    """One call of a study. A data set counts by the checksum that every copy of it is held to."""

    def __init__(self, part: str, study: Callable, *settings: object) -> None:
        self.part = part
        self.modules: set[str] = set()
        self.call = describe((study, *settings), self.modules)
        self.name = f"{study.__name__}/{xxhash.xxh64_hexdigest(json.dumps(self.call).encode())}.json"

    def text(self, result: object) -> str:
        return plain.to_json({"call": self.call, "result": plain.flatten(result)}) + "\n"

    def result(self) -> Any:
        found = read(self.part, self.name)
        if found is None:
            raise InputError(
                "The record has no result for these settings. Compute it with the profile quick or paper, or, "
                f"if they are the page's new defaults, {remedy(self.part)}."
            )
        return plain.restore(found["result"])


def changed_code(part: str, entries: Iterable[Entry]) -> list[str]:
    """The modules behind these entries that differ from those that made the record."""
    then = (read(part, PROVENANCE) or {}).get("code", {})
    now = code_behind(module for entry in entries for module in entry.modules)
    # A module that is new can only matter through one that has changed.
    return [module for module, digest in now.items() if then.get(module, digest) != digest]
