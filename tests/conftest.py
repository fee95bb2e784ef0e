import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from hypothesis import HealthCheck, settings

from authbook.data import motionsense, rhu
from authbook.data.catalog import simulated

settings.register_profile(
    "seeded", derandomize=True, max_examples=30, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
COMMAND = Path(sys.executable).with_name("authbook")


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """An empty cache and data folder, and a mirror that fails without touching the network."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("AUTHBOOK_DATA", "AUTHBOOK_JOBS", "AUTHBOOK_SCHEDULER"):
            patch.delenv(name, raising=False)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or hundreds of processes each compile the library
        patch.setenv("AUTHBOOK_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("AUTHBOOK_MIRROR", "http://")
        yield


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTHBOOK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def real_file():
    def find(name):
        folder = os.environ.get("AUTHBOOK_TEST_DATA")
        if not folder or not Path(folder, name).exists():
            pytest.skip(f"the real {name} is not at hand; run `make test DATA=folder`")
        return Path(folder, name).absolute()

    return find


@pytest.fixture(scope="session")
def recordings(isolated):
    return motionsense.load(simulated("motionsense"))


@pytest.fixture(scope="session")
def timings(isolated):
    return rhu.load(simulated("rhu"))


@pytest.fixture(scope="session")
def authbook(isolated):
    """Runs the command as a user would."""

    def run(*arguments, **options):
        return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)

    return run


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: "book" in item.fixturenames)


@pytest.fixture(scope="session", autouse=True)
def book_under_way(request, isolated, tmp_path_factory):
    """Most tests use one core. So the book is built beside them, and the tests that read it come last."""
    if not any("book" in item.fixturenames for item in request.session.items):
        yield None
        return
    out = tmp_path_factory.mktemp("book")
    with (out / "errors.txt").open("w") as errors:
        process = psutil.Popen([COMMAND, "build", "--profile", "smoke", "--out", out], stderr=errors)
    yield process, out
    if process.poll() is None:
        for one in [process, *process.children()]:
            one.kill()


@pytest.fixture(scope="session")
def book(book_under_way):
    """The whole book's HTML folder, at smoke size."""
    process, out = book_under_way
    status, errors = process.wait(), (out / "errors.txt").read_text()
    assert status == 0, errors
    assert "warning" not in errors.lower(), errors
    return out / "html"
