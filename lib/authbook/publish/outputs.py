"""Reads back what an executed notebook showed."""

import re
from collections.abc import Iterator, Mapping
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


def alerts(executed: Mapping[str, NotebookNode]) -> str:
    """What the pages want the terminal to know. Pages that say the same are named together."""
    pages: dict[str, list[str]] = {}
    for name, page in executed.items():
        for alert in handed_on(page, "alert"):
            pages.setdefault(alert, []).append(name)
    return "".join(f"\n{', '.join(names)}: {_unmarked(alert)}" for alert, names in pages.items())


def _unmarked(markdown: str) -> str:
    return "".join(filter(str.isprintable, re.sub(r"\\(\W|_)", r"\1", markdown)))


def reading_order(executed: NotebookNode) -> list[NotebookNode]:
    """The cells, with the outputs of those tagged "lead", and any banner, moved up under the title."""
    first, *rest = executed.cells
    title, _, opening = first.source.partition("\n")
    lead = []
    for cell in rest:
        if cell.cell_type == "code":
            moves = "lead" in cell.metadata.get("tags", [])
            lead += [output for output in cell.outputs if moves or attached(output, "banner")]
            gone = "stdout" if "to-terminal" in cell.metadata.get("tags", []) else ""
            cell.outputs = [output for output in cell.outputs if output not in lead and output.get("name") != gone]
    cells = [
        new_markdown_cell(title),
        new_code_cell("# computed below", outputs=lead, metadata={"tags": ["remove-input"]}),
    ]
    return [*cells, new_markdown_cell(opening), *rest]
