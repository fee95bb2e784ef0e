import pytest

from authbook.report.page import Page
from authbook.report.verdicts import Claim, Measured
from authbook.settings import catalog


def claim(kind, value=90.0, tolerance=1.1):
    return Claim("id", "Table 1", "what", kind, value, float("nan"), "%", tolerance, "")


@pytest.mark.parametrize(
    ("ours", "verdict"),
    [(91.1, "reproduced"), (88.9, "reproduced"), (91.2, "close"), (86.7, "close"), (93.4, "not reproduced")],
)
def test_a_number_is_judged_by_its_tolerance_in_both_directions(ours, verdict):
    assert claim("equal").verdict(ours) == verdict


def test_bounds_and_statements_are_never_close():
    assert [claim("at_least", 11).verdict(ours) for ours in (11, 10)] == ["reproduced", "not reproduced"]
    assert [claim("holds").verdict(ours) for ours in (True, False)] == ["reproduced", "not reproduced"]


@pytest.mark.parametrize(
    ("given", "depends_on", "obstacle"),
    [
        ({"profile": "paper", "seed": 4}, None, ""),
        ({"profile": "recorded"}, None, ""),
        ({"profile": "quick"}, None, "reduced size"),
        ({"profile": "quick"}, (), ""),
        ({"profile": "paper", "split": "blocks"}, None, "changed split"),
        ({"profile": "paper", "epochs": 3}, None, "changed epochs"),
    ],
)
def test_only_a_run_with_the_papers_settings_judges(given, depends_on, obstacle):
    notebook = catalog.find("motion/table_7")
    page = Page(notebook, given)
    assert page._obstacle(Measured("motion.knn.test", 1.0, depends_on=depends_on)) == obstacle
