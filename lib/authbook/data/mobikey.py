"""MOBIKEY: three passwords, typed on touch screens over several sittings."""

import zipfile
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from authbook.data import archive, key_logs
from authbook.data.dataset import Source
from authbook.data.download import Bundle
from authbook.data.keystrokes import simulated_typing
from authbook.data.roles import TOUCH

PASSWORDS = [0, 1, 2]
_ENTRY = ["user", "password", "session", "entry"]
_NAMES = {
    "UserId": "user", "PasswordType": "password", "SessionId": "session", "Repetition": "entry", "Key": "key",
    "DownTime": "press", "UpTime": "release", "Pressure": "pressure", "FingerArea": "area", "RawX": "x", "RawY": "y",
}  # fmt: skip
_FOLDERS = {
    "evoline1": "97a3bcb0e5522ce88e1eec5edbe28373fbe28a7d1b43d7d46ddc9ad994d393de",
    "evoline2": "14b8a4ed84bdd170724c38ec729de78d6d5c729ac243c797495dab9670d82217",
    "evoline3": "665e419c9510bcce213be78cb8609319d57f69f16d3fa053e31fab27a74b411e",
    "evoline6": "1c8a88264cf4356a380ae1d223d7f1435f48b071c64d3ada17ab7fb04348a1f6",
    "lynx": "569650f3eb5acccc21e3e9f90fd9dc622f02ab7b2cc004c95e90de1709db9ce8",
    "matekinfo1": "4fa80b338d04eb607932cfb378080ff555c552ffb78d35adfdc9263ce9059ad4",
    "matekinfo2": "162f4a437cdea2c904159bab6d2c3c4463716087de46cb9adca7c2caddaff5d6",
    "matekinfo3": "b7e18efcc4bc56dac8b5fc7f8c9e0ca4d37ece403b39bc09d4088327cf6aa9b4",
    "reea2": "8ab1ce38cbe264c0261ea5591d4190619f5b682e4d2a209930bbd49971b22647",
    "smartsoft": "f5662c9757bdc6313f20c161b2f2630d5f3c6e7916109afbedb70b2a6a27dfd5",
    "villamos1": "7d9afb367e1df288e0f04cd832f495efb0e42ef7847b69b754d59519dfe40707",
    "villamos2": "4dd294eb17f89ec2c9d4eba2940411ef3ced5bb663ce50f5aa9e264861f95261",
    "villamos3": "5368153ec559a133818a02318d73d226f205422f9f3b840eb6cd9123136ef96e",
}


def load(source: Source) -> pd.DataFrame:
    """The raw log: a row for each key, with times in ms. That a user's session ids rise with time is an assumption."""
    options = {"usecols": list(_NAMES), "skipinitialspace": True, "keep_default_na": False}
    log = archive.tables(source, r"\w+/Keystrokes\.csv", **options).rename(columns=_NAMES)[list(_NAMES.values())]
    log = log.drop_duplicates().sort_values([*_ENTRY, "press"], kind="stable", ignore_index=True)
    archive.verify(source, log)
    return log


def samples(log: pd.DataFrame, password: int) -> pd.DataFrame:
    """The timings and touches of each entry without a typo, indexed by user and session."""
    log = log[log["password"] == password]
    typed = log.groupby(_ENTRY)["key"].agg(tuple)
    keys = Counter(typed).most_common(1)[0][0]
    log = log[np.repeat(typed.map(keys.__eq__).to_numpy(), typed.map(len))]
    entries = log[["press", "release", *TOUCH]].to_numpy(float).reshape(-1, len(keys), 2 + len(TOUCH))
    return key_logs.features(entries, TOUCH).set_axis(pd.MultiIndex.from_frame(log[["user", "session"]][:: len(keys)]))


def simulate(path: Path, seed: int = 0, users: int = 24, sessions: int = 3, repetitions: int = 12) -> None:
    rng, rows = np.random.default_rng(seed), []
    for user in range(100, 100 + users):
        for password, word in zip(PASSWORDS, ["harbour", "lantern5", "Quiet!24"], strict=True):
            finger = rng.normal([0.2, 0.3, 400, 900], [0.04, 0.05, 8, 8], (len(word), 4))
            typing = zip(*simulated_typing(rng, sessions * repetitions, len(word)), strict=True)
            for number, (press, release) in enumerate(typing):
                times = 30_000 * number + np.rint(1000 * np.column_stack([press, release]))
                touches = np.abs(rng.normal(finger, [0.04, 0.05, 10, 10])).round(3)
                labels = user, password, *divmod(number, repetitions)
                keys = word[::-1] if rng.random() < 0.03 else word
                rows += [(*labels, key, *row) for key, row in zip(keys, np.hstack([times, touches]), strict=True)]
    with zipfile.ZipFile(path, "w") as archived:
        table = pd.DataFrame(rows, columns=list(_NAMES))
        archived.writestr(zipfile.ZipInfo("dataset2/simulated/Keystrokes.csv"), table.to_csv(index=False))


DATA_SET = Bundle(
    title="MOBIKEY",
    citation="antal2016",
    terms="none found",
    url="https://raw.githubusercontent.com/subhro101/Effective-touch-dynamics-feature/"
    "70c7e9e983a2800bda7860eccd5a689ce2fac567/",
    name="mobikey.zip",
    parts={f"dataset2/{folder}/Keystrokes.csv": sha256 for folder, sha256 in _FOLDERS.items()},
    sha256="d7a691d88b540afde69f18f07bf5b787b0a544cf725acd4f73403a7b98559c83",
    load=load,
    simulate=simulate,
)
