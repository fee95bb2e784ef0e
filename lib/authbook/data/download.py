"""Fetches a data set, and keeps it only if it is whole."""

import os
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from authbook import store
from authbook.data.dataset import DataSet, Source
from authbook.errors import DataUnavailableError, InputError

_RETRIES = 2


@dataclass(frozen=True, kw_only=True)
class Bundle(DataSet):
    """A data set that is kept as a zip file with no published checksum. `sha256` is that of its parsed content."""

    name: str = field(compare=False)
    parts: Mapping[str, str] = field(compare=False, default_factory=dict)  # if `url` is a folder: its files' checksums

    @property
    def file(self) -> str:
        return self.name

    @property
    def how_to_get(self) -> str:
        what = f"a zip file of the {len(self.parts)} tables under {self.url}" if self.parts else self.url
        return f"Save {what} as {self.name} in the data folder, or name a folder that has it (DATA=, --data)."


def download(data_set: DataSet, path: Path) -> None:
    mirror = os.environ.get("AUTHBOOK_MIRROR")
    url = f"{mirror.rstrip('/')}/{data_set.file}" if mirror else data_set.url
    try:
        # Outside the cache, so that a killed run leaves nothing of it there.
        with tempfile.TemporaryDirectory(prefix="authbook") as scratch:
            whole = Path(scratch, data_set.file)
            if not isinstance(data_set, Bundle):
                keep(data_set, _fetch(url, data_set.sha256, whole), path)
                return
            if data_set.parts and not mirror:
                with zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED) as archive:
                    for name, sha256 in data_set.parts.items():
                        archive.write(_fetch(url + name, sha256, Path(scratch, name)), name)
            else:
                _fetch(url, None, whole)
            Source(data_set, whole).load()
            keep(data_set, whole, path)
    except OSError as error:
        why = str(error) if isinstance(error, _WebPageError) else type(error).__name__
        raise DataUnavailableError(
            f"{data_set.title} is not in {path.parent}, and downloading it from {url} failed ({why}). "
            f"{data_set.how_to_get}"
        ) from error
    except ValueError as error:
        raise InputError(
            f"The download of {data_set.file} from {url} has the wrong checksum, and was not kept. "
            f"Try again, or do it by hand. {data_set.how_to_get}"
        ) from error


class _WebPageError(OSError):
    """A proxy answers with its sign-in page, and with the status of success."""


def _fetch(url: str, sha256: str | None, path: Path) -> Path:
    import pooch

    def get(url: str, output: str, owner: pooch.Pooch) -> None:
        pooch.HTTPDownloader(progressbar=True, timeout=30)(url, output, owner)
        with Path(output).open("rb") as file:
            start = file.read(1000).lower()
        if b"<html" in start or b"<!doctype html" in start:
            raise _WebPageError("a web page came instead, perhaps a proxy's sign-in")

    pooch.get_logger().setLevel("WARNING")
    if not urlsplit(url).netloc:  # trying again would not help
        raise OSError(f"{url} names no server")
    files = pooch.create(path.parent, "", registry={path.name: sha256}, urls={path.name: url}, retry_if_failed=_RETRIES)
    return Path(files.fetch(path.name, downloader=get))


def keep(data_set: DataSet, download: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with store.replacing(path) as scratch, download.open("rb") as lines, scratch.open("wb") as kept:
        kept.writelines(line for line in lines if line.startswith(data_set.only_lines))
