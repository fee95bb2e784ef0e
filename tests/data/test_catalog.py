import hashlib
import os
import re
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from authbook.data import catalog, mobikey, rhu
from authbook.data.catalog import source_for
from authbook.errors import DataUnavailableError, InputError

KEYSTROKES = b"INSERT INTO `user_string_keystrokes` VALUES " + b"(1,2)," * 10_000 + b"\n"
CONTENT = b"INSERT INTO `user` VALUES (1,'A name');\n" + KEYSTROKES + b"-- the end\n"


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Serves `mirror.body` on loopback, having promised the whole of CONTENT."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            whole = server.files.get(self.path)
            self.send_response(200 if whole or self.path == "/rhu_2014.sql" else 404)
            self.send_header("Content-Length", str(len(whole or CONTENT)))
            self.end_headers()
            self.wfile.write(whole or (server.first.pop() if server.first else server.body))

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.body, server.first, server.files = CONTENT, [], {}
    monkeypatch.setattr("pooch.core.time.sleep", lambda seconds: None)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("AUTHBOOK_MIRROR", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("AUTHBOOK_DATA", str(tmp_path))
    pinned = replace(rhu.DATA_SET, sha256=hashlib.sha256(CONTENT).hexdigest())
    monkeypatch.setattr(rhu, "DATA_SET", pinned)
    yield server
    server.shutdown()
    server.server_close()


def test_a_missing_file_is_downloaded_with_a_progress_bar_and_kept_without_the_names(mirror, tmp_path, capsys):
    assert catalog.locate("rhu").path.read_bytes() == KEYSTROKES
    assert [file.name for file in tmp_path.iterdir()] == ["rhu_2014.sql"]
    assert "100%" in capsys.readouterr().err


def test_an_interrupted_download_leaves_nothing(mirror, tmp_path):
    mirror.body = CONTENT[:5000]
    with pytest.raises(DataUnavailableError, match=r"rhu_2014\.sql"):
        catalog.locate("rhu")
    assert not list(tmp_path.iterdir())


def test_a_download_that_drops_is_tried_again(mirror):
    mirror.first = [CONTENT[:5000], CONTENT[:9000]]
    assert catalog.locate("rhu").path.read_bytes() == KEYSTROKES


def test_a_proxys_sign_in_page_is_a_failed_download(mirror):
    mirror.files["/rhu_2014.sql"] = b"\n<!DOCTYPE html><html><body>Sign in</body></html>"
    assert source_for("rhu", "quick").simulated
    with pytest.raises(DataUnavailableError, match="sign-in"):
        source_for("rhu", "paper")


def test_a_data_set_of_several_files_is_gathered_and_held_to_its_content(mirror, monkeypatch, tmp_path):
    with zipfile.ZipFile(catalog.simulated("mobikey").path) as archive:
        [name] = archive.namelist()
        mirror.files[f"/{name}"] = table = archive.read(name)
    parts = {name: hashlib.sha256(table).hexdigest()}
    monkeypatch.setattr(mobikey, "DATA_SET", replace(mobikey.DATA_SET, url=os.environ["AUTHBOOK_MIRROR"], parts=parts))
    monkeypatch.delenv("AUTHBOOK_MIRROR")
    with pytest.raises(InputError, match="wrong checksum") as refusal:
        catalog.locate("mobikey")
    assert not list(tmp_path.iterdir())
    content = re.search(r"checksum is (\w+)", str(refusal.value.__cause__))[1]
    monkeypatch.setattr(mobikey, "DATA_SET", replace(mobikey.DATA_SET, sha256=content))
    assert catalog.locate("mobikey").load().equals(catalog.simulated("mobikey").load())


def test_a_download_with_the_wrong_checksum_is_an_error_even_for_quick(mirror, tmp_path):
    mirror.body = CONTENT.upper()
    with pytest.raises(InputError, match="wrong checksum"):
        source_for("rhu", "quick")
    assert not list(tmp_path.iterdir())


def test_without_the_file_quick_simulates_and_paper_stops(mirror):
    absent = source_for("motionsense", "recorded")
    assert (absent.simulated, absent.path.exists()) == (False, False)
    assert source_for("motionsense", "quick").simulated
    with pytest.raises(DataUnavailableError, match=r"Save https://.*A_DeviceMotion_data\.zip"):
        source_for("motionsense", "paper")


def test_an_unzipped_folder_is_found(mirror, tmp_path):
    (tmp_path / "A_DeviceMotion_data").mkdir()
    assert catalog.locate("motionsense").path == tmp_path / "A_DeviceMotion_data"


def test_a_whole_dump_loses_its_names_in_the_cache_but_not_in_the_users_folder(mirror, tmp_path, monkeypatch):
    (tmp_path / "rhu_2014.sql").write_bytes(CONTENT)
    assert catalog.locate("rhu").path.read_bytes() == CONTENT
    monkeypatch.setenv("AUTHBOOK_CACHE", str(tmp_path))
    assert catalog.locate("rhu").path.read_bytes() == KEYSTROKES
