"""Finds each data set in the data folder, downloading it if need be."""

import hashlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from authbook import runtime, store
from authbook.errors import DataUnavailableError, InputError


@dataclass(frozen=True)
class DataSet:
    title: str
    url: str
    sha256: str  # of the download; a copy from elsewhere is checked by its parsed content
    only_lines: bytes = b""  # if set, all lines of the download that start otherwise are dropped

    @property
    def file(self) -> str:
        return self.url.rsplit("/", 1)[1]


@dataclass(frozen=True)
class Source:
    """One copy of a data set."""

    path: Path
    simulated: bool = False


DATA_SETS = {
    "motionsense": DataSet(
        "MotionSense",
        "https://raw.githubusercontent.com/mmalekzadeh/motion-sense/"
        "261cb0d60611a049ab38127738e42cc510ed50f4/data/A_DeviceMotion_data.zip",
        "bc632abddbb1e92db31daa7b740710bc8f756f90febe385e6f1dc32ff8d92285",
    ),
    "rhu": DataSet(
        "RHU Keystroke",
        "https://raw.githubusercontent.com/MarcoASCruz/DeepRawKeystroke/"
        "22bfcaa536ac88ffab9de0da77da8ed87ef56275/data/datasets/rhu_2014.sql",
        "5af167713c5e0b2595fb5e449d56003d61d3688a5b59202f01c4e2bee1862b29",
        b"INSERT INTO `user_string_keystrokes` VALUES",  # another table names the participants
    ),
    "cmu": DataSet(
        "CMU keystroke benchmark",
        "https://www.cs.cmu.edu/~keystroke/DSL-StrongPasswordData.csv",
        "b11d23538b1865fa6ecf4e8b78567caa312e9c1027604bb022fcc6ad7eaa7a33",
    ),
}


def locate(name: str) -> Source:
    """The real data set, downloaded into the data folder unless it is there already."""
    data_set = DATA_SETS[name]
    path = runtime.data_folder() / data_set.file
    if path.exists():
        # A whole download in the cache is authbook's to cut down. A file in the user's own folder is not.
        if data_set.only_lines and path.is_relative_to(runtime.cache_folder()) and _is_download(data_set, path):
            _keep(data_set, path, path)
        return Source(path)
    if path.suffix == ".zip" and path.with_suffix("").is_dir():
        return Source(path.with_suffix(""))
    _download(data_set, path)
    return Source(path)


def _download(data_set: DataSet, path: Path) -> None:
    import pooch

    mirror = os.environ.get("AUTHBOOK_MIRROR")
    url = f"{mirror.rstrip('/')}/{data_set.file}" if mirror else data_set.url
    pooch.get_logger().setLevel("WARNING")
    try:
        # Outside the cache, so that a killed run leaves nothing of it there.
        with tempfile.TemporaryDirectory(prefix="authbook") as scratch:
            download = pooch.retrieve(url, f"sha256:{data_set.sha256}", path.name, scratch, progressbar=True)
            _keep(data_set, Path(download), path)
    except OSError as error:
        raise DataUnavailableError(
            f"{data_set.title} is not in {path.parent}, and downloading it from {url} failed "
            f"({type(error).__name__}). {how_to_get(data_set)}"
        ) from error
    except ValueError as error:
        raise InputError(
            f"The download of {data_set.file} from {url} has the wrong checksum, and was not kept. "
            f"Try again, or do it by hand. {how_to_get(data_set)}"
        ) from error


def _is_download(data_set: DataSet, path: Path) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() == data_set.sha256


def _keep(data_set: DataSet, download: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with store.replacing(path) as scratch, download.open("rb") as lines, scratch.open("wb") as kept:
        kept.writelines(line for line in lines if line.startswith(data_set.only_lines))


def how_to_get(data_set: DataSet) -> str:
    return f"Save {data_set.url} in the data folder, or name a folder that has it (DATA=, --data or AUTHBOOK_DATA)."


def damaged(name: str, path: Path, problem: str) -> InputError:
    """The error for a file that is present but is not the data set."""
    data_set = DATA_SETS[name]
    return InputError(
        f"{path} is not the published {data_set.title} data: {problem}. Move it out of the data folder "
        f"and run again to download it, or replace it with {data_set.url}"
    )
