"""What a notebook shows, and hands on to the build in its outputs' metadata."""

import base64
import inspect
import io
import json
from collections.abc import Iterable, Mapping, MutableMapping
from typing import Any, TypeVar

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from authbook.data.availability import source_for
from authbook.data.sources import DATA_SETS, Source, how_to_get
from authbook.fits import pool
from authbook.metrics.intervals import Estimate
from authbook.report import tables, verdicts
from authbook.settings import catalog, parameters, profiles

Settings = TypeVar("Settings")


def open_page(name: str, variables: MutableMapping[str, Any]) -> "Page":
    """Check the notebook's parameters among `variables`, and fill in there those left at None."""
    notebook = catalog.find(name)
    given = {parameter: variables[parameter] for parameter in notebook.parameters if parameter in variables}
    page = Page(notebook, parameters.resolve(notebook, given))
    variables.update(page.values)
    page.state_size()
    return page


class Page:
    def __init__(self, notebook: catalog.Notebook, values: dict[str, Any]) -> None:
        self.notebook, self.values, self.profile = notebook, values, values["profile"]
        self.simulated: set[str] = set()
        full_size = parameters.resolve(notebook, {"profile": "paper"})
        # Another seed is as fair a test of a claim as ours.
        self.departures = [
            name for name, value in values.items() if value != full_size[name] and name not in ("profile", "seed")
        ]

    def state_size(self) -> None:
        if self.departures and "data" not in self.values:  # a reader's own data have no full size
            changed = ", ".join(f"`{name}={parameters.as_typed(self.values[name])}`" for name in self.departures)
            size = f"*This run uses the `{self.profile}` profile, and differs from the full-size one in {changed}.*"
            _emit({"text/markdown": size}, banner=True)

    def settings(self, kind: type[Settings]) -> Settings:
        """A dataclass of settings, filled from the parameters that have its fields' names."""
        names = inspect.signature(kind).parameters
        return kind(**{name: value for name, value in self.values.items() if name in names})

    def source(self, name: str) -> Source:
        """The copy of a data set that this profile uses. A simulated one is announced."""
        source = source_for(name, self.profile)
        if source.simulated and name not in self.simulated:
            why = "The smoke profile only checks that the code runs."
            if self.profile != "smoke":
                why = f"The real file was not at hand. {how_to_get(DATA_SETS[name])}"
            self.announce_simulated(f"These numbers say nothing about {DATA_SETS[name].title}. {why}", name)
        return source

    def announce_simulated(self, why: str, name: str = "example") -> None:
        self.simulated.add(name)
        _emit(
            {"text/html": f'<div class="banner" role="note"><strong>Simulated data.</strong> {why}</div>'}, banner=True
        )

    def say(self, markdown: str) -> None:
        _emit({"text/markdown": markdown})

    def table(self, name: str, table: pd.DataFrame, caption: str, digits: tables.Digits = 2) -> None:
        """Show a table. The book offers it as `name`.csv."""
        exported = {"name": name, "csv": tables.to_csv(table), "digits": digits}
        _emit({"text/html": tables.to_html(table, caption, digits)}, table=exported)

    def offer(self, name: str, table: pd.DataFrame) -> None:
        """Have the book offer the numbers behind a figure as `name`.csv, without showing them."""
        _emit({"text/html": ""}, table={"name": name, "csv": tables.to_csv(table)})

    def figure(self, name: str, figure: Figure, caption: str, alt: str) -> None:
        """Show a figure. The book offers it as `name`.png."""
        png = io.BytesIO()
        figure.savefig(png, format="png", metadata={"Software": None})
        _emit({"image/png": base64.b64encode(png.getvalue()).decode()}, figure={"name": name, "alt": alt})
        _emit({"text/html": tables.caption_html(caption)})

    def compare_with_paper(self, measured: Iterable[verdicts.Measured]) -> None:
        rows = [verdicts.judge(one, self._obstacle(one)) | self._labels() for one in measured]
        if rows:
            _emit({"text/html": tables.to_html(verdicts.comparison(rows))}, claims=_records(pd.DataFrame(rows)))

    def export_findings(self, findings: Mapping[str, Estimate]) -> None:
        """Hand the book these rows of its findings.csv."""
        table = pd.DataFrame(list(findings.values())).assign(id=list(findings), **self._labels())
        _emit({"text/html": ""}, findings=_records(table))

    def export_metrics(self, metrics: pd.DataFrame) -> None:
        """Hand `authbook run` the rows of its metrics.csv."""
        columns = ["protocol", "model", "user", "metric", "value"]
        _emit({"text/html": ""}, metrics=tables.to_csv(metrics[columns].reset_index(drop=True)))

    def _labels(self) -> dict[str, str]:
        return {"profile": self.profile, "data": "simulated" if self.simulated else "real"}

    def _obstacle(self, measured: verdicts.Measured) -> str:
        if self.simulated:
            return "simulated data"
        changed = [name for name in self.departures if measured.depends_on is None or name in measured.depends_on]
        if not changed:
            return ""
        sized = profiles.sizes(self.notebook.name, self.profile)
        chosen = [name for name in changed if sized.get(name) != self.values[name]]
        return f"changed {tables.listed(chosen)}" if chosen else "reduced size"


def _records(table: pd.DataFrame) -> list[dict]:
    return json.loads(table.to_json(orient="records", double_precision=12))


def _emit(content: dict[str, str], **for_build: Any) -> None:
    if pool.ledger:
        for_build["fits"] = pool.ledger.copy()
        pool.ledger.clear()
    metadata: dict[str, Any] = {"authbook": for_build} if for_build else {}
    if "figure" in for_build:
        metadata["image/png"] = {"alt": for_build["figure"]["alt"]}
    display(content, metadata=metadata, raw=True)
