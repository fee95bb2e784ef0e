"""A setting's live value, marked as stated in the paper's text or assumed by us."""

import pandas as pd

type Row = tuple[str, str, str, str]
DEFAULT = "the library's default"


def stated(setting: str, value: object, published: object = None) -> Row:
    if published is None or value == published:
        return setting, str(value), "stated", ""
    return setting, str(value), "changed", f"the paper states {published}"


def assumed(setting: str, value: object, why: str) -> Row:
    return setting, str(value), "assumed", why


def settings_table(rows: list[Row]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=["Setting", "Value", "Status", "Grounds"])
