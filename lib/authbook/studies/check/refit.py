"""Refits every part's samples, and words the outcome."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pandas as pd

from authbook.errors import InputError
from authbook.record import entries, samples
from authbook.report.style import label
from authbook.report.tables import listed
from authbook.settings.catalog import recorded_parts


def refit() -> pd.DataFrame:
    chosen = {part: import_module(f"authbook.studies.{part}.samples").samples() for part in recorded_parts()}
    with ThreadPoolExecutor(2) as threads:  # some parts have a single long fit
        table = pd.concat(threads.map(samples.check, chosen, chosen.values()), ignore_index=True)
    return table.assign(Model=table["Model"].map(label))


def stop_if_wrong(table: pd.DataFrame) -> None:
    for row in table[table["Outcome"] == samples.DISAGREES].itertuples():
        raise InputError(
            f"The record disagrees with a refit by the same code and libraries. {row.Model}, {row.Figure}: recorded "
            f"{row.Recorded:.3f}, refitted {row.Refitted:.3f}, tolerance {row.Tolerance:g}. "
            f"Restore the record, or {entries.remedy(row.Part)}."
        )


def outcome(table: pd.DataFrame) -> str:
    counts = table["Outcome"].value_counts()
    if set(counts.index) == {samples.AGREES}:
        return f"All {len(table)} results that this build refitted from the raw data agree with the record."
    each = listed(f"{count} “{name}”" for name, count in counts.items())
    return f"The record is not fully confirmed here. The outcomes of its {len(table)} checks are {each}."
