"""Pictures that explain a method. They are drawn from small made-up examples, never from results."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from authbook.report.style import BLUE, GREEN, GREY, ORANGE, RED, subplots


def windows(signal: np.ndarray, length: int, steps: dict[str, int]) -> Figure:
    """A signal, and under it each way of cutting it. Every fourth window is a test window."""
    figure, (top, *others) = subplots(1 + len(steps), height=1.3 + 1.1 * len(steps), sharex=True)
    top.plot(signal, color=GREY)
    top.set(ylabel="Signal", yticks=[])
    for axes, (name, step) in zip(others, steps.items(), strict=True):
        for number, start in enumerate(range(0, len(signal) - length + 1, step)):
            role, shade = ("test", ORANGE) if number % 4 == 2 else ("train", BLUE)
            lane = number % -(-length // step)
            axes.add_patch(Rectangle((start, lane), length, 0.85, facecolor=shade, alpha=0.35, edgecolor="white"))
            axes.text(start + length / 2, lane + 0.42, role, ha="center", va="center", size=9)
        axes.set(title=name, ylim=(2, 0), yticks=[])
        axes.grid(False)
    others[-1].set_xlabel("Row of the recording")
    return figure


def traces(lines: dict[str, np.ndarray], axis_label: str) -> Figure:
    """Signals over one axis, one above the other."""
    figure, panels = subplots(len(lines), height=0.6 + 1.05 * len(lines), sharex=True)
    for axes, (name, values), shade in zip(panels, lines.items(), (GREY, BLUE, GREEN, RED), strict=False):
        axes.plot(values, color=shade)
        axes.set_title(name)
    panels[-1].set_xlabel(axis_label)
    return figure


def curves(x: np.ndarray, lines: dict[str, np.ndarray], axis_labels: tuple[str, str], mark: tuple = ()) -> Figure:
    """Functions of one variable. `mark` is a point (x, y) and its name."""
    figure, axes = subplots(height=3)
    for name, values in lines.items():
        axes.plot(x, values, label=name)
    if mark:
        axes.plot(*mark[:2], "o", color="black", label=mark[2])
    axes.set(xlabel=axis_labels[0], ylabel=axis_labels[1])
    figure.legend(loc="outside upper center", ncols=3)
    return figure


def moves(start: np.ndarray, best: np.ndarray, landings: dict[str, np.ndarray]) -> Figure:
    """Where one agent may land, in a search over two features. A panel for each kind of move."""
    figure, panels = subplots(1, len(landings), height=2.9, sharex=True, sharey=True)
    for axes, (name, points) in zip(panels, landings.items(), strict=True):
        axes.plot(*points.T, ".", color=BLUE, markersize=3, alpha=0.5, label="where it may land")
        axes.plot(*start, "o", color=RED, label="the agent")
        axes.plot(*best, "*", color="black", markersize=12, label="the best so far")
        axes.axhline(0.5, color=GREY, linewidth=0.8)
        axes.axvline(0.5, color=GREY, linewidth=0.8)
        axes.set(title=name, xlabel="Feature 1", xlim=(0, 1), ylim=(0, 1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    panels[0].set_ylabel("Feature 2")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure
