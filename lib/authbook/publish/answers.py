"""The answers that open the book and the README, worded from a run's claims and findings."""

import math

import pandas as pd

from authbook.metrics.intervals import Estimate
from authbook.publish.results import Results
from authbook.report import verdicts
from authbook.report.style import label
from authbook.report.tables import listed, show
from authbook.studies.beyond.settings import OURS, PAPERS, TITLES

_HOLDS = 5  # points that a result may lose under the sound test
_HEADLINES = {1: "one is", 2: "both are"}
_KINDS = {"result": "results", "data": "descriptions of the data", "added": "statements added later"}


def tally(claims: pd.DataFrame) -> str:
    """Each kind of claim is counted apart."""
    return "; ".join(f"of {len(rows)} {kind}, {_counted(rows)}" for kind, rows in _by_kind(claims).items())


def _by_kind(claims: pd.DataFrame) -> dict[str, pd.DataFrame]:
    about = claims["id"].map(lambda id: verdicts.claims()[id].about)
    return {name: claims[about == kind] for kind, name in _KINDS.items() if (about == kind).any()}


def _tallies(results: Results) -> str:
    """A Markdown table, with a row for each paper and kind of claim."""
    lines = ["| Claims | First reading | Second reading, found afterwards |", "|---|---|---|"]
    for part, paper in {"motion": "Motion", "keystroke": "Keystrokes"}.items():
        first, second = (_by_kind(table[table["id"].str.startswith(part)]) for table in results[:2])
        lines += [
            f"| {paper}: {len(rows)} {kind} | {_counted(rows)} | {_counted(second[kind])} |"
            for kind, rows in first.items()
            if kind in second
        ]
    return "\n".join(lines)


def _leaders(results: Results) -> str:
    """A Markdown table, with a row for each data set of the leaderboard."""
    eers = results.leaderboard.query("protocol == 'enrol_once' and metric == 'eer'")
    findings = results.findings.set_index("id")[["value", "low", "high"]]
    lines = ["| Data set | The paper's model | Best rival | Ours | Difference |", "|---|--:|--:|--:|--:|"]
    for data_set, rows in eers.groupby("data_set", sort=False):
        each = rows.set_index("model")["value"]
        rivals = each.drop(OURS, errors="ignore")
        paper = [f"{label(name)} {each[name]:.1f}" for name in PAPERS if name in each] or ["not run"]
        cells = [
            TITLES[data_set] + (", moving" if data_set == "motionsense" else ""),
            paper[0],
            f"{label(rivals.idxmin())} {rivals.min():.1f}",
            f"**{each.drop(rivals.index).item():.1f}**",
            show(Estimate(*findings.loc[f"leaderboard.{data_set}.margin"]), 1),
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def _counted(claims: pd.DataFrame) -> str:
    counts = claims["verdict"].value_counts()
    return listed(f"{counts[verdict]} {verdict}" for verdict in verdicts.VERDICTS if verdict in counts)


def answers(results: Results, picture: str, linked: bool = True) -> str:
    """Markdown. Any two numbers that it sets side by side share their metric and their people."""
    claims, findings = results.claims, results.findings
    values, judged = dict(zip(findings["id"], findings["value"], strict=True)), claims.set_index("id")

    def found(id: str) -> str:
        return f"{values[id]:.1f}%" if id in values else "–"

    def claim(id: str) -> str:
        if id not in judged.index:
            return "–"
        row = judged.loc[id]
        by_seed = f" on average; by seed, {row['flips']}" if row["flips"] else ""
        return f"**{row['ours']:.2f}%** against the paper's {row['paper']:.2f}% ({row['verdict']}{by_seed})"

    def link(text: str, page: str) -> str:
        return f"[{text}]({page}.ipynb)" if linked else text

    def answer(*conditions: bool) -> str:
        return "Yes." if all(conditions) else "In part." if any(conditions) else "No."

    def gap(higher: str, lower: str) -> float:
        return values.get(higher, math.nan) - values.get(lower, math.nan)

    motion, typing, second = "audit.motion.hybrid", "audit.keystroke.one3a", "audit.keystroke.second_reading"
    headlines = judged["verdict"].reindex(["motion.hybrid.test", "keystroke.woa_rf.accuracy"])
    results_only = _by_kind(claims).get("results", claims)
    missed = (results_only["verdict"] == verdicts.NOT_REPRODUCED).sum()
    counts = headlines.value_counts()
    each = listed(f"{_HEADLINES[counts[one]]} {one}" for one in verdicts.VERDICTS if one in counts)
    reproduce = f"Of the two headlines, {each}"
    reproduce += f"; {missed} of the {len(results_only)} results are not reproduced." if missed else "."
    if verdicts.NOT_JUDGED in set(headlines):
        reproduce = "This run is too small to say."
    flips = (claims["flips"] != "").sum()
    flipping = (
        f"On the first reading, {flips} of the motion networks' verdicts flip between seeds. The other models have\n"
        "one seed, so any of their verdicts that is near its limit could flip too.\n"
        if flips
        else ""
    )
    hold = answer(
        gap(f"{motion}.random", f"{motion}.held_out_trials") < _HOLDS,
        gap(f"{typing}.frr", f"{typing}.paper.frr") < _HOLDS,
    )
    beyond_papers = [
        gap(f"leaderboard.{one}.paper.eer", f"leaderboard.{one}.ours.eer") for one in ("rhu", "motionsense")
    ]
    return f"""**Do the numbers reproduce? {reproduce}**

- *Motion.* The CNN-Bi-LSTM's {link("accuracy", "motion/table_7")} is {claim("motion.hybrid.test")}.
- *Keystrokes.* ONE3A's {link("accuracy", "keystroke/summary")} is {claim("keystroke.woa_rf.accuracy")}.
  Its reduction in features is {claim("keystroke.woa_rf.reduction")}.

**Do they hold under a sound test? {hold}**

- *Motion.* The CNN-Bi-LSTM, trained more briefly than above and on all 24 people, is right
  {found(f"{motion}.random")} of the time under the paper's random split, and
  **{found(f"{motion}.held_out_trials")}** on {link("new recordings", "audit/motion")}.
- *Keystrokes.* ONE3A rejects {found(f"{typing}.paper.frr")} of the owner's rows under the paper's test, and
  **{found(f"{typing}.frr")}** of their {link("real, later typing", "audit/keystroke")}.

**Does anything work better? {answer(*(gap > 0 for gap in beyond_papers))}**

On {link("our leaderboard", "beyond/leaderboard")}, owners enrol once and are tested later, against unseen impostors.
These are equal error rates in percent, and the models in a row share their users and samples. The rivals are tuned, and
get our features. The last column is the best rival's rate less ours, with a paired 95% interval.

{_leaders(results)}

{picture}

**All claims.** Our first reading of each paper was fixed beforehand. A second was found *after seeing the numbers*,
and is tallied apart: {link("one neighbour and min-max scaling", "motion/second_reading")} for motion, and
{link("discrete columns and the published optimisers", "keystroke/second_reading")} for ONE3A.

{_tallies(results)}

{flipping}On its second reading, ONE3A rejects {found(f"{second}.frr")} of the owner's
{link("later typing", "audit/second_reading")}, against {found(f"{second}.first_reading.frr")} on the first. Those two
figures are for the replication's users alone."""
