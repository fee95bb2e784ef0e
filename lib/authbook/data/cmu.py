"""The CMU keystroke benchmark."""

from pathlib import Path

import numpy as np
import pandas as pd

from authbook.data.dataset import DataSet, Source
from authbook.data.keystrokes import simulated_typing, timings
from authbook.data.recordings import content_id

IMPOSTOR_ATTEMPTS = 5  # in Killourhy and Maxion's protocol, impostors attack with this many of their first samples
KEYS = ["period", "t", "i", "e", "five", "Shift.r", "o", "a", "n", "l", "Return"]
_PUBLISHED = "e02a8b4575e3485806d09eceddb22be7"


def load(source: Source) -> pd.DataFrame:
    """A row of 31 timings (ms) for each sample, indexed by user, session and repetition."""
    try:
        table = pd.read_csv(source.path, index_col=["subject", "sessionIndex", "rep"]).astype(float).sort_index()
    except ValueError as error:
        raise source.damaged(f"it is not a comma-separated table of timings ({error})") from error
    if not source.simulated and _content(table) != _PUBLISHED:
        raise source.damaged("it is cut short, or its rows differ from the original's")
    return (1000 * table).round(1).rename_axis(["user", "session", "repetition"])


def _content(table: pd.DataFrame) -> str:
    return content_id(table.fillna(-1).to_numpy()) + content_id(np.stack(table.index.codes))


def simulate(path: Path, seed: int = 0, users: int = 12, sessions: int = 4, repetitions: int = 12) -> None:
    rng = np.random.default_rng(seed)
    names = {}
    for number, (key, after) in enumerate(zip(KEYS, [*KEYS[1:], None], strict=True), 1):
        names[f"PR_{number}"] = f"H.{key}"
        if after:
            names |= {f"PP_{number}": f"DD.{key}.{after}", f"RP_{number}": f"UD.{key}.{after}"}
    rows = [timings(*simulated_typing(rng, sessions * repetitions, len(KEYS))) for _ in range(users)]
    labels = [[f"s{user + 2:03}" for user in range(users)], range(1, sessions + 1), range(1, repetitions + 1)]
    index = pd.MultiIndex.from_product(labels, names=["subject", "sessionIndex", "rep"])
    pd.concat(rows)[list(names)].rename(columns=names).set_axis(index).to_csv(path, float_format="%.4f")


DATA_SET = DataSet(
    title="CMU keystroke benchmark",
    citation="killourhy2009",
    terms="see its page",
    url="https://www.cs.cmu.edu/~keystroke/DSL-StrongPasswordData.csv",
    sha256="b11d23538b1865fa6ecf4e8b78567caa312e9c1027604bb022fcc6ad7eaa7a33",
    load=load,
    simulate=simulate,
)
