"""The commands and examples of the manual, run as a reader would."""

import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_curve

from authbook import runtime
from authbook.data import cmu, examples
from authbook.data.catalog import simulated
from authbook.errors import InputError
from authbook.models.custom import load_model

MANUAL = "".join((runtime.BOOK / "manual" / f"{name}.md").read_text() for name in ("own-data", "authenticators"))
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def test_a_readers_file_and_model_give_a_report_in_which_names_stay_text(authbook, tmp_path):
    names = {"s002": "=1+1", "s003": "<script>alert(1)</script>", "s004": "plain"}
    table = cmu.load(simulated("cmu")).loc[list(names)].rename(index=names).iloc[:, :4].reset_index()
    (tmp_path / "my_models.py").write_text(EXAMPLES[0])
    table.rename(columns={"H.t": "<b>H.t"}).to_csv(tmp_path / "typing.csv", index=False)
    arguments = ["data=typing.csv", "user=User", "session=session", "model=my_models:svm", "owners=1"]
    result = authbook("run", "own/keystrokes", *arguments, "--profile", "smoke", "--out", "out", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    metrics = pd.read_csv(tmp_path / "out" / "metrics.csv")
    assert set(metrics["model"]) == {"one3a", "scaled_manhattan", "typing", "my_models:svm"}
    assert set(metrics["protocol"]) == {"paper", "sound", "paper_everyone", "sound_everyone"}
    assert set(metrics["user"]) == {"all", "'=1+1", "<script>alert(1)</script>", "plain"}
    assert metrics["value"].between(0, 1).all()
    report = (tmp_path / "out" / "report.html").read_text()
    assert "&lt;b&gt;H.t" in report
    assert "<script" not in report
    assert "Simulated data" not in report
    assert result.stdout.index("Samples:") < result.stdout.index("Wrote")
    scores = pd.read_csv(tmp_path / "out" / "scores.csv").query("protocol == 'sound_everyone' and owner == 'plain'")
    far, accepted, _ = roc_curve(*scores.loc[scores["model"] == "typing", ["genuine", "score"]].T.to_numpy(float))
    eer = metrics.set_index(["protocol", "model", "user", "metric"]).loc["sound_everyone", "typing", "plain", "eer"]
    assert np.interp(0, far + accepted - 1, far) == pytest.approx(eer["value"])
    assert "144 typed samples from 3 people" in (tmp_path / "out" / "methods.txt").read_text()
    offered = tmp_path / "out" / "report_files"
    assert (offered / "curves.pdf").read_bytes().startswith(b"%PDF")
    assert r"my\_models:svm" in (offered / "everyone.tex").read_text()


def test_read_writes_the_tidy_table_and_replaces_no_other_file(authbook, tmp_path):
    examples.typing_log().replace("P01", "=P01").to_csv(tmp_path / "keys.csv", index=False)
    (tmp_path / "mine.csv").write_text("mine")
    results = [
        authbook("read", "own/keystrokes", "data=keys.csv", "session=day", "--out", out, cwd=tmp_path)
        for out in ("tidy.csv", "tidy.csv", "mine.csv", "keys.csv")
    ]
    assert [result.returncode for result in results] == [0, 0, 2, 2]
    assert (tmp_path / "mine.csv").read_text() == "mine"
    tidy = pd.read_csv(tmp_path / "tidy.csv")
    assert (list(tidy)[:3], tidy["user"][0]) == (["user", "session", "PP_1"], "'=P01")
    assert re.search(rf"Samples: +{len(tidy)}\n", results[0].stdout)


FAULTY = """import numpy as np
from sklearn.dummy import DummyClassifier
class Raises(DummyClassifier):
    def fit(self, X, y):
        return np.ones(3) @ np.ones(2)
class Blank(DummyClassifier):
    def predict_proba(self, X):
        return np.full((len(X), 2), np.nan)
"""


@pytest.mark.parametrize(
    ("name", "message"),
    [("Raises", r"faulty\.py, line 5: return np\.ones.*\n  ValueError: matmul"), ("Blank", r"faulty\.py, line 7.*NaN")],
)
def test_a_faulty_model_is_named_with_its_line_and_the_cause(tmp_path, monkeypatch, name, message):
    (tmp_path / "faulty.py").write_text(FAULTY)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match=rf"(?s)model=faulty:{name}.*{message}"):
        load_model(f"faulty:{name}", 0).fit(np.eye(2), [0, 1]).predict_proba(np.eye(2))


def test_the_manuals_authenticator_unlocks_for_its_owner(tmp_path):
    result = subprocess.run([sys.executable, "-c", EXAMPLES[1]], cwd=tmp_path, capture_output=True, text=True)
    assert (result.stderr, result.stdout.splitlines()[-1]) == ("", "unlocked")


def test_a_bad_file_gets_a_message_and_no_traceback(authbook, tmp_path):
    (tmp_path / "one.csv").write_text("user,x\n" + "a,1.5\n" * 30)
    result = authbook("run", "own/motion", "data=one.csv", "rate=50", "--out", "out", cwd=tmp_path)
    assert result.returncode == 2
    assert "one.csv, column 'user'" in result.stderr
    assert "Traceback" not in result.stderr


def test_an_authenticator_is_saved_in_one_process_and_used_in_another(tmp_path):
    enrol, score = (
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
        for code in EXAMPLES[2:]
    )
    assert enrol.returncode == 0, enrol.stderr
    assert score.returncode == 0, score.stderr
    owner, *strangers = (int(accepted) / int(tried) for accepted, tried in re.findall(r"(\d+) of (\d+)", score.stdout))
    assert owner > 0.5 > sum(strangers) / 3
