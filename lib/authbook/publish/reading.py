"""`authbook read`: what is understood of a researcher's files, and the tidy table."""

from collections.abc import Mapping
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

import xxhash

from authbook import store
from authbook.data.own.layout import Layout
from authbook.errors import InputError
from authbook.report.tables import as_text
from authbook.settings.catalog import Notebook


def read(notebook: Notebook, values: Mapping[str, Any], out: Path | None) -> str:
    data = Path(values["data"]).expanduser()
    if out:
        _claim(out, data)
    reader = import_module(f"authbook.data.own.{notebook.path.stem}")
    found = reader.read(data, Layout(**{field.name: values.get(field.name) for field in fields(Layout)}))
    if not out:
        return found.summary()
    table = reader.tidy(found).rename(columns=as_text)
    for place, (_, column) in enumerate(table.items()):
        if column.dtype == object:
            table.isetitem(place, column.map({name: as_text(name) for name in column.unique()}))
    out.parent.mkdir(parents=True, exist_ok=True)
    with store.replacing(out) as scratch:
        table.to_csv(scratch, index=False, lineterminator="\n")
    store.write(_receipt(out), store.stamp(out.resolve()))
    return f"{found.summary()}\n\nWrote {len(table):,} rows to {out}"


def _claim(out: Path, data: Path) -> None:
    if out.resolve().is_relative_to(data.resolve()):
        raise InputError(f"{out} is the input, or would become a part of it. Choose another --out.")
    if out.is_symlink() or (out.exists() and (out.is_dir() or store.read(_receipt(out)) != store.stamp(out.resolve()))):
        raise InputError(f"{out} exists, and is not as authbook wrote it. Nothing was replaced. Choose another --out.")


def _receipt(out: Path) -> Path:
    """Kept in the cache, since the table's folder is the user's. Without it, the table is simply not replaced."""
    return store.entry("written", xxhash.xxh64_hexdigest(bytes(out.resolve())))
