"""Writes the README's findings and picture from the record: `make readme`."""

from authbook import runtime
from authbook.publish import overview, runner
from authbook.publish.answers import answers
from authbook.publish.results import Results, gather
from authbook.settings import catalog

README, PICTURE = runtime.CONTENT / "README.md", runtime.CONTENT / "docs" / "overview.svg"
_START, _END = "<!-- From the record, by `make readme`. -->\n", "\n<!-- End of the findings. -->"


def recorded_results() -> Results:
    """The claims and the findings, as the default book has them."""
    notebooks = [one for one in catalog.notebooks() if one.calls("compare_with_paper") or one.calls("export_findings")]
    executed = runner.execute_all(notebooks, "recorded", runner.prepare_data(notebooks, "recorded"))
    return gather(executed)


def with_findings(readme: str, results: Results) -> str:
    before, after = readme[: readme.index(_START)], readme[readme.index(_END) :]
    return f"{before}{_START}{answers(results, f'![{overview.ALT}](docs/overview.svg)', linked=False)}\n{after}"


if __name__ == "__main__":
    results = recorded_results()
    README.write_text(with_findings(README.read_text("utf-8"), results), "utf-8", newline="\n")
    PICTURE.write_text(overview.svg(results.findings), "utf-8", newline="\n")
