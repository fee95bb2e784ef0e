"""Sets a build beside the recorded run."""

import ast
import html
import io
import json
from collections.abc import Mapping

import numpy as np
import pandas as pd
import xxhash
from nbformat import NotebookNode

from authbook.fits import code
from authbook.metrics.intervals import Estimate
from authbook.publish.outputs import handed_on
from authbook.report import recorded, tables
from authbook.settings import parameters
from authbook.settings.catalog import Notebook, recorded_parts

# Timings differ from run to run, and so may a verdict on them.
_TIMED_COLUMNS = r"^Seconds|^Training \(s\)|^Decision \(ms\)"
_TIMED_CLAIMS = ["keystroke.woa_svm.fastest"]


def code_behind(notebook: Notebook) -> str:
    """Covers the notebook's code, its settings at paper size and what it imports, but not its Markdown."""
    imports = [node for node in notebook.code.body if isinstance(node, ast.ImportFrom)]
    modules = {f"{node.module}{end}" for node in imports for end in ("", *(f".{one.name}" for one in node.names))}
    library = code.code_behind(modules - {"authbook.report.page"})
    settings = parameters.resolve(notebook, {"profile": "paper"})
    return xxhash.xxh64_hexdigest(json.dumps([ast.unparse(notebook.code), settings, library]).encode())


def notice(notebook: Notebook) -> str:
    """Markdown for the top of a page: the recorded finding, and whether the code has changed since."""
    provenance = recorded.provenance(notebook.part)
    page = provenance.get("pages", {}).get(notebook.name)
    if not page:
        return ""
    parts = []
    if page["finding"]:
        parts.append(f":::{{admonition}} The recorded full-size run\n:class: tip\n{page['finding']}\n:::")
    if page["code"] != code_behind(notebook):
        parts.append(
            f":::{{warning}}\nThe code behind this page has changed since it was recorded on {provenance['date']}. "
            "The recorded numbers may be out of date.\n:::"
        )
    return "\n\n".join(parts)


def beside_table(notebook: Notebook, table: Mapping, shown: str) -> str:
    """This build's table, then the recorded one."""
    csv = recorded.table_csv(notebook.name, table["name"])
    if csv is None or not shown:
        return shown
    if csv == table["csv"]:
        return f'{shown}<p class="run-label">This build and the recorded full-size run agree on this table.</p>'
    theirs = tables.to_html(tables.from_csv(csv), digits=table["digits"])
    return (
        f'<p class="run-label">This build</p>{shown}'
        f'<details class="recorded" open><summary>The recorded full-size run</summary>{theirs}</details>'
    )


def departures(claims: pd.DataFrame, findings: pd.DataFrame, executed: Mapping[str, NotebookNode]) -> list[str]:
    """Each result of a paper-size build that is not the record's."""
    found = []
    for kind, column, ours in (("claims", "ours", claims), ("findings", "value", findings)):
        both = ours[~ours["id"].isin(_TIMED_CLAIMS)].merge(recorded.results(kind), on="id", suffixes=("", " recorded"))
        for id, now, then in both[["id", column, f"{column} recorded"]].itertuples(index=False):
            if not np.isclose(now, then, rtol=1e-6, equal_nan=True):
                found.append(f"{id} is {now:.6g}; the record has {then:.6g}")
    for name, page in executed.items():
        for table in handed_on(page, "table"):
            csv = recorded.table_csv(name, table["name"])
            if csv is not None and not _same(csv, table["csv"]):
                found.append(f"{name}: {table['name']}.csv differs")
    return found


def _same(*csvs: str) -> bool:
    first, second = (pd.read_csv(io.StringIO(csv)) for csv in csvs)
    timed = first.filter(regex=_TIMED_COLUMNS).columns
    try:
        pd.testing.assert_frame_equal(
            *(table.drop(columns=timed, errors="ignore") for table in (first, second)), rtol=1e-6
        )
    except AssertionError:
        return False
    return True


def departures_notice(found: list[str]) -> str:
    if not found:
        return "No result of this build departs from the record."
    return "These results of this build depart from the record:\n\n" + "\n".join(
        f"- {html.escape(line)}" for line in found
    )


def findings_beside_record(findings: pd.DataFrame, record: pd.DataFrame) -> pd.DataFrame:
    columns = {
        name: {row.id: Estimate(row.value, row.low, row.high) for row in table.itertuples()}
        for name, table in {"Recorded full-size run": record, "This build": findings}.items()
    }
    return pd.DataFrame(columns).sort_index().rename_axis("Finding")


def provenance_notice() -> str:
    parts = {part: found for part in recorded_parts() if (found := recorded.provenance(part))}
    if not parts:
        return "Nothing has been recorded."
    rows = {
        part: {
            "Part": tables.Html(f'<a href="recorded/{part}/provenance.json">{part}</a>'),
            "Date": found["date"],
            "Commit": found["commit"][:7] + found["commit"][40:],
            "Fits": found["fits"],
            "Their processor time (min)": found["fit_seconds"] / 60,
            "Already in the cache": found["fits_from_cache"],
            "Wall time of the export (min)": found["wall_seconds"] / 60,
        }
        for part, found in parts.items()
    }
    hardware = tables.listed(sorted({found["hardware"] for found in parts.values()}))
    table = tables.to_html(pd.DataFrame(rows.values()), digits=1)
    return f"{table}\n\nHardware: {hardware}. Each part's link has its library versions, data checksums and seeds."
