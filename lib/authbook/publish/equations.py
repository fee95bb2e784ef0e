"""Turns LaTeX into MathML as a page is built, so that browsers fetch no script. It is a Sphinx extension too."""

from typing import Any

from docutils import nodes
from latex2mathml.converter import convert


def mathml(latex: str, block: bool) -> str:
    if block:
        return f'<div class="equation" tabindex="0">{convert(latex, display="block")}</div>'
    return convert(latex)


def setup(app: Any) -> dict[str, bool]:
    def visit(translator: Any, node: nodes.Element) -> None:
        translator.body.append(mathml(node.astext(), isinstance(node, nodes.math_block)))
        raise nodes.SkipNode

    app.add_html_math_renderer("mathml", (visit, None), (visit, None))
    return {"parallel_read_safe": True}
