"""The committed record, and what is drawn from it. None of this needs the real data."""

import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from authbook import runtime
from authbook.errors import InputError
from authbook.folder import Folder
from authbook.publish import overview, readme, runner
from authbook.publish.outputs import alerts, handed_on
from authbook.publish.record import record
from authbook.record import entries
from authbook.report.verdicts import claims
from authbook.settings import catalog


@pytest.fixture(scope="module")
def pages(isolated):
    notebooks = [notebook for notebook in catalog.notebooks() if notebook.part not in ("own", "learn")]
    return runner.execute_all(notebooks, "recorded", runner.prepare_data(notebooks, "recorded"))


def test_without_data_every_page_is_drawn_and_says_what_it_lacks(pages):
    assert not [name for name, page in pages.items() if handed_on(page, "fits")]
    lacking = {name for name, page in pages.items() if "could not draw" in alerts({name: page})}
    assert lacking == {"motion/figure_3", "keystroke/figure_2", "keystroke/table_4"}
    assert "not refitted: no data" in alerts({"check": pages["check/record"]})


def test_the_record_judges_every_claim_but_the_timing_and_the_readme_says_what_it_holds(pages):
    results = readme.recorded_results()
    for judged in (results.claims, results.second_reading):
        assert list(judged["id"]) == list(claims())
        assert list(judged.loc[judged["verdict"] == "not judged", "id"]) == ["keystroke.woa_svm.fastest"]
        assert set(zip(judged["profile"], judged["data"], strict=True)) == {("recorded", "real")}
    text = readme.README.read_text("utf-8")
    assert text == readme.with_findings(text, results), "run `make readme`"
    assert ElementTree.parse(readme.PICTURE).findtext(".//{*}description") == overview.description(results.findings)


def test_the_record_is_small_and_as_it_was_written():
    assert sum(file.stat().st_size for file in (runtime.BOOK / "recorded").rglob("*.json")) < 15e6
    for part in catalog.recorded_parts():
        folder = Folder(entries.folder_of(part))
        assert folder.foreign(file.relative_to(folder.path).as_posix() for file in folder.path.rglob("*.json")) == []


def test_recording_refuses_a_folder_of_the_users(tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "folder_of", lambda part: tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="did not write"):
        record("audit")


@pytest.fixture
def clone(tmp_path):
    """A copy of the project with one page, and a way to build it."""
    for folder in ("lib", "book", "notebooks"):
        shutil.copytree(runtime.CONTENT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("_build", "*.md"))
    for notebook in (tmp_path / "notebooks").glob("*/*.ipynb"):
        if notebook.relative_to(tmp_path / "notebooks").as_posix() != "motion/figure_7.ipynb":
            notebook.unlink()
    (tmp_path / "notebooks/motion/figure_7.ipynb").write_text(
        catalog.find("motion/figure_7").path.read_text().replace("[Table 3](table_3.ipynb)", "Table 3")
    )
    (tmp_path / "book" / "index.md").write_text("# Front\n")
    (tmp_path / "book" / "_toc.yml").write_text("format: jb-book\nroot: index\nchapters:\n  - file: motion/figure_7\n")

    def build():
        command = [sys.executable, "-c", "import sys; from authbook.publish.cli import main; sys.exit(main(['build']))"]
        own = {"PYTHONPATH": str(tmp_path / "lib"), "AUTHBOOK_CACHE": str(tmp_path / "cache")}
        result = subprocess.run(command, cwd=tmp_path, env=os.environ | own, capture_output=True, text=True)
        return result, (tmp_path / "book/_build/html/motion/figure_7.html").read_text()

    return build


def test_a_build_follows_edits_to_the_library_and_stops_at_one_to_the_record(clone, tmp_path):
    def edit(file, old, new):
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    assert "Decision tree" in clone()[1]
    assert "figure_7 took" not in clone()[0].stderr
    edit(tmp_path / "lib/authbook/report/style.py", "Decision tree", "One tree")
    edit(tmp_path / "lib/authbook/models/classical/tree.py", "random_state=seed", "random_state=seed + 1")
    result, page = clone()
    assert "One tree" in page
    for text in (page, result.stdout):
        assert "authbook.models.classical.tree" in text
        assert "PART=motion" in text

    for file in tmp_path.glob("book/recorded/motion/identify/*.json"):
        file.write_text(json.dumps(json.loads(file.read_text())))
    result, after = clone()
    assert (result.returncode, after) == (2, page)
    assert "not as `make record` wrote it" in result.stderr
