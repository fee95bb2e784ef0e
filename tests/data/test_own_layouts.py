"""Layouts that loggers and public data sets have: each is read right, or refused with its cause."""

import bz2
import gzip
import os
import re
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from authbook.data import hoang, mobikey
from authbook.data.catalog import simulated
from authbook.data.dataset import Source
from authbook.data.own import keystrokes, motion
from authbook.data.own.layout import Layout
from authbook.errors import InputError

PEOPLE = {"ana": 0.9, "bo": 1.1, "cy": 1.3}  # strides a second


def signal(user, time, rest=(1, 9.5, 2)):
    return np.add(rest, np.sin(2 * np.pi * PEOPLE[user] * time[:, None] + [0, 1, 2]))


def walks(time=None, rest=(1, 9.5, 2)):
    time = np.arange(1250) / 50 if time is None else time
    return pd.concat(
        [pd.DataFrame(signal(user, time, rest), columns=[*"xyz"]).assign(user=user, time=time) for user in PEOPLE],
        ignore_index=True,
    )[["user", "time", *"xyz"]].round(5)


def saved(folder, files):
    for name, content in files.items():
        content = content.to_csv(index=False) if isinstance(content, pd.DataFrame) else content
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / next(iter(files)) if len(files) == 1 else folder


W, SPIN = walks(), walks(np.arange(2500) / 100, rest=(0, 0, 0))
TEXT, MS = W.to_csv(index=False), (1000 * W["time"]).round().astype(int)
BY_USER = {user: rows.drop(columns="user") for user, rows in W.groupby("user")}
MOTION = {
    "a rate that changes": ({"a.csv": walks(np.r_[np.arange(2000) / 200, 10 + np.arange(450) / 30])}, {}),
    "a unit for each user": ({"a.csv": W.assign(time=W["time"] * W["user"].map({"ana": 1, "bo": 1e3, "cy": 1e9}))}, {}),
    "stray times": ({"a.csv": W.assign(time=(MS + 1_600_000_000_000).where(W.index % 70 != 9, -1))}, {}),
    "a coarse clock": ({"a.csv": W.assign(time=MS // 1000 + 1_600_000_000)}, {}),
    "batches": ({"a.csv": W.assign(time=MS // 200 * 200 + W.index % 10 / 100)}, {}),
    "newest first": ({"a.csv": W[::-1]}, {}),
    "colon milliseconds": ({"a.csv": W.assign(time=[f"2024-05-01 9:30:{t // 1000:02}:{t % 1000}" for t in MS])}, {}),
    "minutes and seconds": ({"a.csv": W.assign(time=[f"00:{t:06.3f}" for t in W["time"]])}, {}),
    "place and logger": ({"a.csv": W.assign(Lat=W["x"] / 1e4 + 50, gps_lon=W["y"], delta_ms=W["z"] + 20)}, {}),
    "ended rows": ({"a.txt": TEXT.replace("\n", ";\n")}, {}),
    "units in cells": ({"a.csv": W.assign(z=W["z"].astype(str) + " m/s²")}, {}),
    "no header": ({"a.dat": W.to_string(index=False, header=False)}, {"columns": list(W)}),
    "lists": (
        {
            "a.jsonl": W[["user", "time"]]
            .assign(acc=W[[*"xyz"]].to_numpy().tolist())
            .to_json(orient="records", lines=True)
        },
        {},
    ),
    "a JSON array": ({"a.json": W.to_json(orient="records")}, {}),
    "gzip": ({"a.tsv.gz": gzip.compress(TEXT.replace(",", "\t").encode())}, {}),
    "bzip2": ({"a.csv.bz2": bz2.compress(TEXT.encode())}, {}),
    "a pattern": (
        {f"walk1_{u}_left.txt": r for u, r in BY_USER.items()} | {"labels.txt": "1 2"},
        {"pattern": "walk{session}_{user}_*"},
    ),
}
TWO_SENSORS = {
    "a column": (
        {"a.csv": pd.concat([W.assign(type="ACC"), SPIN.assign(type="GYRO")]).sort_values(["user", "time"])},
        {},
    ),
    "their own columns": (
        {
            "a.csv": pd.concat([W.set_axis(["user", "time", "ax", "ay", "az"], axis=1), SPIN]).sort_values(
                ["user", "time"]
            )
        },
        {},
    ),
    "files": (
        {f"{u}/Accelerometer.csv": r for u, r in BY_USER.items()}
        | {f"{u}/Gyroscope.csv": r.drop(columns="user") for u, r in SPIN.groupby("user")}
        | {"ana/Location.csv": "time,lat\n1,2\n"},
        {"user": "folder"},
    ),
    "a pattern": (
        {f"a_user{u}.txt": r for u, r in BY_USER.items()}
        | {f"g_user{u}.txt": r.drop(columns="user") for u, r in SPIN.groupby("user")},
        {"pattern": "{sensor}_user{user}.txt"},
    ),
}


def assert_walks(found, rests):
    assert (found.names, len(found.data.index)) == (list(PEOPLE), 3)
    for user, values in zip(PEOPLE, np.split(found.data.values, found.data.index["rows"].cumsum()[:-1]), strict=True):
        assert len(values) >= 1245
        expected = np.hstack([signal(user, np.arange(len(values)) / 50, rest) for rest in rests])
        np.testing.assert_allclose(values[1:], expected[1:], atol=0.03)


@pytest.mark.parametrize("layout", MOTION)
def test_motion_layouts(tmp_path, layout):
    files, given = MOTION[layout]
    assert_walks(motion.read(saved(tmp_path, files), Layout(**given)), [(1, 9.5, 2)])


@pytest.mark.parametrize("layout", TWO_SENSORS)
def test_sensors_are_joined_on_their_clocks(tmp_path, layout):
    files, given = TWO_SENSORS[layout]
    found = motion.read(saved(tmp_path, files), Layout(**given))
    assert_walks(found, [(1, 9.5, 2), (0, 0, 0)])
    assert found.facts["Sensors (x, y, z)"].count(";") == 1


OTHER = walks(np.arange(1250) / 50 + 0.01, rest=(9.5, 1, 2))
IN_G = W.assign(**{axis: W[axis] / np.where(W["user"] == "bo", 9.80665, 1) for axis in "xyz"})


def test_two_phones_are_two_recordings_and_two_units_can_be_scaled(tmp_path):
    both = pd.concat([W.assign(position="hip"), OTHER.assign(position="arm")]).sort_values(["user", "time"])
    assert list(motion.read(saved(tmp_path, {"a.csv": both}), Layout()).data.index["rows"]) == [1250] * 6
    scaled = motion.read(saved(tmp_path, {"a.csv": IN_G}), Layout(gravity="scale")).data.values
    np.testing.assert_allclose(9.80665 * scaled, W[[*"xyz"]], atol=1e-3)


@pytest.mark.parametrize(
    ("files", "given", "message"),
    [
        ({"a.csv": pd.concat([W, OTHER]).sort_values(["user", "time"])}, {}, "interleaved"),
        (
            {"a.csv": pd.concat([W.assign(side="l"), OTHER.assign(side="r")]).sort_values(["user", "time"])},
            {},
            "device=side",
        ),
        ({"a.csv": IN_G}, {}, "units differ"),
        ({"a.csv": W.assign(y=W["y"] * 2.4)}, {}, "fits no unit"),
        ({"a.csv": W.assign(time=W["time"] * 100).rename(columns={"time": "Time (s)"})}, {}, "0.5 readings a second"),
        ({"a.csv": W.assign(z=W["z"].astype(str) + "#")}, {}, "column 'z', row 2"),
        (
            {"a.csv": W.assign(time=pd.to_datetime(MS, unit="ms").astype(str).mask(W.index == 700, "pause"))},
            {},
            "row 702: 'pause'",
        ),
        (
            {f"{u}/d{d}/w.csv": r for u, r in BY_USER.items() for d in (1, 2, 3)},
            {"user": "folder"},
            "{user}/{session}/*",
        ),
        ({"a.zip": b"PK not really"}, {}, "cannot be read"),
        ({"a.csv.gz": gzip.compress(TEXT.encode())[:500]}, {}, "cannot be read"),
    ],
    ids=range(10),
)
def test_impossible_motion_is_refused_with_its_cause(tmp_path, files, given, message):
    with pytest.raises(InputError, match=re.escape(message)):
        motion.read(saved(tmp_path, files), Layout(**given))


def typed(password="harbour", seed=0):
    rng, rows = np.random.default_rng(seed), []
    for user in PEOPLE:
        for number in range(12):
            press = 20_000 * number + 1000 * seed * 300 + np.cumsum(rng.integers(110, 300, len(password)))
            keys = zip(password, press, press + rng.integers(50, 150, len(password)), strict=True)
            rows += [(user, number // 6, number % 6, *key) for key in keys]
    return pd.DataFrame(rows, columns=["user", "block", "rep", "key", "press", "release"])


K = typed()
HOLDS = (K["release"] - K["press"]).to_numpy().reshape(-1, 7)
EVENTS = pd.concat([K.assign(event="d", t=K["press"]), K.assign(event="u", t=K["release"])]).drop(
    columns=["press", "release"]
)
LISTS = K.groupby(["user", "block", "rep"])[["press", "release"]].agg(lambda times: str(times.tolist())).reset_index()
HESITANT = K.assign(**{name: K[name] + 4000 * (K.index.isin(range(17, 21))) for name in ("press", "release")})
TYPING = {
    "two columns number an entry": (K, {}),
    "numbers that start again": (K.drop(columns="block"), {}),
    "columns of other names": (
        K.set_axis(["user", *"abcde"], axis=1),
        {"entry": ["a", "b"], "press": "d", "release": "e"},
    ),
    "pauses": (HESITANT.drop(columns=["block", "rep"]), {}),
    "repeated rows": (K.loc[K.index.repeat(1 + (K.index % 40 == 3))], {}),
    "events": (EVENTS.sort_values(["user", "t"]), {}),
    "events and pauses": (EVENTS.sort_values(["user", "t"]).drop(columns=["block", "rep"]), {}),
    "lists of times": (LISTS, {}),
    "a bare quotation mark": (K.to_csv(index=False).replace(",b,", ',",'), {}),
    "a key and its code": (K.assign(keycode=K["key"].map(ord)), {}),
    "events as pressed or not": (EVENTS.assign(pressed=EVENTS["event"] == "d").drop(columns="event"), {}),
    "a quoted comma": (K.replace("b", ","), {}),
}


@pytest.mark.parametrize("layout", TYPING)
def test_typing_layouts(tmp_path, layout):
    table, given = TYPING[layout]
    found = keystrokes.read(saved(tmp_path, {"a.csv": table}), Layout(**given))
    np.testing.assert_array_equal(found.data.filter(like="PR_"), HOLDS)


@pytest.mark.parametrize("mark", [" ", ";", ", "])
def test_a_list_of_timings_gives_a_feature_for_each(tmp_path, mark):
    table = pd.DataFrame({"user": np.repeat(list(PEOPLE), 12), "holds": [mark.join(map(str, row)) for row in HOLDS]})
    np.testing.assert_array_equal(keystrokes.read(saved(tmp_path, {"a.csv": table}), Layout()).data, HOLDS)


def test_passwords_are_found_by_their_keys_and_judged_apart(tmp_path):
    both = pd.concat([K, typed("lantern5", seed=1).assign(block=lambda rows: rows["block"] + 2)])
    found = keystrokes.read(saved(tmp_path, {"a.csv": both}), Layout())
    assert {name: table.shape for name, table in found.passwords.items()} == {"1": (36, 25), "2": (36, 29)}
    assert list(keystrokes.tidy(found))[:3] == ["user", "session", "password"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (
            K.assign(key=K["key"].map(ord)).set_axis(["user", "rep", "block", "c", "t0", "t1"], axis=1),
            "press=t0 release=t1 key=c",
        ),
        (K.assign(release=K["release"] + 7_200_000), "held for 7,200 s"),
        (K.assign(release=K["release"] - K["press"]), "released before"),
        (K.assign(key=np.random.default_rng(0).choice([*"abcdefgh"], len(K))), "free text"),
        (K.assign(key=K["key"] + K["user"]), "a password of their own"),
        (K.assign(rep=K["rep"] // 2), "seems to be several"),
        (
            K.assign(**{name: K[name] / np.where(K["user"] == "bo", 1000, 1) for name in ("press", "release")}),
            "not in one unit",
        ),
    ],
    ids=range(7),
)
def test_impossible_typing_is_refused_with_its_cause(tmp_path, table, message):
    with pytest.raises(InputError, match=re.escape(message)):
        keystrokes.read(saved(tmp_path, {"a.csv": table}), Layout())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz", "Michał", "Żaneta"]),
        ("cp1252", ["François", "Müller", "Søren"]),
        ("utf-8", ["a−b", "c", "d"]),
    ],
)
def test_names_survive_their_encoding(tmp_path, encoding, names):
    text = K.assign(user=K["user"].map(dict(zip(PEOPLE, names, strict=True)))).to_csv(index=False)
    assert set(keystrokes.read(saved(tmp_path, {"a.csv": text.encode(encoding)}), Layout()).names) == set(names)


@pytest.fixture(params=["simulated", "real"])
def source(request, real_file):
    def of(module):
        name = module.__name__.rpartition(".")[2]
        return (
            simulated(name)
            if request.param == "simulated"
            else Source(module.DATA_SET, real_file(module.DATA_SET.file))
        )

    return of


def test_mobikeys_files_give_the_samples_of_its_own_reader(source):
    found, log = keystrokes.read(source(mobikey).path, Layout(session="SessionId")), source(mobikey).load()
    for password in mobikey.PASSWORDS:
        own, expected = found.passwords[str(password)], mobikey.samples(log, password)
        assert list(own) == list(expected)
        assert [found.names[user] for user, _ in own.index] == [str(user) for user, _ in expected.index]
        np.testing.assert_allclose(own, expected)


def test_hoangs_files_give_the_recordings_of_its_own_reader(source):
    found = motion.read(source(hoang).path, Layout(columns=["time", *"xyz"], pattern="{user}_*_{session}"))
    expected = hoang.recordings(source(hoang).load())
    assert found.data.index[["trial", "rows"]].equals(expected.index[["trial", "rows"]].astype(int))
    np.testing.assert_allclose(found.data.values, expected.values, atol=2e-3)


def far_off_cell(path):
    book = openpyxl.Workbook()
    for row in [list(K), *K.to_numpy().tolist()]:
        book.active.append(row)
    book.active["BXX1048576"] = "note"
    book.save(path)


def packed_zeros(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.csv", "w", force_zip64=True) as file,
    ):
        for _ in range(201):
            file.write(bytes(10**7))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on a process's data")
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this cap on memory")
@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("a.xlsx", far_off_cell, "far-off"),
        ("a.csv", lambda path: path.write_text("x," * 1500 + "\n" + "1," * 1500 + "\n" * 10**6), "nearly empty"),
        ("a.zip", packed_zeros, "over the limit"),
        ("a.csv.gz", lambda path: path.write_bytes(201 * gzip.compress(bytes(10**7))), "over the limit"),
    ],
)
def test_what_would_unpack_past_the_limits_is_refused_within_a_gigabyte(tmp_path, name, write, message):
    write(tmp_path / name)
    program = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9)); "
        f"from authbook.publish.cli import main; sys.exit(main(['read', 'own/keystrokes', 'data={name}']))"
    )
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=one_thread, capture_output=True, text=True
    )
    assert result.returncode == 2, result.stderr
    assert message in result.stderr
