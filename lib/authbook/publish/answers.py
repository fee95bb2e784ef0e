"""The answers that open the book and the README, worded from a run's claims and findings."""

import math

import pandas as pd

from authbook.publish.results import Results
from authbook.report import verdicts
from authbook.report.tables import listed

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


def _counted(claims: pd.DataFrame) -> str:
    counts = claims["verdict"].value_counts()
    return listed(f"{counts[verdict]} {verdict}" for verdict in verdicts.VERDICTS if verdict in counts)


def answers(results: Results, picture: str, linked: bool = True) -> str:
    """Markdown. Any two numbers that it sets side by side share their metric and their people."""
    claims, _, findings = results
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
    results_only = claims.loc[[verdicts.claims()[id].about == "result" for id in claims["id"]]]
    missed = (results_only["verdict"] == verdicts.NOT_REPRODUCED).sum()
    counts = headlines.value_counts()
    each = listed(f"{_HEADLINES[counts[one]]} {one}" for one in verdicts.VERDICTS if one in counts)
    reproduce = f"Of the two headlines, {each}"
    reproduce += f"; {missed} of the {len(results_only)} results are not reproduced." if missed else "."
    if verdicts.NOT_JUDGED in set(headlines):
        reproduce = "This run is too small to say."
    flips = (claims["flips"] != "").sum()
    flipping = f"On the first reading, {flips} of the verdicts flip between seeds.\n" if flips else ""
    hold = answer(
        gap(f"{motion}.random", f"{motion}.held_out_trials") < _HOLDS,
        gap(f"{typing}.frr", f"{typing}.paper.frr") < _HOLDS,
    )
    better = answer(
        gap("beyond.motion.identification", "beyond.motion.hybrid.identification") > 0,
        gap("beyond.rhu.one3a.eer", "beyond.rhu.typing.same_owners.eer") > 0,
    )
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

**Does anything work better? {better}**

- *Motion.* On new recordings, and only while people move, {link("our gait model", "beyond/motion")} is right
  **{found("beyond.motion.identification")}** of the time. On the same windows, extra trees have
  {found("beyond.motion.statistics_trees.identification")}, and a briefly trained CNN-Bi-LSTM
  {found("beyond.motion.hybrid.identification")}.
- *Keystrokes.* On later typing, {link("our typing model", "beyond/keystroke")} has an equal error rate of
  **{found("beyond.rhu.typing.same_owners.eer")}**. For the same users, extra trees have
  {found("beyond.rhu.extra_trees.same_owners.eer")} and ONE3A has {found("beyond.rhu.one3a.eer")}.

{picture}

**All claims.** Our first reading of each paper was fixed beforehand. A second was found *after seeing the numbers*,
and is tallied apart: {link("one neighbour and min-max scaling", "motion/second_reading")} for motion, and
{link("discrete columns and the published optimisers", "keystroke/second_reading")} for ONE3A.

{_tallies(results)}

{flipping}On its second reading, ONE3A rejects {found(f"{second}.frr")} of the owner's
{link("later typing", "audit/second_reading")}, against {found(f"{second}.first_reading.frr")} on the first. Those two
figures are for the replication's users alone."""
