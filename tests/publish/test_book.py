import shutil

import nbformat
import pandas as pd
import pytest

from authbook import runtime
from authbook.errors import InputError, RunError
from authbook.publish.book import build
from authbook.report.verdicts import claims
from authbook.settings import catalog


@pytest.mark.parametrize("file", ["claims.csv", "claims_second_reading.csv"])
def test_smoke_computes_the_claims_and_judges_none(book, file):
    table = pd.read_csv(book / file)
    assert list(table.columns) == ["id", "paper", "ours", "low", "high", "verdict", "profile", "data"]
    assert list(table["id"]) == list(claims())
    assert list(table.loc[table["ours"].isna(), "id"]) == ["keystroke.woa_svm.fastest"]
    assert set(zip(table["verdict"], table["profile"], table["data"], strict=True)) == {
        ("not judged", "smoke", "simulated")
    }


def test_every_page_on_simulated_data_says_so(book):
    for name in [
        "index",
        *(notebook.name for notebook in catalog.notebooks() if notebook.data_sets and notebook.part != "check"),
    ]:
        assert "Simulated data" in (book / f"{name}.html").read_text(), name


def test_a_computed_book_holds_nothing_from_the_record(book):
    assert not (book / "recorded").exists()
    assert "took nothing from the record" in (book / "check" / "record.html").read_text()
    assert "recorded full-size run" not in (book / "index.html").read_text()


@pytest.fixture
def one_page_book(tmp_path, monkeypatch):
    """A book of one notebook, whose last cell the test writes."""
    shutil.copytree(runtime.BOOK, tmp_path / "book", ignore=shutil.ignore_patterns("_build", "*.md"))
    (tmp_path / "book" / "index.md").write_text("# Front\n")
    (tmp_path / "book" / "_toc.yml").write_text("format: jb-book\nroot: index\nchapters:\n  - file: motion/trial\n")
    (tmp_path / "notebooks" / "motion").mkdir(parents=True)
    monkeypatch.setattr(runtime, "BOOK", tmp_path / "book")
    monkeypatch.setattr(runtime, "NOTEBOOKS", tmp_path / "notebooks")

    def write(code):
        new = nbformat.v4
        cells = [
            new.new_markdown_cell("# Trial"),
            new.new_code_cell('profile = "quick"', metadata={"tags": ["parameters"]}),
            new.new_code_cell(code),
        ]
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
        nbformat.write(new.new_notebook(cells=cells, metadata=metadata), runtime.NOTEBOOKS / "motion" / "trial.ipynb")

    return write


def test_a_failure_names_its_cell_and_keeps_the_last_good_html(one_page_book, tmp_path):
    page = tmp_path / "out" / "html" / "motion" / "trial.html"
    one_page_book("print(6 * 7007)")
    build("smoke", tmp_path / "out")
    one_page_book("1 / 0")
    with pytest.raises(RunError, match=r"motion/trial failed in cell 3:\s+1 / 0\s+ZeroDivisionError"):
        build("smoke", tmp_path / "out")
    one_page_book("print(1)")
    (tmp_path / "book" / "index.md").write_text("# Front\n\n[gone](nowhere.md)\n")
    with pytest.raises(RunError, match="nowhere"):
        build("smoke", tmp_path / "out")
    assert "42042" in page.read_text()


def test_someone_elses_html_folder_is_not_replaced(tmp_path):
    (tmp_path / "html").mkdir()
    (tmp_path / "html" / "thesis.html").write_text("mine")
    with pytest.raises(InputError, match="did not write"):
        build("smoke", tmp_path)


def test_the_findings_have_their_public_ids(book):
    table = pd.read_csv(book / "findings.csv")
    assert list(table.columns) == ["id", "value", "low", "high", "profile", "data"]
    assert table["id"].is_unique
    expected = [f"audit.motion.hybrid.{name}" for name in ("random", "held_out_trials", "eer")]
    expected += [f"audit.keystroke.one3a.{name}" for name in ("frr", "eer")]
    expected += [f"cmu.{name}.eer" for name in ("scaled_manhattan", "mahalanobis", "manhattan", "euclidean")]
    expected += ["beyond.motion.identification", *(f"beyond.{name}.eer" for name in ("motion", "rhu", "cmu"))]
    assert table.set_index("id").loc[expected, "value"].between(0, 100).all()
