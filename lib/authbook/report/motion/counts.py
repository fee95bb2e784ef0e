"""Counts and statistics of the recordings."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from authbook.data.recordings import Recordings
from authbook.report.verdicts import Measured, claims
from authbook.vocabulary import ACTIVITIES, LONG_TRIALS, READINGS, SHORT_TRIALS

_ON_MATCHING_ROWS = "on the rows that match the paper's counts (no subject 6)"


def on_reading(everything: Recordings, reading: str) -> Recordings:
    return everything.select(user=READINGS[reading]["subjects"], trial=READINGS[reading]["trials"])


def overview(tables: Mapping[str, Recordings]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            name: {
                "Rows": len(recordings),
                "Subjects": recordings.index["user"].nunique(),
                "Trials": recordings.index["trial"].nunique(),
                "Activities": recordings.index["activity"].nunique(),
                "Recordings": len(recordings.index),
                "Channels": len(recordings.channels),
                "Missing values": int(np.isnan(recordings.values).sum()),
            }
            for name, recordings in tables.items()
        }
    ).rename_axis("Count")


def channel_statistics(recordings: Recordings) -> pd.DataFrame:
    statistics = pd.DataFrame(recordings.values.astype(float), columns=recordings.channels).describe().T
    return statistics.drop(columns="count").rename(columns={"std": "SD"}).rename_axis("Channel")


def rows_per_activity(recordings: Recordings) -> pd.DataFrame:
    """Activities down the side; long and short trials across."""
    index = recordings.index
    lengths = {"long": LONG_TRIALS, "short": SHORT_TRIALS}
    rows = {
        name: index[index["trial"].isin(trials)].groupby("activity")["rows"].sum() for name, trials in lengths.items()
    }
    present = [activity for activity in ACTIVITIES if activity in set(index["activity"])]
    return pd.DataFrame(rows).reindex(present).fillna(0).astype(int).rename_axis("Activity")


def _paper_counts(rows: pd.DataFrame) -> dict[str, int]:
    cells = [("short", "sit"), ("short", "downstairs"), ("long", "walk"), ("long", "jog")]
    counts = {f"motion.rows.{length}_{activity}": rows.loc[activity, length] for length, activity in cells}
    return {"motion.rows.merged": rows["long"].sum(), **counts}


def leave_one_out(everything: Recordings) -> pd.DataFrame:
    """The five counts that the paper prints, with each subject left out in turn, and how many agree."""
    subjects = list(everything.index["user"].unique())
    table = {}
    for absent in ["nobody", *subjects]:
        index = everything.index[everything.index["user"] != absent]
        counts = _paper_counts(
            rows_per_activity(Recordings(everything.values, everything.channels, index, everything.rate))
        )
        named = {id.removeprefix("motion.rows.").replace("_", ", "): count for id, count in counts.items()}
        table[str(absent)] = named | {"equal to the paper's": sum(claims()[id].value == n for id, n in counts.items())}
    return pd.DataFrame.from_dict(table, orient="index").rename_axis("Left out")


def merged_table_claims(everything: Recordings) -> list[Measured]:
    matching = on_reading(everything, "counts")
    missing = int(np.isnan(everything.values).sum())
    return [
        Measured("motion.rows.merged", len(matching), _ON_MATCHING_ROWS, ()),
        Measured("motion.users", matching.index["user"].nunique(), _ON_MATCHING_ROWS, ()),
        Measured(
            "motion.missing_values", missing > 0, f"{missing} missing among {everything.values.size:,} values", ()
        ),
    ]


def activity_count_claims(everything: Recordings) -> list[Measured]:
    counts = _paper_counts(rows_per_activity(everything.select(user=READINGS["counts"]["subjects"])))
    return [Measured(id, count, _ON_MATCHING_ROWS, ()) for id, count in counts.items() if id != "motion.rows.merged"]
