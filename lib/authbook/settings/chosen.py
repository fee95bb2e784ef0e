"""The parameters of one run of a notebook, as its cells read them."""

import copy
import inspect
from collections.abc import Mapping
from typing import Any

from authbook.errors import InputError
from authbook.settings import parameters
from authbook.settings.catalog import Notebook


class Chosen:
    """Has each parameter as an attribute: checked, and filled in from the profile if it was left at None.

    The notebook's own variables stay as the reader typed them.
    """

    def __init__(self, notebook: Notebook, variables: Mapping[str, Any]) -> None:
        self.notebook, self._variables = notebook, variables
        self._opened_with = copy.deepcopy(self._given())
        values = self._values = parameters.resolve(notebook, self._opened_with)
        self.is_second_reading = values.get("reading") == "second"
        reading = {"reading": "second"} if self.is_second_reading else {}
        # Another seed is as fair a test of a claim as ours.
        full_size = parameters.resolve(notebook, {"profile": "paper", **reading})
        self.departures = [
            name for name in values if values[name] != full_size[name] and name not in ("profile", "seed")
        ]
        # Those departures that are the profile's, not the reader's.
        self.reduced = [name for name in self.departures if notebook.sizes(values["profile"]).get(name) == values[name]]

    def _given(self) -> dict[str, Any]:
        return {name: self._variables[name] for name in self.notebook.parameters if name in self._variables}

    def refuse_if_changed(self) -> None:
        """In a live kernel, cells can be run in any order."""
        changed = [name for name, value in self._given().items() if repr(value) != repr(self._opened_with.get(name))]
        if changed:
            raise InputError(f"{', '.join(changed)} changed. Run the cells again, from the one with open_page down.")

    @property
    def values(self) -> dict[str, Any]:
        self.refuse_if_changed()
        return self._values

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self.notebook.parameters:
            raise AttributeError(name)
        return self.values[name]

    def settings[Settings](self, kind: type[Settings], **others: Any) -> Settings:
        """A dataclass of settings, filled from the parameters, and `others`, that have its fields' names."""
        names = inspect.signature(kind).parameters
        return kind(**{name: value for name, value in (self.values | others).items() if name in names})
