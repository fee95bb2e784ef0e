"""Motion recordings: sensor rows, and whose they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import xxhash

from authbook.data.windows import Windows
from authbook.errors import InputError


def content_id(values: np.ndarray) -> str:
    """Names a recording by its readings to six decimals, however the file spelled them."""
    return xxhash.xxh64_hexdigest(np.rint(values * 1e6).astype("<i8").tobytes())


@dataclass(frozen=True, eq=False)
class Recordings:
    """All rows, one recording after another, and an index with a row for each recording."""

    values: np.ndarray  # (rows, channels)
    channels: tuple[str, ...]
    index: pd.DataFrame  # user, trial, activity, rows, content
    rate: float  # rows a second

    @classmethod
    def merge(cls, parts: Mapping[tuple, np.ndarray], channels: Sequence[str], rate: float) -> Recordings:
        """Join recordings whose keys start with (user, trial, activity), in the order given."""
        index = pd.DataFrame([key[:3] for key in parts], columns=["user", "trial", "activity"])
        index["rows"] = [len(part) for part in parts.values()]
        index["content"] = [content_id(part) for part in parts.values()]
        return cls(np.concatenate(list(parts.values()), dtype=np.float32), tuple(channels), index, rate)

    def __len__(self) -> int:
        return len(self.values)

    def select(self, channels: Sequence[str] | None = None, **wanted: Sequence | None) -> Recordings:
        """Keep some channels and some recordings, as in `select(user=[1, 2], activity=["walk"])`."""
        keep = np.ones(len(self.index), dtype=bool)
        for column, choices in wanted.items():
            if choices is not None:
                keep &= self.index[column].isin(choices).to_numpy()
        if not keep.any():
            asked = ", ".join(f"{column} {list(choices)}" for column, choices in wanted.items() if choices)
            raise InputError(f"No recording has all of: {asked}.")
        values = self.values if keep.all() else self.values[np.repeat(keep, self.index["rows"])]
        names = tuple(channels or self.channels)
        if names != self.channels:
            values = np.ascontiguousarray(values[:, [self.channels.index(name) for name in names]])
        return Recordings(values, names, self.index[keep].reset_index(drop=True), self.rate)

    def with_timestamp(self, timestamp: str) -> Recordings:
        """Add a channel of seconds since the start of the "recording" or of the merged "file"."""
        if timestamp == "none":
            return self
        row = {"recording": _count_within(self.index["rows"].to_numpy()), "file": np.arange(len(self))}
        seconds = (row[timestamp] / self.rate).astype(np.float32)
        return replace(self, values=np.column_stack([self.values, seconds]), channels=(*self.channels, "timestamp"))

    def table(self) -> pd.DataFrame:
        """The merged table: every row, with its timestamp and labels."""
        timed = self.with_timestamp("recording")
        labels = self.index.loc[self.index.index.repeat(self.index["rows"]), ["user", "trial", "activity"]]
        return pd.DataFrame(timed.values, columns=timed.channels).join(labels.reset_index(drop=True))

    def windows(self, length: int, step: int) -> tuple[Windows, pd.DataFrame]:
        """Cut each recording into windows. The table says where each window came from."""
        rows = self.index["rows"].to_numpy()
        if length > rows.max():
            raise InputError(f"window={length} is longer than every recording (at most {rows.max()} rows).")
        counts = np.maximum((rows - length) // step + 1, 0)
        recording = np.repeat(np.arange(len(rows)), counts)
        start = _count_within(counts) * step
        labels = self.index[["user", "trial", "activity"]].assign(content=self.index["content"].factorize()[0])
        origin = labels.take(recording).reset_index(drop=True)
        origin = origin.assign(recording=recording, start=start, stop=start + length)
        return Windows(self.values, (np.cumsum(rows) - rows)[recording] + start, length), origin


def _count_within(sizes: np.ndarray) -> np.ndarray:
    """0, 1, 2, ... starting again for each group."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
