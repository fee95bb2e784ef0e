"""Reads back what an executed notebook showed."""

from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell


def outputs(executed: NotebookNode) -> Iterator[NotebookNode]:
    for cell in executed.cells:
        yield from cell.get("outputs", [])


def attached(output: NotebookNode, kind: str) -> Any | None:
    return output.get("metadata", {}).get("authbook", {}).get(kind)


def handed_on(executed: NotebookNode, kind: str) -> list:
    """All that the page attached to its outputs under this name."""
    return [found for output in outputs(executed) if (found := attached(output, kind)) is not None]


def is_shown(output: NotebookNode) -> bool:
    """Warnings go to the terminal instead, and an empty output only carries metadata."""
    return any(output.data.values()) if "data" in output else output.get("name") != "stderr"


def warnings_of(executed: NotebookNode) -> str:
    return "".join(output.text for output in outputs(executed) if output.get("name") == "stderr")


def lead_text(executed: NotebookNode) -> str:
    """The finding that the page opens with, as Markdown."""
    lead = [output for cell in executed.cells if "lead" in cell.metadata.get("tags", []) for output in cell.outputs]
    return "\n\n".join(filter(None, (output.get("data", {}).get("text/markdown") for output in lead)))


def reading_order(executed: NotebookNode, notice: str = "") -> list[NotebookNode]:
    """The cells, with the outputs of those tagged "lead", and any banner, moved up under the title and `notice`."""
    first, *rest = executed.cells
    title, _, opening = first.source.partition("\n")
    lead = []
    for cell in rest:
        if cell.cell_type == "code":
            moves = "lead" in cell.metadata.get("tags", [])
            lead += [output for output in cell.outputs if moves or attached(output, "banner")]
            cell.outputs = [output for output in cell.outputs if output not in lead]
    cells = [
        new_markdown_cell(f"{title}\n\n{notice}"),
        new_code_cell("# computed below", outputs=lead, metadata={"tags": ["remove-input"]}),
    ]
    return [*cells, new_markdown_cell(opening), *rest]
