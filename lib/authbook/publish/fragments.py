"""The computed parts of the book's prose pages, which include them by name."""

from collections.abc import Mapping
from importlib import import_module

import pandas as pd

from authbook.data.dataset import Source
from authbook.fits.identity import versions
from authbook.publish import overview
from authbook.publish.against_record import findings_beside_record, provenance_notice
from authbook.publish.answers import answers, tally
from authbook.report import recorded, verdicts
from authbook.report.tables import listed, to_html


def fragments(
    claims: pd.DataFrame, findings: pd.DataFrame, profile: str, sources: Mapping[str, Source], departures: str
) -> dict[str, str]:
    """Each fragment's text, by its file name."""
    record = recorded.results("claims"), recorded.results("findings")
    has_record = not record[0].empty
    leading = record if has_record else (claims, findings)
    whose = "the recorded full-size run" if has_record else "this build; no full-size run has been recorded"
    picture = f"![{overview.ALT}](_generated/overview.svg)"
    found = {
        "answers": f"{answers(*leading)}\n\n{picture}\n\n*These numbers are from {whose}.*",
        "this_build": f"{_this_build(profile, sources)}\n\n{departures}",
        "findings": to_html(findings_beside_record(findings, record[1])),
        "provenance": provenance_notice(),
        "versions": ", ".join(f"{name} {version}" for name, version in versions().items()) + ".",
    }
    for part, rows in claims.groupby([id.partition(".")[0] for id in claims["id"]]):
        for name, table in import_module(f"authbook.studies.{part}.methods").tables().items():
            found[f"{name}_settings"] = to_html(table)
        board = to_html(verdicts.comparison(rows.to_dict("records"), linked=True))
        found[f"{part}_scoreboard"] = f"Of {len(rows)} claims, this build has {tally(rows)}.\n\n{board}"
    return {f"{name}.md": text for name, text in found.items()} | {"overview.svg": overview.svg(*leading)}


def _this_build(profile: str, sources: Mapping[str, Source]) -> str:
    size = {
        "smoke": "tiny sizes, which only show that the code runs",
        "quick": "fewer rows, epochs and runs than the papers', so it judges only what it computes in full",
        "paper": "the papers' sizes",
    }[profile]
    text = f"This build used the `{profile}` profile: {size}."
    if simulated := [source.data_set.title for source in sources.values() if source.simulated]:
        text += (
            f'\n\n<div class="banner" role="note"><strong>Simulated data</strong> stood in for {listed(simulated)}. '
            "This build's numbers for them say nothing about the papers.</div>"
        )
    return text
