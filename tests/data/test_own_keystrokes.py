import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from authbook.data import cmu, examples, rhu
from authbook.data.catalog import simulated
from authbook.data.own import keystrokes, limits
from authbook.data.own.columns import Layout
from authbook.errors import InputError

NAMES = ["Ana", "José", "NA", "Zoë"]
LAYOUT = Layout(user="Subject", session="Day")


def typed(seed=0):
    rng = np.random.default_rng(seed)
    labels = {
        "Subject": np.repeat(NAMES, 12),
        "Day": np.tile(np.repeat([1, 2, 10], 4), 4),
        "Rep": np.tile([1, 2, 3, 4], 12),
    }
    return pd.DataFrame(labels | {name: rng.normal(900, 500, 48).round(2) for name in ("hold", "flight time", "t1")})


CLEAN = typed()
TEXT = CLEAN.to_csv(index=False)
HEADER, BODY = TEXT.split("\n", 1)


def read(tmp_path, content, layout=LAYOUT, name="typing.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return keystrokes.read(tmp_path / name, layout)


def assert_clean(found, table=CLEAN):
    np.testing.assert_allclose(found.data, table.iloc[:, 3:])
    assert [name.title() for name in found.names] == [name.title() for name in NAMES]
    assert list(found.data.index) == [(user, day) for user in range(4) for day in (1, 2, 3) for _ in range(4)]


def with_days(spelling):
    days = pd.to_datetime(CLEAN["Day"].map({1: "2024-01-30", 2: "2024-02-01", 10: "2024-03-01"}))
    return CLEAN.assign(Day=days.dt.strftime(spelling)).sort_values("Day", kind="stable").to_csv(index=False)


SAVED_AS = {
    "clean": TEXT,
    "tabs": CLEAN.to_csv(index=False, sep="\t"),
    "semicolons and decimal commas": CLEAN.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": CLEAN.to_csv(index=False, decimal=","),
    "thousands": CLEAN.to_csv(index=False, float_format="{:,.2f}".format),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "utf-16": CLEAN.to_csv(index=False, sep="\t").encode("utf-16"),
    "windows": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "title": "Typing study, pilot 2\n\n" + TEXT,
    "padded title": "Typing study,,,,,\nExported,2024-05-01,,,,\n,,,,,\n" + TEXT,
    "rows between users": TEXT.replace("\nJosé", "\n\n,,,,,\n#REF!,#N/A,#DIV/0!,,,\nJosé", 1),
    "units": f"{HEADER}\n,,,ms,ms,ms\n{BODY}",
    "header again": TEXT.replace("\nZoë", f"\n{HEADER}\nZoë", 1),
    "footer": TEXT + "Total,,,1.5,2.5,3.5\n\nExported by the app\n",
    "repeated names": "Subject,Day,Rep,PP,PP,PP\n" + BODY,
    "spaces": TEXT.replace(",", " , "),
    "letter case": TEXT.upper(),
    "trailing separators": TEXT.replace("\n", ",\n"),
    "saved with its index": CLEAN.to_csv(),
    "iso dates": with_days("%Y-%m-%d"),
    "day first": with_days("%d/%m/%Y"),
    "month names": with_days("%d %b %Y"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_files_as_people_save_them(tmp_path, way):
    assert_clean(read(tmp_path, SAVED_AS[way]))


@given(seed=st.integers(0, 999), sep=st.sampled_from(",;\t|"), decimal=st.sampled_from(".,"), titles=st.integers(0, 3))
def test_any_separator_and_decimal_mark(tmp_path, seed, sep, decimal, titles):
    text = "A title\n" * titles + typed(seed).to_csv(index=False, sep=sep, decimal=decimal)
    assert_clean(read(tmp_path, text), typed(seed))


def test_workbooks_parquet_and_folders(tmp_path):
    CLEAN.to_excel(tmp_path / "a.xlsx", index=False, startrow=2, startcol=1)
    CLEAN.set_index("Subject").to_parquet(tmp_path / "a.parquet")
    (tmp_path / "each").mkdir()
    for name, rows in CLEAN.groupby("Subject"):
        rows.drop(columns="Subject").to_csv(tmp_path / "each" / f"{name}.csv", index=False)
    assert_clean(keystrokes.read(tmp_path / "a.xlsx", LAYOUT))
    assert_clean(keystrokes.read(tmp_path / "a.parquet", LAYOUT))
    assert_clean(keystrokes.read(tmp_path / "each", Layout(user="file", session="day")))


def test_columns_that_would_leak_are_left_out_whatever_their_names(tmp_path):
    rng = np.random.default_rng(0)
    leaks = {
        "a": range(48),
        "b": np.repeat([31, 25, 40, 58], 12),
        "c": rng.permutation(48),
        "d": 1.7e12 + rng.random(48) * 1e8,
    }
    leaks |= {"sampleID": rng.integers(9999, size=48), "Timestamp": rng.random(48), "phone": "Pixel"}
    text = CLEAN.assign(**leaks).to_csv(index=False)
    found = read(tmp_path, text)
    assert_clean(found)
    assert set(", ".join(found.columns.filter(like="left out", axis=0)["Columns"]).split(", ")) == {"Rep", *leaks}
    assert list(read(tmp_path, text, Layout(include=["b"], exclude=["HOLD"])).data) == ["flight time", "t1", "b"]
    assert list(read(tmp_path, text, Layout(features=["rep"])).data) == ["Rep"]


def test_a_row_with_a_gap_is_left_out_and_reported(tmp_path):
    found = read(tmp_path, CLEAN.assign(hold=CLEAN["hold"].mask(CLEAN.index == 5)).to_csv(index=False))
    assert len(found.data) == 47
    assert "row 7" in found.left_out.loc[0, "What"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            TEXT.replace("Subject", "Subjects"),
            "typing.csv has no column 'Subject', given as user. Did you mean Subjects?",
        ),
        (
            "Title\n" + TEXT.replace(str(CLEAN["hold"][3]), "slow"),
            "typing.csv, column 'hold', row 6: 'slow' is not a number",
        ),
        (CLEAN[:12].to_csv(index=False), "typing.csv, column 'Subject': it names 1 user,"),
        (CLEAN[::3].to_csv(index=False), "typing.csv, column 'Subject', row 2: too few samples"),
        (TEXT.replace("\nZoë", "\n", 1), "typing.csv, column 'Subject', row 38: the cell is empty"),
        (TEXT.replace("\nZoë", ",7\nZoë", 1), "typing.csv, row 37: there are more cells"),
        ("Subject;Day;hold\n" + "a;1;1,204\nb;1;987\n" * 9, "could be a fraction or a number over a thousand"),
        (BODY, "no row of column names"),
        ("", "typing.csv has no rows"),
    ],
    ids=range(9),
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(tmp_path, text)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with pytest.raises(InputError, match="over the limit"):
        keystrokes.read(tmp_path / "huge.csv", LAYOUT)


@pytest.mark.parametrize("unit", [1, 1000])
def test_key_events_give_the_timings_of_the_rhu_reader(tmp_path, timings, unit):
    events = rhu.load_events(simulated("rhu")).drop(columns="repetition")
    events[["press", "release"]] /= unit
    found = read(tmp_path, events.to_csv(index=False), Layout())
    assert list(found.data) == list(timings)
    np.testing.assert_allclose(found.data * unit, timings, atol=1e-6)


def test_entries_with_typos_are_set_aside(tmp_path):
    log = examples.typing_log()
    correct = log.groupby(["user", "day", "attempt"])["key"].sum() == "harbour"
    found = read(tmp_path, log.to_csv(index=False), Layout(session="day"))
    assert len(found.data) == correct.sum() < len(correct)
    assert f"{(~correct).sum()} entries" in found.left_out.loc[0, "Why"]


def test_the_cmu_format_reads_as_it_is():
    found = keystrokes.read(simulated("cmu").path, Layout(user="subject", session="sessionIndex"))
    np.testing.assert_allclose(1000 * found.data, cmu.load(simulated("cmu")), atol=1e-6)
