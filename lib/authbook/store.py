"""The cache's files: written whole or not at all, and ignored when damaged."""

import os
import pickle
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from authbook import runtime

_CHECKSUM_BYTES = 16


def entry(kind: str, key: str) -> Path:
    folder = runtime.cache_folder() / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder / key


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block ends well."""
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write(path: Path, value: object) -> None:
    body = pickle.dumps(value, protocol=5)
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(xxhash.xxh3_128_digest(body))
        file.write(body)


def read(path: Path) -> Any | None:
    """What `write` stored, or None if the entry is absent or damaged."""
    try:
        content = memoryview(path.read_bytes())
    except FileNotFoundError:
        return None
    checksum, body = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return pickle.loads(body) if checksum == xxhash.xxh3_128_digest(body) else None


def write_array(path: Path, array: np.ndarray) -> None:
    """Like `write`, for an array that is large enough to be worth mapping and not copying."""
    array = np.ascontiguousarray(array)
    with replacing(path) as scratch:
        array.tofile(scratch)
    write(path.with_suffix(".header"), (array.shape, array.dtype, xxhash.xxh3_128_digest(array.data)))


def read_array(path: Path) -> np.ndarray | None:
    header = read(path.with_suffix(".header"))
    if header is None or not path.is_file() or not path.stat().st_size:
        return None
    shape, dtype, checksum = header
    content = np.asarray(np.memmap(path, mode="c"))
    return content.view(dtype).reshape(shape) if checksum == xxhash.xxh3_128_digest(content.data) else None


def stamp(path: Path) -> str:
    """Changes whenever the file, or any file under the folder, does. Reads no content."""
    files = [path] if path.is_file() else sorted(path.rglob("*"))
    facts = [(str(file), (s := os.lstat(file.resolve())).st_size, s.st_mtime_ns, s.st_ctime_ns) for file in files]
    return xxhash.xxh3_128_hexdigest(repr(facts).encode())
