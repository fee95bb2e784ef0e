import pytest

from authbook.report.page import Page
from authbook.report.verdicts import Claim, Measured, comparison, judge, over_seeds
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


@pytest.mark.parametrize(
    ("id", "values", "ours", "verdict", "flips"),
    [
        ("motion.hybrid.test", [97.6, 97.7, 97.0], 97.4333, "reproduced", "2 reproduced and 1 close"),
        ("motion.hybrid.test", [97.6, 97.7, 98.0], 97.7667, "reproduced", ""),
        ("motion.hybrid.best", [True, False, False], 0, "not reproduced", "1 reproduced and 2 not reproduced"),
        ("motion.hybrid.best", [True, False], 0, "not reproduced", "1 reproduced and 1 not reproduced"),
        ("motion.hybrid.precise_users", [10, 11, 13], 11.3333, "reproduced", "2 reproduced and 1 not reproduced"),
    ],
)
def test_seeds_are_judged_together_and_a_verdict_that_flips_is_marked(id, values, ours, verdict, flips):
    [measured] = over_seeds([[Measured(id, value)] for value in values])
    row = judge(measured, "")
    assert (row["ours"], row["verdict"], row["flips"]) == (pytest.approx(ours, abs=1e-4), verdict, flips)
    assert ("flips between seeds" in comparison([row])["Ours"][0]) == bool(flips)
    assert judge(measured, "reduced size")["flips"] == ""
