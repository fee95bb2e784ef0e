"""Runs one part of the book at paper size, and writes what its studies return as the record."""

import json
import subprocess
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from nbformat import NotebookNode

from authbook import runtime
from authbook.fits.code import code_behind
from authbook.folder import Folder
from authbook.publish import runner
from authbook.publish.effort import Effort
from authbook.publish.outputs import handed_on
from authbook.record import entries, plain
from authbook.record.samples import environment
from authbook.settings import catalog


def record(part: str) -> str:
    folder = Folder(entries.folder_of(part))
    folder.claim_all()
    notebooks = [notebook for notebook in catalog.notebooks() if notebook.part == part]
    commit = _commit()
    code = code_behind(_modules())  # before the work, during which the library may be edited
    runner.prepare_data(notebooks, "paper")
    with Effort(part) as effort:
        executed = dict(runner.execute_each(notebooks, {"profile": "paper"}))
    made = {name: entry for page in executed.values() for name, entry in _entries(page).items()}
    used = code_behind(module for entry in made.values() for module in entry["modules"])
    provenance = {
        "date": datetime.now(UTC).date().isoformat(),
        "commit": commit,
        "wall_seconds": round(effort.seconds),
        "attempts": effort.attempts,
        "peak_gigabytes": round(effort.gigabytes, 1),
        **_fits(executed, effort.inherited),
        "hardware": "; ".join(effort.machines),
        "environment": environment(),
        "code": {module: code.get(module, "") for module in used},
    }
    files = {name: entry["text"] for name, entry in made.items()} | {
        entries.PROVENANCE: plain.to_json(provenance) + "\n"
    }
    folder.replace({name: text.encode() for name, text in files.items()})
    return f"Recorded {len(made)} results in {folder.path}. `make readme` brings the README's findings up to date."


def departures(executed: Mapping[str, NotebookNode]) -> str:
    """Which pages of a paper-size build have other results than the record."""
    pages = [
        name
        for name, page in executed.items()
        if any(
            _untimed(json.loads(entry["text"])) != _untimed(entries.read(name.partition("/")[0], file))
            for file, entry in _entries(page).items()
        )
    ]
    return f"\nResults depart from the record on: {', '.join(pages)}." if pages else "\nAll results equal the record's."


def _untimed(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if "seconds" in value.get("columns", []):
        place = value["columns"].index("seconds")
        return [row[:place] + row[place + 1 :] for row in value["rows"]]
    return {key: _untimed(item) for key, item in value.items() if key != "costs"}


def _modules() -> list[str]:
    files = (file.relative_to(runtime.PACKAGE).with_suffix("") for file in runtime.PACKAGE.rglob("*.py"))
    return [".".join(["authbook", *file.parts]).removesuffix(".__init__") for file in files]


def _entries(page: NotebookNode) -> dict[str, dict]:
    return {name: entry for made in handed_on(page, "entries") for name, entry in made.items()}


def _fits(executed: Mapping[str, NotebookNode], inherited: set[str]) -> dict[str, int]:
    """Wall time says little if the fits were in the cache, so their own times are added up too."""
    used = [entry for page in executed.values() for ledger in handed_on(page, "fits") for entry in ledger]
    seconds = {name: spent for name, spent, _ in used}
    return {
        "fits": len(seconds),
        "fits_from_cache": len(inherited & set(seconds)),
        "fit_seconds": round(sum(seconds.values())),
    }


def _commit() -> str:
    command = ["git", "-C", str(runtime.CONTENT)]
    try:
        head = subprocess.check_output([*command, "rev-parse", "HEAD"], text=True, stderr=subprocess.DEVNULL)
        edits = subprocess.check_output([*command, "status", "--porcelain", "lib", "notebooks"], text=True)
    except OSError, subprocess.CalledProcessError:
        return "unknown"
    return head.strip() + (" with uncommitted changes" if edits else "")
