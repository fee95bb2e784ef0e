import numpy as np
import pytest
from sklearn.svm import SVC

from authbook import runtime
from authbook.evaluation.classify import classify
from authbook.fits import identity
from authbook.fits.code import code_behind
from authbook.fits.identity import UnidentifiableError, identify_call


def test_equal_arguments_have_one_name_and_different_ones_another():
    name = identify_call(classify, SVC(C=1.0), np.arange(4))
    assert name == identify_call(classify, SVC(), np.array([0, 1, 2, 3]))
    assert name != identify_call(classify, SVC(C=2.0), np.arange(4))
    assert name != identify_call(classify, SVC(), np.array([0, 1, 2, 4]))
    assert name != identify_call(classify, SVC(), np.arange(4).reshape(2, 2))


def test_a_library_upgrade_changes_the_name(monkeypatch):
    name, upgraded = identify_call(classify), identity.versions() | {"scikit-learn": "99"}
    monkeypatch.setattr(identity, "versions", lambda: upgraded)
    assert identify_call(classify) != name


def test_code_that_we_cannot_watch_is_refused():
    with pytest.raises(UnidentifiableError):
        identify_call(classify, lambda: None)


@pytest.mark.parametrize(
    ("statement", "edited"),
    [
        ("from authbook.shapes import helper", "shapes/helper.py"),
        ("import authbook.shapes.helper", "shapes/__init__.py"),
        ("from . import helper", "models/helper.py"),
        ("from .helper import K", "models/helper.py"),
        ("from ..shapes.helper import K", "shapes/helper.py"),
        ("from authbook.shapes import passed_on", "shapes/inner.py"),
        ("from authbook import vocabulary", "vocabulary.py"),
        ("from authbook.fits.seeds import K", "fits/seeds.py"),
        ("from importlib import import_module", "models/helper.py"),
    ],
)
def test_the_code_behind_a_fit_follows_every_kind_of_import_but_not_comments(tmp_path, monkeypatch, statement, edited):
    monkeypatch.setattr(runtime, "PACKAGE", tmp_path)

    def after_writing(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return code_behind({"authbook.models.fit"})

    after_writing("models/fit.py", f"def fit():\n    {statement}\n")
    after_writing("shapes/__init__.py", "from .inner import K as passed_on")
    after_writing("shapes/helper.py", "")
    first = after_writing(edited, "K = 1")
    assert after_writing("plot.py", "blue = 2") == first
    assert after_writing(edited, '"""Words."""\nK  =  1  # why') == first
    assert after_writing(edited, "K = 2") != first
