"""A reader in JupyterLab edits the parameters and runs cells again, all in one kernel."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from authbook.publish.kernel import OwnPython
from authbook.publish.outputs import handed_on
from authbook.settings import catalog


@pytest.fixture
def lab():
    """Runs `edit` as a new cell, then Table 3's cells from the one numbered `first`. Gives the scores' table."""
    notebook = nbformat.read(catalog.find("motion/table_3").path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell())
    client = NotebookClient(notebook, kernel_name="python3", kernel_manager_class=OwnPython)

    def run(edit, first=2, last=-1):
        notebook.cells[-1].source = edit
        for place in [len(notebook.cells) - 1, *range(len(notebook.cells))[first:last]]:
            client.execute_cell(notebook.cells[place], place)
        return [table["csv"] for table in handed_on(notebook, "table")], handed_on(notebook, "claims")

    with client.setup_kernel():
        client.execute_cell(notebook.cells[1], 1)
        yield run


def test_a_changed_parameter_takes_effect_or_stops_the_cell(lab):
    first, _ = lab("profile, models, activities = 'smoke', 'knn', 'jog'")
    other_reading, _ = lab("reading = 'text'")
    assert other_reading != first
    assert lab("reading = 'counts'")[0] == first

    larger, [claims] = lab("profile = 'quick'")
    assert larger != first
    assert {claim["profile"] for claim in claims} == {"quick"}

    with pytest.raises(CellExecutionError, match="neighbours changed"):
        lab("neighbours = 1", first=3)
    lab("", first=2, last=3)
    with pytest.raises(CellExecutionError, match="before the page was opened"):
        lab("", first=5)
