"""Box-and-arrow diagrams, whose text comes from live objects."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from authbook.report.style import BLUE, subplots

type Step = tuple[str, str]  # a title and a line of detail


def flow(steps: Sequence[Step]) -> Figure:
    figure, axes = subplots(height=0.7 * len(steps))
    figure.set_figwidth(4.2)  # so that it fits a phone
    draw_flow(axes, steps)
    return figure


def draw_flow(axes: Axes, steps: Sequence[Step]) -> None:
    width = 0.98
    axes.set(xlim=(0, 1), ylim=(len(steps) - 0.6, -0.4))
    axes.axis("off")
    for place, (title, detail) in enumerate(steps):
        corner = (0.5 - width / 2, place - 0.35)
        axes.add_patch(FancyBboxPatch(corner, width, 0.7, "square,pad=0", facecolor="#E6F1F7", edgecolor=BLUE))
        axes.text(0.5, place - 0.14, title, ha="center", va="center", weight="bold")
        axes.text(0.5, place + 0.16, detail, ha="center", va="center", size=9)
        if place:
            arrow = {"arrowstyle": "-|>", "color": BLUE, "shrinkA": 0, "shrinkB": 0}
            axes.annotate("", (0.5, place - 0.35), (0.5, place - 0.65), arrowprops=arrow)
