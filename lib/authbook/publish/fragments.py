"""The computed parts of the book's prose pages, which include them by name."""

import html
from collections.abc import Mapping
from importlib import import_module

import pandas as pd

from authbook.data.dataset import Source
from authbook.fits.identity import versions
from authbook.publish import overview
from authbook.publish.answers import answers, tally
from authbook.publish.results import Results
from authbook.record import entries
from authbook.report import verdicts
from authbook.report.tables import Html, listed, to_html
from authbook.settings.catalog import recorded_parts

_RUNS = {
    "smoke": "a tiny run, which only shows that the code works",
    "quick": "a smaller run than the papers', computed by this build. It judges only what it computes in full. "
    "`make book` shows the full-size run",
    "paper": "a full-size run, computed by this build",
    "recorded": "the [recorded full-size run](record.md). See how this build [checked it](check/record.ipynb)",
}
_INHERITED = (
    "A fit that was already in the cache had been computed by the same code, from the same data. The wall time and "
    "memory leave it out."
)


def fragments(results: Results, profile: str, sources: Mapping[str, Source]) -> dict[str, str]:
    """Each fragment's text, by its file name."""
    claims, second, findings, _ = results
    picture = f'<img class="result-figure" src="overview.svg" alt="{html.escape(overview.description(findings))}">'
    found = {
        "answers": answers(results, f'<div class="result-picture" tabindex="0">{picture}</div>'),
        "this_build": _this_build(profile, sources),
        "provenance": _provenance() if profile == "recorded" else "This build took nothing from the record.",
        "versions": ", ".join(f"{name} {version}" for name, version in versions().items()) + ".",
        "data_sets": "\n".join(
            f"- {{cite:t}}`{one.citation}`: {one.title}. Terms: {one.terms}."
            for one in (source.data_set for source in sources.values())
        ),
    }
    second_verdicts = dict(zip(second["id"], second["verdict"], strict=True))
    for part, rows in claims.groupby([id.partition(".")[0] for id in claims["id"]]):
        for name, table in import_module(f"authbook.studies.{part}.methods").tables().items():
            found[f"{name}_settings"] = to_html(table)
        board = to_html(verdicts.comparison(rows.to_dict("records"), second_verdicts, explained=True))
        found[f"{part}_scoreboard"] = f"On the first reading: {tally(rows)}.\n\n{board}"
    return {f"{name}.md": text for name, text in found.items()}


def _this_build(profile: str, sources: Mapping[str, Source]) -> str:
    text = f"Every result in this book is from {_RUNS[profile]}."
    banner = '\n\n<div class="banner" role="note">{}</div>'.format
    if simulated := [source.data_set.title for source in sources.values() if source.simulated]:
        text += banner(
            f"<strong>Simulated data</strong> stood in for {listed(simulated)}. They say nothing about the papers."
        )
    if missing := [source.data_set.title for source in sources.values() if not source.path.exists()]:
        text += banner(
            f"<strong>The raw data were not at hand</strong> for {listed(missing)}. This build could not check those "
            "results, or draw the pictures of raw samples."
        )
    return text


def _provenance() -> str:
    parts = {part: entries.read(part, entries.PROVENANCE) or {} for part in recorded_parts()}
    rows = [
        {
            "Part": Html(f'<a href="recorded/{part}/{entries.PROVENANCE}">{part}</a>'),
            "Date": found["date"],
            "Commit": found["commit"][:7] + found["commit"][40:],
            "Fits": found["fits"],
            "Their processor time (min)": found["fit_seconds"] / 60,
            "Already in the cache": found["fits_from_cache"],
            "Wall time (min)": found["wall_seconds"] / 60,
            "Peak memory (GB)": f"{found['peak_gigabytes']:.1f}",
        }
        for part, found in parts.items()
    ]
    hardware = "\n".join(f"- {part}: {found['hardware']}" for part, found in parts.items())
    inherited = any(found["fits_from_cache"] for found in parts.values())
    table = pd.DataFrame(rows).drop(columns=[] if inherited else ["Already in the cache"])
    return (
        f"{to_html(table, digits=0)}\n\n{_INHERITED if inherited else 'No fit came from an earlier run.'} "
        "The wall time and memory cover all attempts at a recording that was resumed. Each part's link has its library "
        f"versions and the checksums of its code. The parts ran on:\n\n{hardware}"
    )
