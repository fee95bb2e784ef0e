"""The built book, as a reader's browser sees it."""

import json
import os
import queue
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urldefrag

import pytest
from axe_playwright_python.sync_playwright import Axe
from matplotlib.image import imread
from playwright.sync_api import sync_playwright

from authbook import runtime
from authbook.settings import catalog

PAGES = ["index", *re.findall(r"file: (\S+)", (runtime.BOOK / "_toc.yml").read_text())]
# .ci/run installs the browsers, and is for Linux.
missing = pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip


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
        missing("no Chromium on PATH or in AUTHBOOK_BROWSER")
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


def test_a_search_for_leakage_finds_both_audits_and_quotes_no_code(phone, site):
    phone.goto(f"{site}search.html?q=leakage")
    for name in ("audit/motion", "audit/keystroke"):
        quoted = phone.wait_for_selector(f"#search-results li:has(a[href*='{name}']) .context").inner_text()
        assert "leakage" in quoted
    phone.goto(f"{site}search.html?q=overlap")
    quoted = phone.wait_for_selector("#search-results li:has(a[href*='motion/figure_2']) .context").inner_text()
    assert "=" not in quoted
    assert phone.problems == []


@pytest.mark.parametrize(("button", "link"), [("primary", "Glossary"), ("secondary", "What it means")])
def test_both_sidebars_open_on_a_phone(phone, site, button, link):
    phone.goto(f"{site}audit/motion.html")
    phone.locator(f".{button}-toggle:visible").click()
    phone.locator("dialog[open]").get_by_role("link", name=link).wait_for(timeout=3000)


def test_on_a_phone_a_wide_table_has_a_cue_and_keeps_its_first_column(phone, site):
    phone.goto(f"{site}motion/table_7.html")
    table = phone.locator(".scroll-cue + .result-table").first
    before = table.locator("td").first.bounding_box()["x"]
    assert table.evaluate("box => { box.scrollLeft = 200; return box.scrollLeft }") > 0
    assert table.locator("td").first.bounding_box()["x"] == pytest.approx(before, abs=1)
    assert phone.locator(".result-figure").bounding_box()["width"] >= 600


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_kind_of_page_meets_wcag_aa(phone, site, scheme):
    phone.emulate_media(color_scheme=scheme)
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
    for name, width in {
        "index": 1300,
        "keystroke/table_5": 375,
        "learn/one3a": 1300,
        "manual/own-data": 375,
        "manual/api": 1300,
    }.items():
        phone.set_viewport_size({"width": width, "height": 800})
        phone.goto(f"{site}{name}.html", wait_until="networkidle")
        found = Axe().run(phone, options=options).response["violations"]
        assert [(one["id"], one["nodes"][0]["html"], one["nodes"][0]["failureSummary"]) for one in found] == [], name


def test_links_out_of_the_book_are_well_formed(book):
    pages = [(book / f"{name}.html").read_text() for name in PAGES]
    links = {link for text in pages for link in re.findall(r'href="((?:\w+:|//|www\.)[^"]*)"', text)}
    assert len(links) > 10
    assert [
        link for link in links if not re.fullmatch(r"https://([\w-]+\.)+[a-z]+(/[^\s<>{}]*[^\s.,;)])?/?", link)
    ] == []


# Playwright cannot drive a stock Firefox. So this page opens the others in a frame, and reports to the test's server.
_TOUR = """<!doctype html><iframe width="390" height="800"></iframe><script type="module">
const frame = document.querySelector("iframe"), faults = [];
for (const name of %s) {
  await new Promise((loaded) => { frame.onload = loaded; frame.src = `/${name}.html`; });
  const page = frame.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
  if (!page.querySelector("article h1") || page.documentElement.scrollWidth > 390) faults.push(`${name}: layout`);
  if (all("article img").some((image) => !image.naturalWidth)) faults.push(`${name}: images`);
  if (all("mfrac").some((one) => one.getBoundingClientRect().height < 20)) faults.push(`${name}: equations`);
}
fetch("/report?" + JSON.stringify(faults));
</script>"""
# So that Firefox asks nothing of the network.
_OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def test_every_page_loads_in_firefox(book, tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox:
        missing("no Firefox on PATH")
    reports = queue.Queue()

    class Handler(QuietHandler):
        def do_GET(self):
            if self.path.startswith("/report?"):
                reports.put(json.loads(unquote(self.path.partition("?")[2])))
            if self.path != "/tour":
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            return self.wfile.write((_TOUR % json.dumps(PAGES)).encode())

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=book))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    (tmp_path / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in _OFFLINE.items()))
    command = [
        firefox,
        "--headless",
        "--no-remote",
        "--profile",
        tmp_path,
        f"http://127.0.0.1:{server.server_port}/tour",
    ]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            assert reports.get(timeout=180) == []
        finally:
            process.kill()
            server.shutdown()
            server.server_close()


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
