"""Other studies' facts, as the two papers cite them."""

import pandas as pd

from authbook import runtime


def cited(name: str) -> pd.DataFrame:
    table = pd.read_csv(runtime.BOOK / "cited" / f"{name}.csv", dtype=str)
    return table.fillna("–").assign(Source="as cited")
