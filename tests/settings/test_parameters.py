import ast
import json
import tomllib

import pytest
from papermill import inspect_notebook

from authbook import runtime
from authbook.fits.identity import LIBRARIES
from authbook.settings import catalog, parameters
from authbook.settings.study import PROFILES


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("subjects", "3,1-2", [1, 2, 3]),
        ("subjects", "[4, 5]", [4, 5]),
        ("subjects", (4, 5), [4, 5]),
        ("trials", "Short", [11, 12, 13, 14, 15, 16]),
        ("activities", "wlk, still", ["walk", "sit", "stand"]),
        ("channels", "gravity", ["gravity.x", "gravity.y", "gravity.z"]),
        ("models", "['knn', 'RF']", ["knn", "rf"]),
        ("test_share", ".3", 0.3),
        ("epochs", "None", None),
        ("timestamp", "None", "none"),
    ],
)
def test_values_as_people_type_them(name, typed, value):
    assert parameters.check(catalog.find("motion/table_7"), {name: typed}) == {name: value}


def test_the_reading_and_the_split_choose_the_rows():
    def rows(**given):
        values = parameters.resolve(catalog.find("motion/table_7"), given)
        return len(values["subjects"]), len(values["trials"])

    assert [rows(), rows(reading="text"), rows(split="trial"), rows(trials="7")] == [
        (23, 9),
        (24, 15),
        (23, 15),
        (23, 1),
    ]


def stored_by(node):
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from stored_by(child)


@pytest.mark.parametrize("notebook", catalog.notebooks(), ids=lambda notebook: notebook.name)
def test_each_notebook_keeps_the_conventions(notebook):
    assert set(inspect_notebook(str(notebook.path))) == set(notebook.parameters)
    assert set(notebook.parameters) <= {*parameters.KINDS, *notebook.study.kinds}
    assert all(parameter.meaning for parameter in notebook.parameters.values())
    assert [parameters.resolve(notebook, {"profile": profile})["profile"] for profile in PROFILES] == PROFILES
    assigned = [node.id for line in notebook.code.body for node in stored_by(line) if node.id in notebook.parameters]
    assert assigned == list(notebook.parameters), "a parameter that is assigned again outlives its cell"
    cells = json.loads(notebook.path.read_bytes())["cells"]
    assert not any(cell.get("outputs") for cell in cells)
    assert any(f'open_page("{notebook.name}"' in "".join(cell["source"]) for cell in cells)
    assert f"file: {notebook.name}\n" in (runtime.BOOK / "_toc.yml").read_text()


def test_every_environment_has_the_same_python_and_the_same_libraries_behind_results():
    project = tomllib.loads((runtime.CONTENT / "pyproject.toml").read_text())["project"]
    pinned = {requirement for requirement in project["dependencies"] if "==" in requirement}
    assert {requirement.partition("==")[0] for requirement in pinned} >= set(LIBRARIES)
    locked = (runtime.CONTENT / "environment.lock.yml").read_text()
    assert pinned <= set(locked.split())

    python = (runtime.CONTENT / ".python-version").read_text().strip()
    assert project["requires-python"].startswith(f">={python},")
    assert f"- python={python}\n" in (runtime.CONTENT / "environment.yml").read_text()
    assert f"- python={python}." in locked


def test_the_second_reading_fills_only_what_is_left_open():
    def knn(**given):
        values = parameters.resolve(catalog.find("motion/table_7"), given)
        return values["neighbours"], values["scaling"], len(values["subjects"])

    assert [knn(), knn(reading="second"), knn(reading="second", scaling="none")] == [
        (5, "none", 23),
        (1, "minmax", 23),
        (1, "none", 23),
    ]
    one3a = parameters.resolve(catalog.find("keystroke/table_7"), {"reading": "second", "moves": "mealpy"})
    assert (one3a["gan_columns"], one3a["moves"]) == ("discrete", "mealpy")
