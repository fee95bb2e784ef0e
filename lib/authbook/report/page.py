"""What a notebook shows, and hands on to the build in its outputs' metadata."""

import html
import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from authbook import runtime
from authbook.data.catalog import simulated, source_for
from authbook.data.dataset import Source
from authbook.errors import InputError
from authbook.fits import pool
from authbook.metrics.intervals import Estimate
from authbook.record import entries, plain
from authbook.record.entries import Entry
from authbook.report import tables, verdicts
from authbook.report.style import encoded
from authbook.settings import catalog, parameters
from authbook.settings.chosen import Chosen


def open_page(name: str, variables: Mapping[str, Any]) -> Page:
    """Check the notebook's parameters among `variables`, which stay as they are. The page has their full values."""
    page = Page(catalog.find(name), variables)
    page.introduce()
    return page


def as_recorded(name: str) -> Page:
    """Another page's settings, as the record has them."""
    return Page(catalog.find(name), {"profile": "recorded"})


class Page(Chosen):
    def __init__(self, notebook: catalog.Notebook, variables: Mapping[str, Any]) -> None:
        super().__init__(notebook, variables)
        self.simulated: set[str] = set()
        self._has_data, self._is_stale = not notebook.data_sets, False

    def introduce(self) -> None:
        if self.is_second_reading:
            self._emit({"text/markdown": f"> {verdicts.SECOND_READING}"}, banner=True)
        if self.departures and "data" not in self.values:  # a reader's own data have no full size
            changed = ", ".join(f"`{name}={parameters.as_typed(self.values[name])}`" for name in self.departures)
            size = "a smaller run than the full-size one" if self.reduced else "not the book's run"
            how = "The profile `recorded` shows the book's run at once, and `paper` computes it."
            self._emit({"text/markdown": f"> **This is {size}:** it has {changed}. {how}"}, banner=True)

    def source(self, name: str) -> Source:
        """The copy of a data set that this profile uses. A simulated one is announced."""
        source, self._has_data = source_for(name, self.profile), True
        if self.notebook.study.is_lesson and not source.path.exists():
            source = simulated(name)
        if source.simulated and name not in self.simulated:
            why = "The smoke profile only checks that the code runs."
            if self.profile != "smoke":
                why = f"The real file was not at hand. {source.data_set.how_to_get}"
            self.announce_simulated(f"These numbers say nothing about {source.data_set.title}. {why}", name)
        return source

    def run(self, study: Callable, *settings: Any) -> Any:
        """What `study(*settings)` returns: from the record under the profile `recorded`, and otherwise computed."""
        entry = Entry(self.notebook.part, study, *settings)
        return self._results({0: entry}, lambda: {0: study(*settings)})[0]

    def run_each[Key](self, study: Callable[[dict], dict], cases: Mapping[Key, Any]) -> dict[Key, Any]:
        """The same for a study that takes many cases and fits them side by side. Each is recorded on its own."""
        wanted = {key: Entry(self.notebook.part, study, case) for key, case in cases.items()}
        return self._results(wanted, lambda: study(dict(cases)))

    def _results[Key](self, wanted: Mapping[Key, Entry], compute: Callable[[], dict]) -> dict[Key, Any]:
        if self.profile == "recorded":
            changed = entries.changed_code(self.notebook.part, wanted.values())
            if changed and not self._is_stale:
                self._is_stale = True
                self._warn(
                    f"The code behind this page has changed since it was recorded ({tables.listed(changed)}), so its "
                    f"numbers may be out of date. To recompute them, {entries.remedy(self.notebook.part)}."
                )
            return {key: entry.result() for key, entry in wanted.items()}
        found = compute()
        if self.profile == "paper":
            made = {
                one.name: {"text": one.text(found[key]), "modules": sorted(one.modules)} for key, one in wanted.items()
            }
            self._emit({"text/html": ""}, entries=made)
        # By way of the record's form, so that a page sees the same whichever way it came.
        return {key: plain.restore(plain.flatten(found[key])) for key in wanted}

    def can_draw(self, source: Source, what: str) -> bool:
        """Are the raw data at hand? The record holds nobody's samples."""
        if not source.path.exists():
            how = f"{source.data_set.title} was not at hand, so this page could not draw {what}."
            self._warn(f"{how} {source.data_set.how_to_get}")
        return source.path.exists()

    def _warn(self, markdown: str) -> None:
        self._emit({"text/markdown": f"> **Note.** {markdown}"}, banner=True, alert=markdown)

    def announce_simulated(self, why: str, name: str = "example") -> None:
        self.simulated.add(name)
        self._emit(
            {"text/html": f'<div class="banner" role="note"><strong>Simulated data.</strong> {why}</div>'}, banner=True
        )

    def say(self, markdown: str, alert: bool = False) -> None:
        """With `alert`, the terminal gets it too."""
        self._emit({"text/markdown": markdown}, **({"alert": markdown.strip("*")} if alert else {}))

    def table(self, name: str, table: pd.DataFrame, caption: str, digits: tables.Digits = 2) -> None:
        """Show a table. The book offers it as `name`.csv and .tex."""
        exported = {"name": name, "csv": tables.to_csv(table), "tex": tables.to_latex(table, caption, digits)}
        self._emit({"text/html": tables.to_html(table, caption, digits)}, table=exported)

    def offer(self, name: str, table: pd.DataFrame) -> None:
        """Have the book offer the numbers behind a figure as `name`.csv, without showing them."""
        self._emit({"text/html": ""}, table={"name": name, "csv": tables.to_csv(table)})

    def figure(self, name: str, figure: Figure, caption: str, alt: str) -> None:
        """Show a figure. The book offers it as `name`.png and .pdf."""
        png, pdf = encoded(figure)
        self._emit({"image/png": png}, figure={"name": name, "alt": alt, "pdf": pdf})
        self._emit({"text/html": tables.caption_html(caption)})

    def compare_with_paper(self, measured: Iterable[verdicts.Measured]) -> None:
        rows = [verdicts.judge(one, self._obstacle(one)) | self._labels() for one in measured]
        if rows:
            shown, kind = verdicts.comparison(rows, explained=self.is_second_reading), "claims"
            if self.is_second_reading:  # the two readings are never tallied together
                shown, kind = shown.rename(columns={"Ours": "Second reading, found afterwards"}), "second_claims"
            self._emit({"text/html": tables.to_html(shown)}, **{kind: _records(pd.DataFrame(rows))})

    def export_findings(self, findings: Mapping[str, Estimate]) -> None:
        """Hand the book these rows of its findings.csv."""
        table = pd.DataFrame(list(findings.values())).assign(id=list(findings), **self._labels())
        self._emit({"text/html": ""}, findings=_records(table))

    def export_metrics(self, found: Mapping[tuple[str, str], Any], names: Sequence[str] = ()) -> None:
        """Hand `authbook run` its metrics.csv: by (protocol, model), a result or a table of users by metrics.

        `names` are put back in place of the users' numbers.
        """
        rows = [
            (protocol, model, names[user] if names and user != "all" else user, metric, value)
            for (protocol, model), one in found.items()
            for (user, metric), value in (one if isinstance(one, pd.DataFrame) else one.metrics()).stack().items()
        ]
        table = pd.DataFrame(rows, columns=["protocol", "model", "user", "metric", "value"])
        self._emit({"text/html": ""}, metrics=tables.to_csv(table))

    def export_leaderboard(self, table: pd.DataFrame) -> None:
        """Hand the book, or `authbook run`, its leaderboard.csv."""
        self._emit({"text/html": ""}, leaderboard=tables.to_csv(table))

    def export_methods(self, paragraph: str) -> None:
        """Show a paragraph to cite, and hand it to `authbook run` as methods.txt."""
        self._emit({"text/html": f"<blockquote><p>{html.escape(paragraph)}</p></blockquote>"}, methods=paragraph)

    def export_scores(self, scores: pd.DataFrame) -> None:
        """Hand `authbook run` its scores.csv, which is too large to go by way of the notebook."""
        if path := os.environ.get(runtime.SCORES):
            scores.to_csv(path, index=False, float_format="%.7g", lineterminator="\n")

    def _emit(self, content: dict[str, str], **for_build: Any) -> None:
        self.refuse_if_changed()
        if pool.ledger:
            for_build["fits"] = pool.ledger.copy()
            pool.ledger.clear()
        metadata: dict[str, Any] = {"authbook": for_build} if for_build else {}
        if "figure" in for_build:
            metadata["image/png"] = {"alt": for_build["figure"]["alt"]}
        display(content, metadata=metadata, raw=True)

    def _labels(self) -> dict[str, str]:
        if not self._has_data:
            raise InputError("These results are from before the page was opened. Run all cells below open_page again.")
        return {"profile": self.profile, "data": "simulated" if self.simulated else "real"}

    def _obstacle(self, measured: verdicts.Measured) -> str:
        if self.simulated:
            return "simulated data"
        changed = [name for name in self.departures if measured.depends_on is None or name in measured.depends_on]
        if not changed:
            return ""
        chosen = [name for name in changed if name not in self.reduced]
        return f"changed {tables.listed(chosen)}" if chosen else "reduced size"


def _records(table: pd.DataFrame) -> list[dict]:
    return json.loads(table.to_json(orient="records", double_precision=12))
