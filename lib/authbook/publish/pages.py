"""Turns an executed notebook into a page of the book, and the files that the page offers."""

import copy
import html
import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from authbook.publish.exports import exports
from authbook.publish.outputs import attached, is_shown, reading_order
from authbook.settings.catalog import Notebook

_KINDS = {"ipynb": "notebook", "csv": "CSV", "tex": "LaTeX", "png": "PNG", "pdf": "PDF"}


def book_page(notebook: Notebook, executed: NotebookNode, profile: str) -> tuple[str, dict[str, bytes]]:
    """The page's source, and its files by their paths within the HTML folder."""
    page = copy.deepcopy(executed)
    files = {notebook.path.name: notebook.path.read_bytes()}
    folder = f"files/{notebook.name}"
    cells = reading_order(page)
    page.cells = [cell for cell in cells if "injected-parameters" not in cell.metadata.get("tags", [])]
    for cell in page.cells:
        tags = cell.metadata.get("tags", [])
        cell.metadata = {"tags": tags}
        if "parameters" in tags or "open_page(" in cell.source:
            cell.metadata["tags"] = ["hide-input"]
            what = "parameters" if "parameters" in tags else "imports"
            cell.metadata["mystnb"] = {"code_prompt_show": f"Show {what}", "code_prompt_hide": f"Hide {what}"}
        if cell.cell_type != "code":
            continue
        cell.execution_count = None
        for output in cell.outputs:
            files |= exports(output)
            if figure := attached(output, "figure"):
                name = f"{figure['name']}.png"
                image = f'<img class="result-figure" src="../{folder}/{name}" alt="{html.escape(figure["alt"])}">'
                output.data = {
                    "text/html": f'<div class="result-picture"><a href="../{folder}/{name}">{image}</a></div>'
                }
            if "text/markdown" in output.get("data", {}):
                # Sphinx resolves links in cells, but not in their outputs.
                output.data["text/markdown"] = re.sub(r"\.(ipynb|md)\)", ".html)", output.data["text/markdown"])
            if "metadata" in output:
                output.metadata = {}
        cell.outputs = [output for output in cell.outputs if is_shown(output)]
    kinds: dict[str, list[str]] = {}
    for name in files:
        stem, _, kind = name.rpartition(".")
        kinds.setdefault(stem, []).append(f'<a href="../{folder}/{name}" download>{_KINDS[kind]}</a>')
    links = " · ".join(f"{stem.replace('_', ' ')} ({', '.join(own)})" for stem, own in kinds.items())
    command = f"authbook run {notebook.name} --profile {profile}"
    if not notebook.study.recorded and notebook.part != "check":
        command = f"authbook run {notebook.name}"
    elif profile == "recorded" and notebook.study.recorded:
        command += (
            f"   # draws this page from the record\nauthbook run {notebook.name} --profile paper      # computes it"
        )
    footer = f"`authbook list {notebook.name}` lists the parameters, which go after the name as `name=value`."
    page.cells.append(
        new_markdown_cell(f"## Rerun this page\n\n```bash\n{command}\n```\n\n{footer}\n\nDownload: {links}")
    )
    for position, cell in enumerate(page.cells):
        cell.id = f"cell-{position}"  # the same notebook gives the same page, which Sphinx then skips
    page.nbformat_minor = max(page.nbformat_minor, 5)
    return nbformat.writes(nbformat.from_dict(page)), {f"{folder}/{name}": content for name, content in files.items()}
