import numpy as np
import pytest
from sklearn.svm import SVC

from authbook import runtime
from authbook.experiments.classify import classify
from authbook.fits import identity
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


def test_the_digest_follows_helpers_but_not_comments_or_other_modules(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "PACKAGE", tmp_path)

    def digest(helper, plot):
        (tmp_path / "fit.py").write_text("def fit():\n    from authbook import helper\n")
        (tmp_path / "helper.py").write_text(helper)
        (tmp_path / "plot.py").write_text(plot)
        identity._parse.cache_clear()
        return identity.code_digest({"authbook.fit"})

    first = digest("K = 1", "red = 1")
    assert digest('"""Words."""\nK  =  1  # why', "blue = 2") == first
    assert digest("K = 2", "red = 1") != first
