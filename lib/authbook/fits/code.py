"""The code behind a result. The cache of fits and the record both ask here whether it has changed."""

import ast
from collections.abc import Iterable
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import xxhash

from authbook import runtime

# These fetch data, run and store fits, or word their errors, and cannot change a result.
_PLUMBING = {
    f"authbook.{name}"
    for name in (
        "data.catalog",
        "data.download",
        "errors",
        "runtime",
        "store",
        "fits.code",
        "fits.executors",
        "fits.identity",
        "fits.pool",
        "fits.worker",
    )
}


def code_behind(modules: Iterable[str]) -> dict[str, str]:
    """A digest, blind to comments, of each of these modules of ours and of all that importing them runs."""
    found, waiting = {}, set(modules)
    while waiting:
        module = waiting.pop()
        if module not in found and module not in _PLUMBING and (file := _file_of(module)):
            found[module], imported, by_name = _parse(module, file)
            waiting |= {*imported, module.rpartition(".")[0]}
            if by_name:  # it chooses a module as it runs, and any of its neighbours could be the one
                waiting |= {f"{_package(module, file)}.{other.stem}" for other in file.parent.glob("[!_]*.py")}
    return dict(sorted(found.items()))


def _file_of(module: str) -> Path | None:
    package, *inner = module.split(".")
    if package != "authbook":
        return None
    path = runtime.PACKAGE.joinpath(*inner)
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)


def _package(module: str, file: Path) -> str:
    return module if file.stem == "__init__" else module.rpartition(".")[0]


def _parse(module: str, file: Path) -> tuple[str, set[str], bool]:
    # The file is read each time, since it may be edited while a notebook's kernel lives on.
    return _analyse(file.read_bytes(), _package(module, file))


@cache
def _analyse(source: bytes, package: str) -> tuple[str, set[str], bool]:
    tree, imported = ast.parse(source), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:]
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            imported |= {base, *(f"{base}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
    ours = {name for name in imported if name.startswith("authbook")}
    return xxhash.xxh64_hexdigest(ast.dump(tree).encode()), ours, "importlib.import_module" in imported
