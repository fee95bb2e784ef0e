"""Finds the tables in a file, a folder or a zip file, and what their names say."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from authbook.data.own import cells, limits
from authbook.errors import InputError

TEXT, JSON = (".csv", ".tsv", ".txt", ".dat", ".log"), (".json", ".jsonl", ".ndjson")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_KINDS = (*TEXT, *JSON, *WORKBOOKS, ".parquet")
_NOTES = (".txt", ".log", ".json")  # beside other tables, these are notes
_COMPRESSED: dict[str, Callable] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ABOUT = re.compile(r"(readme|licen[cs]e|notes?|meta(data)?|info)([\W_].*)?", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    name: str  # its path within the folder or the zip file
    opener: Callable[[], IO[bytes]]
    labels: dict[str, str] = field(default_factory=dict)  # what a pattern found in the name
    recording: str = ""  # the name without the sensor's, if it has one

    @property
    def path(self) -> PurePosixPath:
        """Without the ending of any compression."""
        path = PurePosixPath(self.name)
        return path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path

    @property
    def kind(self) -> str:
        return self.path.suffix.lower()

    def with_sensor(self, found: re.Match, group: str | int) -> File:
        """`found` has the sensor's name, and the rest of its text is the same for all files of one recording."""
        start, stop = found.span(group)
        labels = self.labels | {"sensor": cells.fold(found[group].strip(" _-"))}
        return replace(self, labels=labels, recording=cells.fold(found.string[:start] + found.string[stop:]))

    def content(self) -> bytes:
        unpack = _COMPRESSED.get(PurePosixPath(self.name).suffix.lower())
        if unpack:
            with self.opener() as packed, unpack(packed) as file:  # its size is only known by unpacking it
                limits.within(
                    self.name, file.seek(limits.MOST_UNPACKED_BYTES + 1), limits.MOST_UNPACKED_BYTES, "unpacked bytes"
                )
        with self.opener() as file:
            if isinstance(file, zipfile.ZipExtFile):  # read whole, one that understates its size is unpacked in one go
                file = io.BytesIO(b"".join(iter(partial(file.read, 2**24), b"")))
            return unpack(file).read() if unpack else file.read()


def find(path: Path, pattern: str | None) -> tuple[list[File], list[tuple[str, str]]]:
    """The tables, in natural order; and notes on what was passed over."""
    files = sorted((file for file in _listed(path) if file.kind in _KINDS), key=lambda file: cells.natural(file.name))
    if pattern:
        kept = [_labelled(file, found) for file in files if (found := _match(pattern, file))]
        if files and not kept:
            raise InputError(f"No file in {path.name} has a name like {pattern}. The first is {files[0].name}.")
    else:
        kept = [file for file in files if not _ABOUT.fullmatch(file.path.stem)] or files
        kept = [file for file in kept if file.kind not in _NOTES] or kept
    if not kept:
        raise InputError(
            f"{path} is not a table, or a folder or zip file of them. The kinds that can be read: {', '.join(_KINDS)}."
        )
    return kept, passed_over(files, kept, "its name is not like the pattern" if pattern else "taken for a note")


def _labelled(file: File, found: re.Match) -> File:
    file = replace(file, labels=found.groupdict())
    return file.with_sensor(found, "sensor") if "sensor" in file.labels else file


def passed_over(files: list[File], kept: list[File], why: str) -> list[tuple[str, str]]:
    others = sorted({file.name for file in files} - {file.name for file in kept})
    return [(f"{cells.counted(len(others), 'file')}, the first being {others[0]}", why)] if others else []


def _listed(path: Path) -> list[File]:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    if path.suffix.lower() == ".zip" and path.is_file():
        archive = zipfile.ZipFile(path)
        members = [one for one in archive.infolist() if _is_visible(PurePosixPath(one.filename).parts)]
        limits.within(path.name, len(members), limits.MOST_FILES, "files")
        limits.within(path.name, sum(one.file_size for one in members), limits.MOST_UNPACKED_BYTES, "unpacked bytes")
        return [File(one.filename, partial(archive.open, one)) for one in members if not one.is_dir()]
    files = {path.name: path}
    if path.is_dir():
        visible = (file for file in path.rglob("*") if _is_visible(file.relative_to(path).parts) and file.is_file())
        files = {file.relative_to(path).as_posix(): file for file in islice(visible, limits.MOST_FILES + 1)}
    found = [File(name, partial(io.FileIO, file)) for name, file in files.items()]
    limits.within(path.name, len(found), limits.MOST_FILES, "files")
    size = sum(files[file.name].stat().st_size for file in found if file.kind in _KINDS)
    limits.within(path.name, size, limits.MOST_BYTES, "bytes")
    return found


def _is_visible(parts: tuple[str, ...]) -> bool:
    return not any(part.startswith((".", "~$", "__MACOSX")) for part in parts)


def _match(pattern: str, file: File) -> re.Match | None:
    """{name} takes a part of the path, and * passes over one. The file's ending may be left out."""
    pieces = re.split(r"(\{\w+\}|\*)", pattern.replace("\\", "/"))
    wild = [piece for piece in pieces[1::2] if piece != "*"]
    if not wild or len(set(wild)) < len(wild) or len(pieces) > 13 or not all(p[1:-1].isidentifier() for p in wild):
        raise InputError(
            "A pattern names up to six parts of a file's path, each once, as in {sensor}_{session}_{user}.txt."
        )
    regex = "".join(
        re.escape(piece) if place % 2 == 0 else "[^/]*" if piece == "*" else f"(?P<{piece[1:-1].lower()}>[^/]+?)"
        for place, piece in enumerate(pieces)
    )
    names = file.path.with_suffix("").as_posix(), file.path.as_posix(), file.name
    return next(filter(None, (re.search(f"(?:^|/){regex}$", name, re.IGNORECASE) for name in names)), None)
