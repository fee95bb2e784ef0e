"""The leaderboard's tables, figures and sentences."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from authbook.metrics.intervals import Estimate, grouped_mean
from authbook.report import charts, verification
from authbook.report.style import colour, label, subplots
from authbook.report.tables import listed, show
from authbook.studies.beyond.contest import Standing
from authbook.studies.beyond.settings import LEADERBOARD, OURS, PAPERS, TITLES

type Standings = Mapping[str, Mapping[str, Standing]]  # by data set, then by model
METRICS = {"eer": "EER (%)", "pooled_eer": "Pooled EER (%)", "frr": "FRR (%)", "far": "FAR (%)"}
COSTS = {"Training (s)": 2, "Size (kB)": 0, "Decision (ms)": 2}


def ours(found: Mapping[str, Standing]) -> str:
    return next(name for name in found if name in OURS)


def ranked(found: Mapping[str, Standing]) -> list[str]:
    return sorted(found, key=lambda name: found[name].rates["eer"].value)


def best_rival(found: Mapping[str, Standing]) -> str:
    """By its EER in the test itself, which favours the rivals."""
    return next(name for name in ranked(found) if name not in OURS)


def margin(found: Mapping[str, Standing], name: str) -> Estimate:
    """This model's EER less ours, paired over users."""
    return grouped_mean(verification.eer_gaps(found[name].errors, found[ours(found)].errors)).percent()


def tidy(protocols: Mapping[str, Standings]) -> pd.DataFrame:
    """The rows of leaderboard.csv."""
    rows = [
        (data_set, protocol, model, metric, *standing.rates[metric], standing.seeds)
        for protocol, standings in protocols.items()
        for data_set, found in standings.items()
        for model, standing in found.items()
        for metric in METRICS
    ]
    return pd.DataFrame(rows, columns=LEADERBOARD)


def table(found: Mapping[str, Standing]) -> pd.DataFrame:
    rows = {
        label(name): {METRICS["eer"]: found[name].rates["eer"]}
        | {"Less ours (points)": None if name in OURS else margin(found, name)}
        | {title: found[name].rates[metric] for metric, title in METRICS.items()}
        for name in ranked(found)
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("Model")


def summary(standings: Standings) -> pd.DataFrame:
    rows = {}
    for data_set, found in standings.items():
        own, rival = found[ours(found)].rates["eer"], best_rival(found)
        rows[TITLES[data_set]] = {
            "Our EER (%)": own,
            "Best rival": label(rival),
            "Its EER (%)": found[rival].rates["eer"],
            "Less ours (points)": margin(found, rival),
            "Ours ÷ its": own.value / max(found[rival].rates["eer"].value, 1e-9),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("Data set")


def verdict(standings: Standings) -> str:
    """Where the paired interval against the best rival leaves out zero."""
    gaps = {TITLES[name]: margin(found, best_rival(found)) for name, found in standings.items()}
    kinds = {name: 0 if gap.low > 0 else 2 if gap.high < 0 else 1 for name, gap in gaps.items()}
    ways = ["beats the best rival", "cannot be told from the best rival", "loses to the best rival"]
    parts = [f"{way} on {listed(on)}" for n, way in enumerate(ways) if (on := [k for k in kinds if kinds[k] == n])]
    return f"Our model {', and '.join(parts)}."


def costs(found: Mapping[str, Standing]) -> pd.DataFrame:
    """The median, over owners, of the model that serves each."""
    rows = {
        label(name): [cost["training_seconds"], cost["bytes"] / 1e3, cost["decision_seconds"] * 1e3]
        for name, cost in ((name, standing.errors.costs) for name, standing in found.items())
    }
    return pd.DataFrame.from_dict(rows, orient="index", columns=list(COSTS)).rename_axis("Model")


def choices(tried: pd.DataFrame) -> pd.DataFrame:
    counts = tried.groupby(["data_set", "rival"])["eer"].transform("size")
    shown = {
        "Data set": tried["data_set"].map(TITLES),
        "Rival": tried["rival"].map(label),
        "Tried": counts,
        "Chosen": tried["settings"],
        "Development EER (%)": tried["eer"],
    }
    return pd.DataFrame(shown)[tried["chosen"]].reset_index(drop=True)


def _panels(standings: Standings, height: float) -> tuple[Figure, dict]:
    columns = min(3, len(standings))
    rows = -(-len(standings) // columns)
    figure, grid = subplots(rows, columns, height=height * rows + 0.5, squeeze=False)
    for spare in grid.flat[len(standings) :]:
        spare.remove()
    return figure, dict(zip(standings, grid.flat, strict=False))


def det_curves(standings: Standings) -> Figure:
    figure, panels = _panels(standings, 2.8)
    for data_set, axes in panels.items():
        verification.draw_det(axes, {name: one.errors for name, one in standings[data_set].items()}, [0.1, 2, 20, 80])
        axes.set_title(TITLES[data_set])
    charts.shared_legend(figure)
    return figure


def spread(standings: Standings) -> Figure:
    """Each model's users, in order of their EER."""
    figure, panels = _panels(standings, 2.5)
    for data_set, axes in panels.items():
        found = standings[data_set]
        for name in (best_rival(found), ours(found)):
            eers = 100 * np.sort(found[name].errors.users["eer"])
            axes.plot(np.arange(1, len(eers) + 1), eers, ".-", color=colour(name), label=label(name))
        axes.set(title=TITLES[data_set], xlabel="Users, in order of EER", ylabel="EER (%)")
        axes.locator_params(axis="x", integer=True)
    charts.shared_legend(figure)
    return figure


def leaders(found: Mapping[str, Standing]) -> dict[str, Estimate]:
    named = {"ours": ours(found), "best_rival": best_rival(found)}
    if paper := next((name for name in PAPERS if name in found), None):
        named["paper"] = paper
    return {role: found[name].rates["eer"] for role, name in named.items()}


def findings(standings: Standings) -> dict[str, Estimate]:
    """What the front page draws on."""
    rows: dict[str, Estimate] = {}
    for data_set, found in standings.items():
        rows |= {f"leaderboard.{data_set}.{role}.eer": eer for role, eer in leaders(found).items()}
        rows[f"leaderboard.{data_set}.margin"] = margin(found, best_rival(found))
    return rows


def calibration(standings: Standings, asked: float) -> str:
    fars = {TITLES[name]: found[ours(found)].rates["far"].value for name, found in standings.items()}
    off = [name for name, far in fars.items() if not 50 * asked <= far <= 200 * asked]
    return (
        f"Set for {100 * asked:g}%, our model's threshold accepts "
        f"{listed(f'{show(far, 1)}% on {name}' for name, far in fars.items())}. "
        + (f"That is off by over a factor of two on {listed(off)}." if off else "Each is within a factor of two.")
    )
