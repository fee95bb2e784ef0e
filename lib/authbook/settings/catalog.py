"""The notebooks, read from their own files."""

import ast
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from authbook import runtime
from authbook.errors import InputError
from authbook.settings.kinds import choose_from
from authbook.settings.study import Study, study_of


class Parameter(NamedTuple):
    default: Any
    meaning: str


@dataclass(frozen=True)
class Notebook:
    name: str  # such as "motion/table_7"

    @property
    def path(self) -> Path:
        return runtime.NOTEBOOKS / f"{self.name}.ipynb"

    @property
    def part(self) -> str:
        return self.name.partition("/")[0]

    @property
    def study(self) -> Study:
        return study_of(self.part)

    def sizes(self, profile: str) -> dict[str, Any]:
        return self.study.sizes_of(self.path.stem, profile)

    def expected_seconds(self, profile: str) -> float:
        return self.study.expected_seconds(self.path.stem, profile)

    @cached_property
    def _cells(self) -> list[tuple[list[str], str]]:
        """Each cell's type and tags, and its source."""
        cells = json.loads(self.path.read_bytes())["cells"]
        return [([cell["cell_type"], *cell["metadata"].get("tags", [])], "".join(cell["source"])) for cell in cells]

    @cached_property
    def code(self) -> ast.Module:
        """All code cells, less IPython's own commands."""
        lines = [line for tags, source in self._cells if "code" in tags for line in source.splitlines()]
        return ast.parse("\n".join(line for line in lines if not line.startswith(("%", "!"))))

    def calls(self, method: str) -> list[ast.Call]:
        """Where the notebook calls this method of its page."""
        calls = (node for node in ast.walk(self.code) if isinstance(node, ast.Call))
        return [call for call in calls if getattr(call.func, "attr", None) == method]

    @property
    def title(self) -> str:
        return self._cells[0][1].splitlines()[0].lstrip("# ")

    @property
    def data_sets(self) -> list[str]:
        return sorted({ast.literal_eval(call.args[0]) for call in self.calls("source")})

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        code = "\n".join(source for tags, source in self._cells if "parameters" in tags)
        lines, found = code.splitlines(), {}
        for node in ast.parse(code).body:
            if isinstance(node, ast.Assign):
                comment = lines[(node.end_lineno or 1) - 1][node.end_col_offset :]
                found[ast.unparse(node.targets[0])] = Parameter(ast.literal_eval(node.value), comment.strip(" #"))
        return found


def notebooks() -> list[Notebook]:
    """All of them, in the book's order."""
    names = [f"{path.parent.name}/{path.stem}" for path in sorted(runtime.NOTEBOOKS.glob("[!.]*/*.ipynb"))]
    order = [*(runtime.BOOK / "_toc.yml").read_text("utf-8").split(), *names]
    return [Notebook(name) for name in sorted(names, key=order.index)]


def recorded_parts() -> list[str]:
    return [part for part in dict.fromkeys(notebook.part for notebook in notebooks()) if study_of(part).recorded]


def find(name: str) -> Notebook:
    known = {notebook.name: notebook for notebook in notebooks()}
    wanted = name.removeprefix("./").removeprefix("notebooks/").removesuffix(".ipynb").lower()
    if wanted not in known:
        raise InputError(f"There is no notebook {name!r}. {choose_from(wanted, known)}")
    return known[wanted]
