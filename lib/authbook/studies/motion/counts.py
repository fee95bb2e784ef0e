"""Tables and claims from a survey, which has a row for each recording."""

from collections.abc import Mapping

import pandas as pd

from authbook.report.verdicts import Measured, claims
from authbook.studies.motion.settings import READINGS
from authbook.vocabulary import ACTIVITIES, LONG_TRIALS, SHORT_TRIALS

_ON_MATCHING_ROWS = "on the rows that match the paper's counts (no subject 6)"


def on_reading(survey: pd.DataFrame, reading: str) -> pd.DataFrame:
    return survey[
        survey["user"].isin(READINGS[reading]["subjects"]) & survey["trial"].isin(READINGS[reading]["trials"])
    ]


def overview(surveys: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            name: {
                "Rows": survey["rows"].sum(),
                "Subjects": survey["user"].nunique(),
                "Trials": survey["trial"].nunique(),
                "Activities": survey["activity"].nunique(),
                "Recordings": len(survey),
                "Channels": survey["channels"].max(),
                "Missing values": survey["missing"].sum(),
            }
            for name, survey in surveys.items()
        }
    ).rename_axis("Count")


def rows_per_activity(survey: pd.DataFrame) -> pd.DataFrame:
    """Activities down the side; long and short trials across."""
    lengths = {"long": LONG_TRIALS, "short": SHORT_TRIALS}
    rows = {name: survey[survey["trial"].isin(own)].groupby("activity")["rows"].sum() for name, own in lengths.items()}
    present = [activity for activity in ACTIVITIES if activity in set(survey["activity"])]
    return pd.DataFrame(rows).reindex(present).fillna(0).astype(int).rename_axis("Activity")


def _paper_counts(survey: pd.DataFrame) -> dict[str, int]:
    rows, cells = (
        rows_per_activity(survey),
        [("short", "sit"), ("short", "downstairs"), ("long", "walk"), ("long", "jog")],
    )
    counts = {f"motion.rows.{length}_{activity}": rows.loc[activity, length] for length, activity in cells}
    return {"motion.rows.merged": rows["long"].sum(), **counts}


def leave_one_out(everything: pd.DataFrame) -> pd.DataFrame:
    """The five counts that the paper prints, with each subject left out in turn, and how many agree."""
    table = {}
    for absent in ["nobody", *everything["user"].unique()]:
        counts = _paper_counts(everything[everything["user"] != absent])
        named = {id.removeprefix("motion.rows.").replace("_", ", "): count for id, count in counts.items()}
        table[str(absent)] = named | {"equal to the paper's": sum(claims()[id].value == n for id, n in counts.items())}
    return pd.DataFrame.from_dict(table, orient="index").rename_axis("Left out")


def merged_table_claims(everything: pd.DataFrame) -> list[Measured]:
    matching, missing = on_reading(everything, "counts"), everything["missing"].sum()
    values = everything["rows"] @ everything["channels"]
    return [
        Measured("motion.rows.merged", matching["rows"].sum(), _ON_MATCHING_ROWS, ()),
        Measured("motion.users", matching["user"].nunique(), _ON_MATCHING_ROWS, ()),
        Measured("motion.missing_values", missing > 0, f"{missing} missing among {values:,} values", ()),
    ]


def activity_count_claims(everything: pd.DataFrame) -> list[Measured]:
    counts = _paper_counts(everything[everything["user"].isin(READINGS["counts"]["subjects"])])
    return [Measured(id, count, _ON_MATCHING_ROWS, ()) for id, count in counts.items() if id != "motion.rows.merged"]
