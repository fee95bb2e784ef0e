import json
import shutil

import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from authbook import runtime
from authbook.publish import against_record
from authbook.publish.record import export
from authbook.report import recorded
from authbook.report.verdicts import claims
from authbook.settings import catalog


def page(finding, value):
    row = {"id": finding, "value": value, "low": None, "high": None, "profile": "paper", "data": "real"}
    attached = {"findings": [row], "table": {"name": "rates", "csv": f"EER,Seconds\n{round(value)},{value}\n"}}
    return new_notebook(cells=[new_code_cell(outputs=[new_output("display_data", metadata={"authbook": attached})])])


@pytest.fixture
def unrecorded(tmp_path, monkeypatch):
    shutil.copy(runtime.BOOK / "claims.csv", tmp_path)
    monkeypatch.setattr(runtime, "BOOK", tmp_path)


def test_recording_a_part_replaces_it_and_keeps_the_others(unrecorded):
    export("audit", {"audit/old": page("audit.old", 1.0)}, {}, {})
    export("beyond", {"beyond/motion": page("beyond.eer", 2.0)}, {}, {})
    export("audit", {"audit/new": page("audit.new", 3.0)}, {}, {})
    assert recorded.results("findings").set_index("id")["value"].to_dict() == {"audit.new": 3.0, "beyond.eer": 2.0}
    assert recorded.table_csv("audit/old", "rates") is None


@pytest.mark.parametrize(("value", "expected"), [(2.0, 0), (2.1, 1), (5.0, 2)])
def test_a_later_build_reports_what_departs_but_not_timings(unrecorded, value, expected):
    export("beyond", {"beyond/motion": page("beyond.eer", 2.0)}, {}, {})
    findings = pd.DataFrame({"id": ["beyond.eer"], "value": [value]})
    found = against_record.departures(
        recorded.results("claims"), findings, {"beyond/motion": page("beyond.eer", value)}
    )
    assert len(found) == expected


def test_a_page_warns_of_changed_code_but_not_of_changed_prose(unrecorded, tmp_path, monkeypatch):
    shutil.copytree(runtime.NOTEBOOKS / "audit", tmp_path / "audit")
    monkeypatch.setattr(runtime, "NOTEBOOKS", tmp_path)
    notebook = catalog.Notebook("audit/motion")
    pages = {notebook.name: {"code": against_record.code_behind(notebook), "finding": "It fell."}}
    export("audit", {}, {}, {"date": "2027-01-02", "pages": pages})

    def notice_after_editing(cell):
        content = json.loads(notebook.path.read_bytes())
        content["cells"][cell]["source"].append("\npass")
        notebook.path.write_text(json.dumps(content))
        return against_record.notice(catalog.Notebook(notebook.name))

    assert "It fell." in notice_after_editing(0)
    assert "has changed" not in notice_after_editing(0)
    assert "has changed" in notice_after_editing(2)


def test_the_record_judges_every_claim_and_a_build_shows_it(book):
    record = recorded.results("claims")
    assert set(record["id"]) == set(claims())
    assert set(zip(record["profile"], record["data"], strict=True)) == {("paper", "real")}
    assert "not judged" not in set(record["verdict"])
    assert "from the recorded full-size run" in (book / "index.html").read_text()
    assert "The recorded full-size run" in (book / "motion" / "table_7.html").read_text()
