"""The answers that open the book and the README, worded from a run's claims and findings."""

import pandas as pd

from authbook.report.tables import listed
from authbook.report.verdicts import VERDICTS


def tally(claims: pd.DataFrame) -> str:
    counts = claims["verdict"].value_counts()
    return listed(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if verdict in counts)


def answers(claims: pd.DataFrame, findings: pd.DataFrame, linked: bool = True) -> str:
    """Markdown. Any two numbers that it sets side by side share their metric and their people."""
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

    def claims_of(part: str) -> str:
        return f"All of its claims: {tally(claims[claims['id'].str.startswith(part)])}."

    motion, typing = "audit.motion.hybrid", "audit.keystroke.one3a"
    return f"""**Do the numbers reproduce?**

- *Motion.* The CNN-Bi-LSTM's {link("accuracy", "motion/table_7")} is {claim("motion.hybrid.test")}.
  {claims_of("motion")}
- *Keystrokes.* ONE3A's {link("accuracy", "keystroke/summary")} is {claim("keystroke.woa_rf.accuracy")}.
  Its reduction in features is {claim("keystroke.woa_rf.reduction")}.
  {claims_of("keystroke")}

**Do they hold under a sound test?**

- *Motion.* In the audit, which trains it for fewer epochs, the CNN-Bi-LSTM's accuracy is
  {found(f"{motion}.random")} under the paper's random split, and
  **{found(f"{motion}.held_out_trials")}** on {link("new recordings", "audit/motion")}.
- *Keystrokes.* ONE3A rejects {found(f"{typing}.paper.frr")} of the owner's rows under the paper's test, and
  **{found(f"{typing}.frr")}** of their {link("real, later typing", "audit/keystroke")}.

**What works better?**

- *Motion.* On new recordings of people on the move, {link("our gait model", "beyond/motion")} has an accuracy of
  **{found("beyond.motion.identification")}**.
  Extra trees have {found("beyond.motion.statistics_trees.identification")},
  and a briefly trained CNN-Bi-LSTM has {found("beyond.motion.hybrid.identification")}.
- *Keystrokes.* On later typing, {link("our typing model", "beyond/keystroke")} has an equal error rate of
  **{found("beyond.rhu.typing.same_owners.eer")}**. For the same users, extra trees have
  {found("beyond.rhu.extra_trees.same_owners.eer")} and ONE3A has {found("beyond.rhu.one3a.eer")}."""
