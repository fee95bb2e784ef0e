"""What a data set's module declares as its `DATA_SET`, and a copy of one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from authbook.errors import InputError


@dataclass(frozen=True, kw_only=True)
class DataSet:
    sha256: str  # of the download. The reader holds any other copy to the same parsed content.
    load: Callable[[Source], Any]
    # No result depends on these.
    title: str = field(compare=False)
    url: str = field(compare=False)
    citation: str = field(compare=False)  # its key in the book's bibliography
    terms: str = field(compare=False)
    simulate: Callable[[Path], None] = field(compare=False)  # writes a seeded stand-in, in the real file format
    only_lines: bytes = field(compare=False, default=b"")  # lines of the download that start otherwise are dropped

    @property
    def file(self) -> str:
        return self.url.rsplit("/", 1)[1]

    @property
    def how_to_get(self) -> str:
        return f"Save {self.url} in the data folder, or name a folder that has it (DATA=, --data or AUTHBOOK_DATA)."


@dataclass(frozen=True)
class Source:
    """One copy of a data set. Nothing is read until `load`, so a recorded result needs no file."""

    data_set: DataSet
    path: Path = field(compare=False)
    simulated: bool = False

    def load(self) -> Any:
        return self.data_set.load(self)

    def damaged(self, problem: str) -> InputError:
        """The error for a file that is present but is not the data set."""
        return InputError(
            f"{self.path} is not the published {self.data_set.title} data: {problem}. Move it out of the data folder "
            f"and run again to download it, or replace it with {self.data_set.url}"
        )
