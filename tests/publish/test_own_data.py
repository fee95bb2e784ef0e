"""The commands and examples of docs/own-data.md, run as a reader would."""

import re
import subprocess
import sys

import pandas as pd

from authbook import runtime
from authbook.data import cmu
from authbook.data.catalog import simulated

EXAMPLES = re.findall(r"```python\n(.*?)```", (runtime.CONTENT / "docs" / "own-data.md").read_text(), re.DOTALL)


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


def test_a_bad_file_gets_a_message_and_no_traceback(authbook, tmp_path):
    (tmp_path / "one.csv").write_text("user,x\n" + "a,1.5\n" * 30)
    result = authbook("run", "own/motion", "data=one.csv", "rate=50", "--out", "out", cwd=tmp_path)
    assert result.returncode == 2
    assert "one.csv, column 'user'" in result.stderr
    assert "Traceback" not in result.stderr


def test_an_authenticator_is_saved_in_one_process_and_used_in_another(tmp_path):
    enrol, score = (
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
        for code in EXAMPLES[1:]
    )
    assert enrol.returncode == 0, enrol.stderr
    assert score.returncode == 0, score.stderr
    owner, *strangers = (int(accepted) / int(tried) for accepted, tried in re.findall(r"(\d+) of (\d+)", score.stdout))
    assert owner > 0.5 > sum(strangers) / 3
