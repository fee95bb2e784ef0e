"""Refuses recordings that no phone on a person could have made, whatever layout they came in."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from authbook.data import streams
from authbook.data.axes import vectors_among
from authbook.errors import InputError

_COUNTS = [2**power for power in range(6, 15)]  # what one g reads on a bare chip


def refuse_interleaved(values: np.ndarray, source: str) -> None:
    """One sensor's reading is more like the next than like the one after that."""
    head = values[:3000]
    if len(head) < 50:
        return
    next_one, *later = (np.median(np.abs(head[lag:] - head[:-lag]).sum(axis=1)) for lag in (1, 2, 3))
    if min(later) < next_one / 2:
        raise InputError(
            f"{source}: the rows go back and forth between different signals, as if sensors or phones were "
            "interleaved. Name the column that tells them apart, with sensor= or device=."
        )


def check_gravity(parts: dict[tuple, np.ndarray], channels: Sequence[str], names: list[str], how: str | None) -> str:
    """What gravity reads, in words. With `how` "scale", each recording's accelerations are first brought to g."""
    vectors = [axes for axes in vectors_among(channels) if re.search(r"(?i)acc|grav|^\W*a?.?x\b", channels[axes[0]])]
    if how == "ignore" or not vectors:
        return "not checked"
    sizes = [{key: _gravity(values[:, axes]) for key, values in parts.items()} for axes in vectors]
    place = int(np.argmax([pd.Series(one).count() for one in sizes]))
    size, channel = pd.Series(sizes[place]).dropna(), channels[vectors[place][0]]
    if len(size) < len(parts) / 2:
        return "not in the signal"
    if how == "scale":
        for key, one in size.groupby(level=0).transform("median").items():
            parts[key][:, np.ravel(vectors)] /= one if np.isnan(unit := streams.gravity_unit(one)) else unit
        return "1, after scaling each user's accelerations to g"
    by_user, remedy = size.groupby(level=0).median(), "Give gravity=scale to bring each user's to g, or gravity=ignore."
    if by_user.max() > 3 * by_user.min():
        one, other = (f"{by_user[user]:.3g} for {names[user]}" for user in (by_user.idxmin(), by_user.idxmax()))
        raise InputError(
            f"In {channel} and its fellows, gravity reads {one} and {other}, so their units differ. {remedy}"
        )
    usual = by_user.median()
    name = next((name for name, one in streams.GRAVITY.items() if streams.gravity_unit(usual) == one), None)
    if not name and not any(abs(usual / count - 1) < 0.1 for count in _COUNTS):
        raise InputError(
            f"In {channel} and its fellows, gravity reads {usual:.3g}, which fits no unit: it is 1 g, or 9.81 m/s². "
            f"Check decimal= and columns=. {remedy}"
        )
    return f"{usual:.3g}, so acceleration is in {name or 'raw counts'}"


def _gravity(vector: np.ndarray) -> float:
    """NaN if the signal swings about zero, as it does once gravity has been taken out."""
    seconds = vector[: len(vector) // 50 * 50].reshape(-1, 50, 3)
    size = np.median(np.linalg.norm(seconds.mean(axis=1), axis=1))
    return size if size > max(0.3, 0.7 * np.median(np.linalg.norm(seconds.std(axis=1), axis=1))) else np.nan
