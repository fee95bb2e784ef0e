"""Where and how widely to run. Environment variables carry this, so that kernels inherit it."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from authbook.errors import InputError

PACKAGE = Path(__file__).parent
# A wheel carries notebooks/ and book/ inside the package; a checkout keeps them at its top.
CONTENT = PACKAGE / "content" if (PACKAGE / "content").is_dir() else PACKAGE.parents[1]
NOTEBOOKS = CONTENT / "notebooks"
BOOK = CONTENT / "book"
SCORES = "AUTHBOOK_SCORES"  # names the file in which a notebook leaves its raw scores for `authbook run`


def cache_folder() -> Path:
    chosen = os.environ.get("AUTHBOOK_CACHE") or platformdirs.user_cache_dir("authbook")
    return Path(chosen).expanduser().absolute()


def data_folder() -> Path:
    return Path(os.environ.get("AUTHBOOK_DATA") or cache_folder() / "data").expanduser().absolute()


def scheduler() -> str | None:
    """The address of a Dask scheduler, if fits are to run on a cluster."""
    address = os.environ.get("AUTHBOOK_SCHEDULER")
    if address and not re.fullmatch(r"(\w+://)?\S+:\d+", address):
        raise InputError(f"A scheduler's address looks like tcp://host:8786, not {address!r}.")
    if address and not find_spec("distributed"):
        raise InputError('A scheduler needs Dask. In the project\'s folder, run: pip install ".[cluster]"')
    return address or None


def jobs() -> int:
    """How many fits may run at once."""
    chosen = os.environ.get("AUTHBOOK_JOBS")
    if not chosen:
        import joblib  # slow to import, but it knows of container limits

        return joblib.cpu_count()
    if not chosen.isdecimal() or int(chosen) < 1:
        raise InputError(f"The number of jobs must be a whole number of at least 1, not {chosen!r}.")
    return int(chosen)
