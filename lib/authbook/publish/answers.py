"""The front page's answers, worded from a run's claims and findings."""

import pandas as pd

from authbook.report.tables import Html, listed, to_html
from authbook.report.verdicts import VERDICTS


def tally(claims: pd.DataFrame) -> str:
    counts = claims["verdict"].value_counts()
    return listed(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if verdict in counts)


def answers(claims: pd.DataFrame, findings: pd.DataFrame) -> str:
    values = dict(zip([*claims["id"], *findings["id"]], [*claims["ours"], *findings["value"]], strict=True))
    paper = claims.set_index("id")["paper"]

    def ours(id: str) -> str:
        return f"<strong>{values[id]:.1f}%</strong>" if id in values else "–"

    def worded(sentence: str, *ids: str) -> Html:
        return Html(sentence.format(*map(ours, ids)))

    def reproduces(part: str, id: str) -> Html:
        verdicts = tally(claims[claims["id"].str.startswith(part)])
        return Html(f"Accuracy is {ours(id)}; the paper reports {paper.get(id)}%. Its claims: {verdicts}.")

    rows = {
        "Does it reproduce?": [
            reproduces("motion", "motion.hybrid.test"),
            reproduces("keystroke", "keystroke.woa_rf.accuracy"),
        ],
        "Does it hold?": [
            worded(
                'On <a href="audit/motion.html">new recordings</a>, accuracy goes from {} to {}.',
                "audit.motion.hybrid.random",
                "audit.motion.hybrid.held_out_trials",
            ),
            worded(
                'On <a href="audit/keystroke.html">real, later typing</a>, it rejects the owner {} of the time, '
                "and lets a stranger in {} of the time.",
                "audit.keystroke.one3a.frr",
                "audit.keystroke.one3a.far",
            ),
        ],
        "What works better?": [
            worded(
                'On new recordings of people on the move, <a href="beyond/motion.html">our model</a> has an accuracy '
                "of {}, and the CNN-Bi-LSTM {}.",
                "beyond.motion.identification",
                "beyond.motion.hybrid.identification",
            ),
            worded(
                'On later typing, <a href="beyond/keystroke.html">our model</a> has an equal error rate of {}, '
                "and ONE3A {}.",
                "beyond.rhu.eer",
                "beyond.rhu.one3a.eer",
            ),
        ],
    }
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["Motion: CNN-Bi-LSTM", "Keystrokes: ONE3A"])
    return to_html(table.rename_axis("Question"))
