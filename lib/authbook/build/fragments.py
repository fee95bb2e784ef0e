"""The computed parts of the book's prose pages, which include them by name."""

from collections.abc import Mapping

import pandas as pd

from authbook.data.sources import DATA_SETS, Source
from authbook.experiments.identification import Setup
from authbook.experiments.one3a import Generation, Selection
from authbook.fits.identity import versions
from authbook.report import methods, verdicts
from authbook.report.answers import answers, tally
from authbook.report.tables import listed, to_html


def fragments(
    claims: pd.DataFrame, findings: pd.DataFrame, profile: str, sources: Mapping[str, Source]
) -> dict[str, str]:
    found = {
        "this_build": _this_build(profile, sources),
        "answers": answers(claims, findings),
        "motion_settings": to_html(methods.motion_settings(Setup())),
        "cnn_settings": to_html(methods.network_settings("cnn", Setup())),
        "hybrid_settings": to_html(methods.network_settings("hybrid", Setup())),
        "keystroke_settings": to_html(methods.keystroke_settings(Generation(), Selection())),
        "versions": ", ".join(f"{name} {version}" for name, version in versions().items()) + ".",
    }
    for part, rows in claims.groupby([id.partition(".")[0] for id in claims["id"]]):
        board = to_html(verdicts.comparison(rows.to_dict("records"), linked=True))
        found[f"{part}_scoreboard"] = f"Of {len(rows)} claims, this build has {tally(rows)}.\n\n{board}"
    return found


def _this_build(profile: str, sources: Mapping[str, Source]) -> str:
    size = {
        "smoke": "tiny sizes, which only show that the code runs",
        "quick": "fewer rows, epochs and runs than the papers', so it judges only what it computes in full",
        "paper": "the papers' sizes",
    }[profile]
    text = f"This build used the `{profile}` profile: {size}."
    if simulated := [DATA_SETS[name].title for name, source in sources.items() if source.simulated]:
        text += (
            f'\n\n<div class="banner" role="note"><strong>Simulated data</strong> stood in for {listed(simulated)}. '
            "This build's numbers for them say nothing about the papers.</div>"
        )
    return text
