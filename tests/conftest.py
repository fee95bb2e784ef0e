import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from authbook.data import motionsense, rhu
from authbook.data.catalog import simulated

settings.register_profile(
    "seeded", derandomize=True, max_examples=30, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """An empty cache and data folder, and a mirror that fails without touching the network."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("AUTHBOOK_DATA", "AUTHBOOK_JOBS", "AUTHBOOK_SCHEDULER"):
            patch.delenv(name, raising=False)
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
        command = [Path(sys.executable).with_name("authbook"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, **options)

    return run


@pytest.fixture(scope="session")
def book(authbook, tmp_path_factory):
    """The whole book's HTML folder, at smoke size."""
    out = tmp_path_factory.mktemp("book")
    result = authbook("build", "--profile", "smoke", "--out", out)
    assert result.returncode == 0, result.stderr
    assert "Warning" not in result.stderr, result.stderr
    return out / "html"
