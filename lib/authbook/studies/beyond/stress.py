"""How a verifier fares with less enrolment, as time passes, and against an attacker who knows something."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from authbook.metrics.intervals import Estimate, grouped_mean
from authbook.report import charts
from authbook.report.style import colour, label, subplots
from authbook.report.tables import listed
from authbook.studies.beyond.board import Standings
from authbook.studies.beyond.settings import TITLES

type Lines = Mapping[str, Mapping[str, Mapping[float, Estimate]]]  # by data set, model and place on the axis
ATTACKS = {
    "usual": "Any stranger (%)",
    "averaged": "The mean typist (%)",
    "nearest": "The nearest other user (%)",
    "replayed": "A replay (%)",
}
_FEWEST_USERS = 0.5  # the share who must have come back that often for a session to be shown


def ageing(standings: Standings) -> Lines:
    """The EER by sessions since enrolment, for the users who have all of the sessions shown."""
    lines: dict[str, dict] = {}
    for data_set, found in standings.items():
        for name, standing in found.items():
            eers = standing.table("conditions").filter(regex=r"^\d+$")
            eers = eers.loc[:, eers.notna().mean() >= _FEWEST_USERS].dropna()
            if len(eers.columns) > 1:
                lines.setdefault(data_set, {})[name] = {int(n): grouped_mean(eers[n]).percent() for n in eers}
    return lines


def trend(lines: Lines, model: str) -> str:
    """As in "from 2.0% (1) to 3.1% (4) on CMU"."""
    ends = {
        name: [f"{eer.value:.1f}% ({at:.0f})" for at, eer in sorted(one[model].items())] for name, one in lines.items()
    }
    return listed(f"from {each[0]} to {each[-1]} on {TITLES[name]}" for name, each in ends.items())


def figure(lines: Lines, axis_label: str, doubling: bool = False) -> Figure:
    drawing, grid = subplots(1, max(1, len(lines)), height=3.2, squeeze=False)
    for axes, (data_set, found) in zip(grid[0], lines.items(), strict=False):
        for name, points in found.items():
            places = sorted(points)
            values, errors = charts.whiskers([points[place] for place in places])
            axes.errorbar(places, values, errors, fmt="o-", color=colour(name), label=label(name), markersize=4)
        axes.set(title=TITLES[data_set], xlabel=axis_label, ylabel="EER (%)", ylim=(0, None))
        axes.set_xscale("log" if doubling else "linear")
        axes.set_xticks(places, [f"{place:.0f}" for place in places])
        axes.minorticks_off()
    charts.shared_legend(drawing)
    return drawing


def attacks(standings: Standings) -> pd.DataFrame:
    """The share of each attacker's attempts that pass the leaderboard's threshold."""
    rows = [
        {"Data set": TITLES[data_set], "Model": label(name)}
        | {ATTACKS[kind]: rate for kind, rate in standing.means("attacks").items()}
        for data_set, found in standings.items()
        for name, standing in found.items()
    ]
    return pd.DataFrame(rows)
