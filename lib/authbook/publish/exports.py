"""The files that a page's tables and figures become."""

import base64

from nbformat import NotebookNode

from authbook.publish.outputs import attached


def exports(output: NotebookNode) -> dict[str, bytes]:
    """By name: a table as CSV and LaTeX, or a figure as PNG and PDF."""
    if table := attached(output, "table"):
        return {f"{table['name']}.{kind}": table[kind].encode() for kind in ("csv", "tex") if kind in table}
    if figure := attached(output, "figure"):
        kinds = {"png": output.data["image/png"], "pdf": figure["pdf"]}
        return {f"{figure['name']}.{kind}": base64.b64decode(content) for kind, content in kinds.items()}
    return {}
