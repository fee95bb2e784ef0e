import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from authbook.settings import catalog


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("run motion/tabel_7", "Did you mean motion/table_7?"),
        ("run motion/table_7 sead=1", "Did you mean seed?"),
        ("run motion/table_7 split=trail", "Choose from: random, blocks, trial"),
        ("run motion/table_7 --profile smoke epochs=many", "whole number"),
        ("run motion/table_7 test_share=nan", "a number from"),
        ("run motion/table_7 seed", "name=value"),
        ("run keystroke/table_7 users=52", "from 1 to 51"),
        ("run keystroke/table_7 optimisers=WAO", "GWO"),
        ("run keystroke/table_7 gan_batch=25", "multiple of 10"),
        ("run motion/figure_8 split=trial", "random, blocks"),
        ("run motion/table_3 activities=jog trials=1", "9,16"),
        ("run own/keystrokes data=absent.csv", "no such file"),
        ("record own", "audit"),
        ("build --profile full", "smoke"),
        ("build --jobs 0", "at least 1"),
    ],
)
def test_mistakes_are_refused_before_any_work(authbook, tmp_path, arguments, advice):
    result = authbook(*arguments.split(), cwd=tmp_path)
    assert result.returncode == 2
    assert advice in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(tmp_path.iterdir())


def test_checking_arguments_loads_no_heavy_library():
    code = "import sys; from authbook.publish.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code, "run", "keystroke/table_7", "runs=0"], capture_output=True, text=True
    ).stdout.split()
    assert "authbook.settings.parameters" in loaded
    assert not {"numpy", "pandas", "mealpy", "papermill"} & set(loaded)


def test_run_says_first_that_quick_is_the_smaller_run(authbook, tmp_path):
    result = authbook("run", "motion/table_4", "--out", tmp_path)
    assert "smaller" in result.stdout.splitlines()[0]
    assert "--profile paper" in result.stdout.splitlines()[0]
    assert "a smaller run than the full-size one" in (tmp_path / "report.html").read_text()


def test_list(authbook):
    assert "Table 7: all seven models" in authbook("list").stdout
    assert "KNN's k" in authbook("list", "motion/table_7").stdout


def test_run_and_plain_papermill_agree(authbook, tmp_path):
    result = authbook("run", "motion/table_7", "seed=1", "--profile", "smoke", "models=knn,tree", "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    metrics = pd.read_csv(tmp_path / "metrics.csv")
    assert list(metrics.columns) == ["protocol", "model", "user", "metric", "value"]
    assert set(metrics["model"]) == {"knn", "tree"}
    assert metrics.loc[metrics["metric"] != "loss", "value"].between(0, 1).all()
    report = (tmp_path / "report.html").read_text()
    assert "Simulated data" in report
    assert "data:image/png" in report

    command = [Path(sys.executable).with_name("papermill"), catalog.find("motion/table_7").path, tmp_path / "out.ipynb"]
    subprocess.run([*command, *["-p", "seed", "1", "-p", "profile", "smoke", "-p", "models", "knn,tree"]], check=True)
    ours, plain = (nbformat.read(tmp_path / name, 4).cells[-1].outputs for name in ("notebook.ipynb", "out.ipynb"))
    assert ours == plain
