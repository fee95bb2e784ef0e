"""Runs one part of the book at paper size, and exports its results as the record."""

import hashlib
import json
import platform
import subprocess
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
import psutil
from nbformat import NotebookNode

from authbook import runtime, store
from authbook.data.dataset import Source
from authbook.fits.identity import versions
from authbook.publish import runner
from authbook.publish.against_record import code_behind
from authbook.publish.folder import Folder
from authbook.publish.outputs import handed_on, lead_text
from authbook.publish.results import claim_results, finding_results
from authbook.report import overview, recorded
from authbook.report.tables import to_csv
from authbook.settings import catalog, parameters


def record(part: str) -> str:
    notebooks = [notebook for notebook in catalog.notebooks() if notebook.part == part]
    Folder(recorded.folder() / part).claim_all()
    started, commit = time.monotonic(), _commit()
    sources = runner.prepare_data(notebooks, "paper")
    executed = dict(runner.execute_each(notebooks, {"profile": "paper"}))
    executed = {notebook.name: executed[notebook.name] for notebook in notebooks}
    provenance = {
        "date": datetime.now(UTC).date().isoformat(),
        "commit": commit,
        "wall_seconds": round(time.monotonic() - started),
        **_fits(executed),
        "hardware": _hardware(),
        "versions": {"python": platform.python_version(), **versions()},
        "data_sha256": {name: _digest(source) for name, source in sources.items()},
        "pages": {
            notebook.name: {
                "seed": parameters.resolve(notebook, {"profile": "paper"}).get("seed"),
                "code": code_behind(notebook),
                "finding": lead_text(executed[notebook.name]),
            }
            for notebook in notebooks
        },
    }
    export(part, executed, sources, provenance)
    return f"Recorded {len(notebooks)} pages in {recorded.folder() / part}"


def export(part: str, executed: Mapping[str, NotebookNode], sources: Mapping[str, Source], provenance: dict) -> None:
    """Replace this part's record, and keep the other parts'."""
    files = {f"{name}/{t['name']}.csv": t["csv"] for name, page in executed.items() for t in handed_on(page, "table")}
    claims = claim_results(executed, "paper", sources)
    new = {"claims": claims[claims["id"].str.startswith(f"{part}.")], "findings": finding_results(executed)}
    provenance = provenance | {"results": [id for rows in new.values() for id in rows["id"]]}
    replaced = [*recorded.provenance(part).get("results", []), *provenance["results"]]
    for kind, rows in new.items():
        old = recorded.results(kind)
        merged = pd.DataFrame([*old[~old["id"].isin(replaced)].to_dict("records"), *rows.to_dict("records")])
        files[f"{kind}.csv"] = to_csv(merged.reindex(columns=recorded.COLUMNS[kind]).sort_values("id"))
    files[f"{part}/provenance.json"] = json.dumps(provenance, indent=1, ensure_ascii=False) + "\n"
    own = {name.partition("/")[2]: files.pop(name).encode() for name in list(files) if "/" in name}
    Folder(recorded.folder() / part).replace(own)
    for name, text in files.items():
        _write(name, text)
    _write("overview.svg", overview.svg(recorded.results("claims"), recorded.results("findings")))


def _write(name: str, text: str) -> None:
    path = recorded.folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with store.replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def _fits(executed: Mapping[str, NotebookNode]) -> dict[str, int]:
    """Wall time says little if the fits were in the cache, so their own times are added up too."""
    used = [entry for page in executed.values() for ledger in handed_on(page, "fits") for entry in ledger]
    seconds = {name: spent for name, spent, _ in used}
    return {
        "fits": len(seconds),
        "fits_from_cache": len(seconds) - len({name for name, _, computed in used if computed}),
        "fit_seconds": round(sum(seconds.values())),
    }


def _commit() -> str:
    command = ["git", "-C", str(runtime.CONTENT)]
    try:
        head = subprocess.check_output([*command, "rev-parse", "HEAD"], text=True, stderr=subprocess.DEVNULL)
        edits = subprocess.check_output([*command, "status", "--porcelain", "lib", "notebooks"], text=True)
    except (OSError, subprocess.CalledProcessError):
        return "unknown"
    return head.strip() + (" with uncommitted changes" if edits else "")


def _hardware() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    name = next(
        (line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.processor()
    )
    memory = psutil.virtual_memory().total / 2**30
    return f"{name}, {psutil.cpu_count()} cores, {memory:.0f} GiB, {platform.system()} {platform.machine()}"


def _digest(source: Source) -> str:
    digest = hashlib.sha256()
    for file in [source.path] if source.path.is_file() else sorted(source.path.rglob("sub_*.csv")):
        digest.update(file.read_bytes())
    return digest.hexdigest()
