"""Charts of estimates that many pages share."""

import textwrap
from collections import Counter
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


def shared_legend(figure: Figure) -> None:
    """One legend above all panels, with each label once."""
    named = {name: line for axes in figure.axes for line, name in zip(*axes.get_legend_handles_labels(), strict=True)}
    figure.legend(named.values(), named, loc="outside upper center", ncols=4)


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


def dot_panels(
    panels: Mapping[str, Mapping[tuple[str, str], Estimate]], axis_label: str, limits: tuple = (0, None)
) -> Figure:
    """Panels side by side, with a row for each step and a dot for each model. Estimates are keyed (step, model)."""
    keys = [key for estimates in panels.values() for key in estimates]
    steps, models = (list(dict.fromkeys(part)) for part in zip(*keys, strict=True))
    crowd = max(Counter(step for step, _ in set(keys)).values())  # the most dots in one row
    height = 1.3 + len(steps) * (0.3 + 0.08 * crowd)
    figure, grid = subplots(1, len(panels), height=height, sharey=True, sharex=True, squeeze=False)
    for axes, (title, estimates) in zip(grid[0], panels.items(), strict=True):
        for place, model in enumerate(models):
            own = [step for step in steps if (step, model) in estimates]
            if not own:
                continue
            values, errors = whiskers([estimates[step, model] for step in own])
            rows = [steps.index(step) + 0.2 * (place % crowd - (crowd - 1) / 2) for step in own]
            marker = "osD^v"[place % crowd % 5]
            axes.errorbar(
                values,
                rows,
                xerr=errors,
                fmt=marker,
                color=colour(model),
                label=label(model),
                markersize=5,
                clip_on=False,
            )
        for row, step in enumerate(steps):
            if step.startswith("What if"):
                axes.axhspan(row - 0.5, row + 0.5, color="0.94", zorder=0)
        axes.set(title=title, xlabel=axis_label)
    grid[0, 0].set(xlim=limits, ylim=(len(steps) - 0.5, -0.5))
    grid[0, 0].set_yticks(range(len(steps)), [textwrap.fill(step, 28) for step in steps], size=9)
    if crowd > 1:
        figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=min(4, len(models)))
    return figure
