"""Finds a data set by its module's name: in the data folder, by download, or as a simulated stand-in."""

import hashlib
import os
from importlib import import_module

from authbook import runtime, store
from authbook.data.dataset import DataSet, Source
from authbook.data.download import download, keep
from authbook.errors import DataUnavailableError
from authbook.fits.identity import identify_call

# The runner lists here what it failed to download, so that each notebook does not try again.
UNAVAILABLE = "AUTHBOOK_UNAVAILABLE"


def find(name: str) -> DataSet:
    return import_module(f"authbook.data.{name}").DATA_SET


def source_for(name: str, profile: str) -> Source:
    """Without the real file, `paper` stops, `quick` simulates, and `recorded` goes on with a path that is not there."""
    if profile == "smoke":
        return simulated(name)
    try:
        if profile == "paper" or name not in os.environ.get(UNAVAILABLE, "").split(","):
            return locate(name)
    except DataUnavailableError:
        if profile == "paper":
            raise
    return simulated(name) if profile == "quick" else Source(find(name), runtime.data_folder() / find(name).file)


def simulated(name: str) -> Source:
    """The stand-in for a data set, written into the cache on first use."""
    data_set = find(name)
    path = store.entry("simulated", f"{identify_call(data_set.simulate)}-{data_set.file}")
    seal = path.with_suffix(".stamp")
    if not path.exists() or store.read(seal) != store.stamp(path):
        with store.replacing(path) as scratch:
            data_set.simulate(scratch)
        store.write(seal, store.stamp(path))
    return Source(data_set, path, simulated=True)


def locate(name: str) -> Source:
    """The real data set, downloaded into the data folder unless it is there already."""
    data_set = find(name)
    path = runtime.data_folder() / data_set.file
    if not path.exists():
        if path.suffix == ".zip" and path.with_suffix("").is_dir():
            return Source(data_set, path.with_suffix(""))
        download(data_set, path)
    # A whole download in the cache is authbook's to cut down. A file in the user's own folder is not.
    ours = data_set.only_lines and path.is_relative_to(runtime.cache_folder())
    if ours and hashlib.sha256(path.read_bytes()).hexdigest() == data_set.sha256:
        keep(data_set, path, path)
    return Source(data_set, path)
