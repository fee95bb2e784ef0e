"""The built book, as a reader's browser sees it."""

import os
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urldefrag

import pytest
from matplotlib.image import imread
from playwright.sync_api import sync_playwright

from authbook import runtime
from authbook.settings import catalog

PAGES = ["index", *re.findall(r"file: (\S+)", (runtime.BOOK / "_toc.yml").read_text())]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def site(book):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=book))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/"
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("AUTHBOOK_BROWSER", ""), "chromium", "google-chrome", "chromium-browser"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH or in AUTHBOOK_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic", "--disable-gpu"])


@pytest.fixture
def phone(browser, site):
    """A narrow window that gathers errors, and stops and gathers any request that would leave the book."""
    page = browser.new_page(viewport={"width": 375, "height": 700})
    page.problems = []
    page.route(
        lambda url: not url.startswith(site), lambda route: (page.problems.append(route.request.url), route.abort())
    )
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on("console", lambda message: message.type == "error" and page.problems.append(message.text))
    yield page
    page.close()


def test_every_page_loads_whole_and_fits_a_phone(phone, site, book):
    for name in PAGES:
        phone.goto(f"{site}{name}.html")
        assert phone.problems == [], name
        assert phone.evaluate("document.documentElement.scrollWidth") <= 375, name
        assert phone.evaluate("[...document.querySelectorAll('article img')].every(i => i.naturalWidth && i.alt)"), name
        for link in phone.evaluate("[...new Set([...document.links].map(link => link.href))]"):
            if link.startswith(site):
                path, anchor = urldefrag(unquote(link.removeprefix(site)))
                assert (book / path).is_file(), (name, link)
                assert not anchor or f'id="{anchor}"' in (book / path).read_text(), (name, link)


def test_search_finds_a_page(phone, site):
    phone.goto(f"{site}search.html?q=Killourhy")
    phone.wait_for_selector("#search-results a[href*='cmu_benchmark']")
    assert phone.problems == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_figures_and_tables_are_legible_in_both_themes(phone, site, book, scheme):
    phone.emulate_media(color_scheme=scheme)
    phone.goto(f"{site}motion/table_7.html")
    assert phone.evaluate("document.documentElement.dataset.theme") == scheme

    def style(selector, name):
        return phone.eval_on_selector(selector, "(element, name) => getComputedStyle(element)[name]", name)

    def lightness(colour):
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 765

    assert style(".result-figure", "filter") == "none"
    assert imread(book / "files/motion/table_7/accuracy.png")[0, 0].tolist() == [1, 1, 1, 1]
    assert style(".cell_output .text_html", "backgroundColor") == "rgba(0, 0, 0, 0)"
    assert abs(lightness(style(".result-table td", "color")) - lightness(style("body", "backgroundColor"))) > 0.6


def test_pages_offer_their_files_and_show_no_noise(book):
    for notebook in catalog.notebooks():
        text = (book / f"{notebook.name}.html").read_text()
        assert f"files/{notebook.name}/{notebook.path.name}" in text
        assert notebook.part == "check" or list((book / "files" / notebook.name).glob("*.csv")), notebook.name
        assert "Rerun this page" in text
        assert not re.search(r'class="output (stream|stderr|text_plain|traceback)', text), notebook.name
        assert not re.search(r"\bnan\b", re.sub(r"<[^>]*>", " ", text)), notebook.name
        for path in (runtime.CONTENT, runtime.cache_folder(), book):
            assert f"{path}/" not in text, notebook.name
