"""Charts of estimates that many pages share."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from authbook.metrics.intervals import Estimate
from authbook.report.style import colour, label, subplots


def whiskers(estimates: Sequence[Estimate]) -> tuple[np.ndarray, np.ndarray]:
    """Values, and the distances to their intervals' ends as matplotlib wants them."""
    value, low, high = np.array(estimates, dtype=float).T
    return value, np.nan_to_num([value - low, high - value]).clip(min=0)


def model_bars(estimates: Mapping[str, Estimate], axis_label: str) -> Figure:
    """A horizontal bar for each model."""
    figure, axes = subplots(height=0.9 + 0.38 * len(estimates))
    values, errors = whiskers(list(estimates.values()))
    names = [label(model) for model in estimates]
    bars = axes.barh(names, values, xerr=errors, color=[colour(model) for model in estimates], height=0.65)
    axes.bar_label(bars, fmt="%.1f", padding=4)
    axes.set(xlabel=axis_label, xlim=(0, None))
    axes.margins(x=0.08)
    axes.invert_yaxis()
    axes.grid(False, axis="y")
    return figure


def grouped_bars(series: Mapping[str, Mapping[Any, Estimate]], axis_label: str, by_model: bool = False) -> Figure:
    """A cluster of bars for each inner key, with a bar for each series."""
    figure, axes = subplots()
    groups = list(next(iter(series.values())))
    width = 0.8 / len(series)
    for place, (name, estimates) in enumerate(series.items()):
        values, errors = whiskers([estimates[group] for group in groups])
        positions = np.arange(len(groups)) + (place - (len(series) - 1) / 2) * width
        style = {"color": colour(name), "label": label(name)} if by_model else {"label": name}
        axes.bar(positions, values, width, yerr=errors, error_kw={"linewidth": 0.9}, **style)
    axes.set_xticks(range(len(groups)), [label(str(group)) for group in groups])
    axes.set_ylabel(axis_label)
    axes.grid(False, axis="x")
    figure.legend(loc="outside upper center", ncols=min(len(series), 5))
    return figure
