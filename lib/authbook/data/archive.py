"""The tables of a data set that comes as a zip file, or as that file unpacked."""

import hashlib
import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np
import pandas as pd

from authbook.data.dataset import Source


def tables(source: Source, pattern: str, **options: Any) -> pd.DataFrame:
    """The CSV files whose paths end as `pattern` does, joined. The first level of the index is each file's name."""
    path, wanted = source.path, re.compile(rf"(?:^|/)({pattern})$")
    try:
        if path.is_dir():
            files = {f.relative_to(path).as_posix(): f for f in path.rglob("*")}
            found = {match[1]: file.read_bytes() for name, file in files.items() if (match := wanted.search(name))}
        else:
            with zipfile.ZipFile(path) as archive:
                found = {match[1]: archive.read(name) for name in archive.namelist() if (match := wanted.search(name))}
        return pd.concat({name: pd.read_csv(io.BytesIO(found[name]), **options) for name in sorted(found)})
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError) as error:
        raise source.damaged(f"it is cut short, or lacks its tables ({error})") from error


def verify(source: Source, log: pd.DataFrame) -> None:
    """Hold a copy to the published content: its labels, and its numbers to four decimals."""
    columns = [column.factorize(sort=True)[0] if column.dtype == object else column for _, column in log.items()]
    content = hashlib.sha256(np.rint(np.array(columns, dtype=float) * 1e4).astype("<i8").tobytes()).hexdigest()
    if not source.simulated and content != source.data_set.sha256:
        raise source.damaged(f"its rows differ from the original's (their checksum is {content})")
