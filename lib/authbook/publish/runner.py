"""Executes many notebooks side by side, skipping those for which nothing has changed."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import psutil
import xxhash
from nbformat import NotebookNode

from authbook import runtime, store
from authbook.data.catalog import UNAVAILABLE, source_for
from authbook.data.dataset import Source
from authbook.fits import cores
from authbook.fits.identity import versions
from authbook.publish import kernel, outputs
from authbook.publish.progress import Progress
from authbook.settings.catalog import Notebook

# Notebooks mostly wait for their fits. Three keep the cores busy; more would only take memory.
_NOTEBOOKS_AT_ONCE = 3


def prepare_data(notebooks: Iterable[Notebook], profile: str) -> dict[str, Source]:
    """Fetch and check every data set that these notebooks need, before any of them starts."""
    sources = {}
    os.environ.pop(UNAVAILABLE, None)
    for name in sorted({name for notebook in notebooks for name in notebook.data_sets}):
        sources[name] = source_for(name, profile)
        if sources[name].path.exists():
            sources[name].load()
    os.environ[UNAVAILABLE] = ",".join(name for name, one in sources.items() if one.simulated or not one.path.exists())
    return sources


def notices(executed: Mapping[str, NotebookNode], sources: Mapping[str, Source], profile: str) -> str:
    """What the terminal should say after a run."""
    simulated = "its pages use SIMULATED data and give no verdicts"
    unchecked = "any results on it come from the record unchecked, and any lesson on it is simulated"
    missing = "".join(
        f"\n{source.data_set.title} is not in {runtime.data_folder()} and could not be downloaded, so "
        f"{simulated if source.simulated else unchecked}. {source.data_set.how_to_get}"
        for source in sources.values()
        if profile != "smoke" and (source.simulated or not source.path.exists())
    )
    return missing + outputs.alerts(executed)


def content_digest(files: Iterable[Path]) -> str:
    return xxhash.xxh3_128_hexdigest(b"".join(file.name.encode() + file.read_bytes() for file in sorted(files)))


def execute_all(notebooks: Sequence[Notebook], profile: str, sources: Mapping[str, Source]) -> dict[str, NotebookNode]:
    library = [file for file in runtime.PACKAGE.rglob("*.*") if file.suffix in (".py", ".mplstyle", ".checksums")]
    shared = content_digest(
        [
            *library,
            *runtime.BOOK.glob("*.csv"),
            *runtime.BOOK.glob("cited/*.csv"),
        ]
    )
    record = store.stamp(runtime.BOOK / "recorded") if profile == "recorded" else ""
    stamps = {name: store.stamp(source.path) for name, source in sources.items()}
    # One entry for each notebook and profile, so that edits do not pile up in the cache.
    entries = {n.name: store.entry("pages", f"{profile}-{n.name.replace('/', '-')}") for n in notebooks}
    keys = {
        n.name: (content_digest([n.path]), shared, record, versions(), [stamps[name] for name in n.data_sets])
        for n in notebooks
    }
    kept = {name: store.read(entry) for name, entry in entries.items()}
    executed = {name: page[1] for name, page in kept.items() if page and page[0] == keys[name]}
    todo = [notebook for notebook in notebooks if notebook.name not in executed]
    for name, page in execute_each(todo, {"profile": profile}):
        executed[name] = page
        store.write(entries[name], (keys[name], page))
    return {notebook.name: executed[notebook.name] for notebook in notebooks}


def execute_each(notebooks: Sequence[Notebook], values: Mapping[str, Any]) -> Iterator[tuple[str, NotebookNode]]:
    """Yield each notebook as it finishes. The first failure stops the others."""
    expected = {notebook.name: notebook.expected_seconds(values["profile"]) for notebook in notebooks}
    progress = Progress(expected)

    def execute(notebook: Notebook) -> NotebookNode:
        progress.start(notebook.name)
        return kernel.execute(notebook, values)

    at_once = min(_NOTEBOOKS_AT_ONCE, 2 * runtime.jobs() - 1)
    with cores.sharing() if len(notebooks) > 1 else nullcontext(), ThreadPoolExecutor(at_once) as threads:
        longest_first = sorted(notebooks, key=lambda notebook: -expected[notebook.name])
        pending = {threads.submit(execute, notebook): notebook.name for notebook in longest_first}
        try:
            while pending:
                for future in wait(pending, timeout=1, return_when=FIRST_COMPLETED).done:
                    name, page = pending.pop(future), future.result()
                    progress.finish(name)
                    print(outputs.warnings_of(page), end="", file=sys.stderr)
                    yield name, page
                progress.tick()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            while any(future.running() for future in pending):
                _kill_kernels()
                wait(pending, timeout=0.5)


def _kill_kernels() -> None:
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if "ipykernel_launcher" in child.cmdline():
                child.kill()
