"""Timing features from the press and release times of a typed password."""

import numpy as np
import pandas as pd


def timings(press: np.ndarray, release: np.ndarray) -> pd.DataFrame:
    """PP, PR, RP and RR (P for press, R for release), from arrays of shape (samples, keys)."""
    kinds = {
        "PP": np.diff(press),
        "PR": release - press,
        "RP": press[:, 1:] - release[:, :-1],
        "RR": np.diff(release),
    }
    return pd.DataFrame(
        {f"{kind}_{key}": column for kind, table in kinds.items() for key, column in enumerate(table.T, 1)}
    )


def origin_of(timings: pd.DataFrame) -> pd.DataFrame:
    """Where each sample came from, as protocols want it. A user's rows are taken to be in time order."""
    origin = timings.index.to_frame(index=False).filter(["user", "session"])
    content = pd.util.hash_pandas_object(timings, index=False).to_numpy()
    return origin.assign(order=origin.groupby("user").cumcount(), content=content)


def simulated_typing(rng: np.random.Generator, samples: int, keys: int) -> tuple[np.ndarray, np.ndarray]:
    """One typist's press and release times in seconds, each of shape (samples, keys)."""
    practice = np.linspace(0.15, -0.15, samples)[:, None]
    gaps = rng.normal(-1.1, 0.25) + rng.normal(0, 0.2, keys) + practice
    holds = rng.normal(-2.5, 0.2) + rng.normal(0, 0.1, keys)
    press = np.cumsum(rng.lognormal(gaps, 0.3, (samples, keys)), axis=1)
    press = (press - press[:, :1]).round(3)
    return press, (press + rng.lognormal(holds, 0.2, (samples, keys))).round(3)
