"""No command replaces or deletes a file that authbook did not write."""

import pytest

from authbook.errors import InputError
from authbook.folder import Folder


def contents(folder):
    return {str(file.relative_to(folder)): file.read_text() for file in folder.rglob("[!.]*") if file.is_file()}


def test_our_files_are_replaced_or_removed_and_the_users_stay(tmp_path):
    Folder(tmp_path).replace({"a": b"1", "in/b": b"1", "c": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    (tmp_path / "c").write_text("edited")
    Folder(tmp_path).replace({"a": b"2"})
    assert contents(tmp_path) == {"a": "2", "CNAME": "mine", "c": "edited"}


def test_a_file_of_ours_that_was_edited_is_the_users(tmp_path):
    Folder(tmp_path).replace({"a": b"1", "b": b"1"})
    (tmp_path / "b").write_text("edited")
    with pytest.raises(InputError, match="edited: b"):
        Folder(tmp_path).replace({"a": b"2", "b": b"2"})
    assert contents(tmp_path) == {"a": "1", "b": "edited"}


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("run own/keystrokes data=metrics.csv", "metrics.csv"),
        ("run motion/table_1", "report.html"),
        ("run motion/table_1", "notebook.ipynb"),
        ("build", "html/index.html"),
    ],
)
def test_a_command_refuses_before_any_work(authbook, empty_cache, tmp_path, arguments, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    result = authbook(*arguments.split(), "--profile", "smoke", "--out", ".", cwd=tmp_path)
    assert result.returncode == 2
    assert "did not write" in result.stderr
    assert contents(tmp_path) == {name: "mine"}
    assert not empty_cache.exists()


def test_a_run_repeats_into_its_folder_and_leaves_the_users_metrics(authbook, tmp_path):
    (tmp_path / "metrics.csv").write_text("mine")
    for _ in range(2):
        assert authbook("run", "keystroke/table_1", "--out", tmp_path).returncode == 0
    assert (tmp_path / "metrics.csv").read_text() == "mine"


def test_a_run_does_not_replace_its_input_even_if_authbook_wrote_it(authbook, tmp_path):
    Folder(tmp_path).replace({"metrics.csv": b"user,value"})
    result = authbook("run", "own/keystrokes", "data=metrics.csv", "--out", ".", cwd=tmp_path)
    assert "replace the input" in result.stderr
