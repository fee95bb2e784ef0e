"""Builds the book: runs the notebooks, renders the pages, and only then replaces the last HTML."""

import shutil
import subprocess
import sys
import time
from collections.abc import Collection, Mapping
from pathlib import Path

from filelock import FileLock

from authbook import runtime
from authbook.errors import RunError
from authbook.folder import MANIFEST, Folder
from authbook.publish import overview, runner
from authbook.publish.fragments import fragments
from authbook.publish.pages import book_page
from authbook.publish.record import departures
from authbook.publish.results import REMARKS, gather
from authbook.record import entries
from authbook.report.tables import to_csv
from authbook.settings import catalog


def build(profile: str, out: Path) -> str:
    """Write `out`/html, and return what to tell the user."""
    html = out / "html"
    if (html / MANIFEST).is_file() and not (html / MANIFEST).stat().st_size:
        # Release 0.1 marked its folder, but did not list its files. A reader's own may be among them.
        html.rename(html.with_name(f"html-before-{time.strftime('%Y%m%d-%H%M%S')}"))
    Folder(html).claim_all()
    work = out / ".authbook-work"
    work.mkdir(parents=True, exist_ok=True)
    notebooks = catalog.notebooks()
    sources = runner.prepare_data(notebooks, profile)
    executed = runner.execute_all(notebooks, profile, sources)

    results = gather(executed)
    generated = fragments(results, profile, sources)
    pages = _files_in(runtime.BOOK, but=["_build", "recorded"])
    pages |= {f"_generated/{name}": f"{text}\n".encode() for name, text in generated.items()}
    files = {
        f"{name}.csv": to_csv(table.drop(columns=REMARKS, errors="ignore")).encode()
        for name, table in zip(["claims", "claims_second_reading", "findings", "leaderboard"], results, strict=True)
    }
    files["overview.svg"] = overview.svg(results.findings).encode()
    if profile == "recorded":
        for part in catalog.recorded_parts():
            files[f"recorded/{part}/{entries.PROVENANCE}"] = (entries.folder_of(part) / entries.PROVENANCE).read_bytes()
    for notebook in notebooks:
        page, offered = book_page(notebook, executed[notebook.name], profile)
        pages[f"{notebook.name}.ipynb"] = page.encode()
        files |= offered

    with FileLock(work / "lock"):
        Folder(html).replace(_files_in(_render(pages, work)) | files)
    notices = runner.notices(executed, sources, profile) + (departures(executed) if profile == "paper" else "")
    return f"The book is at {html / 'index.html'}{notices}"


def _files_in(folder: Path, but: Collection[str] = ()) -> dict[str, bytes]:
    entries = [entry for entry in folder.glob("[!.]*") if entry.name not in but]
    files = [file for entry in entries for file in (entry, *entry.rglob("*")) if file.is_file()]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _mirror(files: Mapping[str, bytes], folder: Path) -> None:
    """Write only the files that differ, since Sphinx goes by their times."""
    for name, content in files.items():
        path = folder / name
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _render(pages: Mapping[str, bytes], work: Path) -> Path:
    source, rendered, finished = work / "source", work / "_build", work / "finished"
    present = {file.relative_to(source).as_posix() for file in source.rglob("*") if file.is_file()}
    # A render that failed or was killed may have swallowed a warning, and a removed page would linger.
    if not finished.exists() or present - set(pages):
        shutil.rmtree(source, ignore_errors=True)
        shutil.rmtree(rendered, ignore_errors=True)
    finished.unlink(missing_ok=True)
    _mirror(pages, source)
    print("Rendering the pages", file=sys.stderr)
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", str(source)]
    result = subprocess.run(
        [*command, "--path-output", str(work), "-W", "--keep-going", "-q"], capture_output=True, text=True
    )
    if result.returncode:
        raise RunError(f"{result.stdout}{result.stderr}\nJupyter Book could not render the pages without warnings.")
    finished.touch()
    return rendered / "html"
