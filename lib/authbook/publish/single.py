"""Runs one notebook with new parameters, and writes its report."""

import copy
import html
import os
import shlex
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode

from authbook import runtime
from authbook.errors import InputError
from authbook.folder import Folder
from authbook.publish import runner
from authbook.publish.equations import mathml
from authbook.publish.exports import exports
from authbook.publish.outputs import attached, handed_on, is_shown, outputs, reading_order
from authbook.settings.catalog import Notebook
from authbook.settings.parameters import as_typed

EXPORTS = "report_files"
_HANDED_ON = {
    "metrics": "metrics.csv",
    "scores": "scores.csv",
    "methods": "methods.txt",
    "leaderboard": "leaderboard.csv",
}
# Raw HTML is off, so that a name from a user's file cannot become markup.
_markdown = MarkdownIt("js-default").use(
    dollarmath_plugin, renderer=lambda tex, options: mathml(tex, options["display_mode"])
)
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><style>{style}</style></head><body class="report">{body}</body></html>
"""


def run(notebook: Notebook, values: Mapping[str, Any], out: Path) -> str:
    """Write the report and the run's files into `out`, and return what to tell the user."""
    folder = Folder(out)
    names = [
        "report.html",
        "notebook.ipynb",
        *(name for kind, name in _HANDED_ON.items() if notebook.calls(f"export_{kind}")),
    ]
    folder.claim([*names, *([EXPORTS] if (out / EXPORTS).is_file() else [])])
    folder.claim(f"{EXPORTS}/{file.name}" for file in (out / EXPORTS).glob("[!.]*"))
    data = values.get("data")
    if data and Path(data).expanduser().resolve() in [(out / name).resolve() for name in (*names, *folder.written())]:
        raise InputError(f"The results would replace the input, {data}. Choose another --out.")
    if data and out.resolve().is_relative_to(Path(data).expanduser().resolve()):
        raise InputError(f"The results would become a part of the input, {data}. Choose an --out outside it.")
    sources = runner.prepare_data([notebook], values["profile"])
    with tempfile.TemporaryDirectory(prefix="authbook") as scratch:
        scores = Path(scratch, "scores.csv")
        os.environ[runtime.SCORES] = str(scores)
        [(_, executed)] = runner.execute_each([notebook], values)
        files = {"report.html": _report(notebook, executed, values).encode()}
        files |= {scores.name: scores.read_bytes()} if scores.exists() else {}
    for kind, name in _HANDED_ON.items():
        if texts := handed_on(executed, kind):
            files[name] = texts[-1].encode()
    offered = {f"{EXPORTS}/{name}": content for one in outputs(executed) for name, content in exports(one).items()}
    notices = runner.notices({notebook.name: executed}, sources, values["profile"])
    files["notebook.ipynb"] = nbformat.writes(executed).encode()
    folder.replace(files | offered)
    return f"Wrote {', '.join(files)}{f' and the tables and figures in {EXPORTS}/' * bool(offered)} in {out}{notices}"


def _report(notebook: Notebook, executed: NotebookNode, values: Mapping[str, Any]) -> str:
    body = []
    for cell in reading_order(copy.deepcopy(executed)):
        if cell.cell_type == "markdown":
            body.append(_prose(cell.source))
            continue
        if not {"remove-input", "injected-parameters"} & set(cell.metadata.get("tags", [])):
            body.append(f"<details><summary>Code</summary><pre>{html.escape(cell.source)}</pre></details>")
        body += [_output(output) for output in cell.outputs if is_shown(output)]
    command = shlex.join(["authbook", "run", notebook.name, *(f"{k}={as_typed(v)}" for k, v in values.items())])
    body.append(f"<h2>Rerun this page</h2><pre>{html.escape(command)}</pre>")
    style = (runtime.BOOK / "_static" / "authbook.css").read_text("utf-8")
    return _PAGE.format(title=html.escape(notebook.title), style=style, body="\n".join(body))


def _prose(markdown: str) -> str:
    """Links to the book's other pages lead nowhere from a lone report, so only their text is kept."""
    tokens = _markdown.parse(markdown)
    for token in tokens:
        if token.children:
            token.children = [child for child in token.children if child.type not in ("link_open", "link_close")]
    return _markdown.renderer.render(tokens, _markdown.options, {})


def _output(output: NotebookNode) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "image/png" in data:
        alt = html.escape((attached(output, "figure") or {}).get("alt", ""))
        image = f'<img class="result-figure" alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
        return f'<div class="result-picture" tabindex="0">{image}</div>'
    if "text/markdown" in data:
        return _prose(data["text/markdown"])
    return data.get("text/html", f"<pre>{html.escape(data.get('text/plain', ''))}</pre>")
