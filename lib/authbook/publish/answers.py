"""The answers that open the book and the README, worded from a run's claims and findings."""

import pandas as pd

from authbook.publish.results import Results
from authbook.report import verdicts
from authbook.report.tables import listed


def tally(claims: pd.DataFrame) -> str:
    """Claims that only describe the data are counted apart."""
    parts, about = [], [verdicts.claims()[id].about for id in claims["id"]]
    for kind, name in {"result": "results", "data": "descriptions of the data"}.items():
        counts = claims["verdict"][[one == kind for one in about]].value_counts()
        each = listed(f"{counts[verdict]} {verdict}" for verdict in verdicts.VERDICTS if verdict in counts)
        parts.append(f"of {counts.sum()} {name}, {each}")
    return "; ".join(parts)


def answers(results: Results, linked: bool = True) -> str:
    """Markdown. Any two numbers that it sets side by side share their metric and their people."""
    claims, second, findings = results
    values, judged = dict(zip(findings["id"], findings["value"], strict=True)), claims.set_index("id")

    def found(id: str) -> str:
        return f"{values[id]:.1f}%" if id in values else "–"

    def claim(id: str) -> str:
        if id not in judged.index:
            return "–"
        row = judged.loc[id]
        return f"**{row['ours']:.2f}%** against the paper's {row['paper']:.2f}% ({row['verdict']})"

    def link(text: str, page: str) -> str:
        return f"[{text}]({page}.ipynb)" if linked else text

    def claims_of(part: str, table: pd.DataFrame = claims) -> str:
        return f"{tally(table[[id.startswith(part) for id in table['id']]]).capitalize()}."

    motion, typing = "audit.motion.hybrid", "audit.keystroke.one3a"
    return f"""**Do the numbers reproduce?**

- *Motion.* The CNN-Bi-LSTM's {link("accuracy", "motion/table_7")} is {claim("motion.hybrid.test")}.
  {claims_of("motion")}
- *Keystrokes.* ONE3A's {link("accuracy", "keystroke/summary")} is {claim("keystroke.woa_rf.accuracy")}.
  Its reduction in features is {claim("keystroke.woa_rf.reduction")}.
  {claims_of("keystroke")}

**Can other choices explain the rest?** A second reading of each paper was found *after seeing the numbers*,
and is tallied apart.

- *Motion,* with {link("one neighbour and min-max scaling", "motion/second_reading")}.
  {claims_of("motion", second)}
- *Keystrokes,* with {link("discrete columns and the published optimisers", "keystroke/second_reading")}.
  {claims_of("keystroke", second)}

**Do they hold under a sound test?**

- *Motion.* In the audit, which trains it for fewer epochs, the CNN-Bi-LSTM's accuracy is
  {found(f"{motion}.random")} under the paper's random split, and
  **{found(f"{motion}.held_out_trials")}** on {link("new recordings", "audit/motion")}.
- *Keystrokes.* ONE3A rejects {found(f"{typing}.paper.frr")} of the owner's rows under the paper's test, and
  **{found(f"{typing}.frr")}** of their {link("real, later typing", "audit/keystroke")}.
  On {link("the second reading", "audit/second_reading")}, it rejects {found("audit.keystroke.second_reading.frr")}.

**What works better?**

- *Motion.* On new recordings of people on the move, {link("our gait model", "beyond/motion")} has an accuracy of
  **{found("beyond.motion.identification")}**.
  Extra trees have {found("beyond.motion.statistics_trees.identification")},
  and a briefly trained CNN-Bi-LSTM has {found("beyond.motion.hybrid.identification")}.
- *Keystrokes.* On later typing, {link("our typing model", "beyond/keystroke")} has an equal error rate of
  **{found("beyond.rhu.typing.same_owners.eer")}**. For the same users, extra trees have
  {found("beyond.rhu.extra_trees.same_owners.eer")} and ONE3A has {found("beyond.rhu.one3a.eer")}."""
