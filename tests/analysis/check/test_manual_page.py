"""docs/checks.md ends with the checks' docstrings. Run this file to write them there."""

from pathlib import Path

from verifier.analysis.check import CHECKS

PAGE = Path(__file__).parents[3] / "docs" / "checks.md"
HEADING = "## The checks\n"


def reference():
    rows = [f"| [`{c.name}`](#{c.name}) | {c.level} | {c.summary} |\n" for c in CHECKS.values()]
    pages = [f"\n### {c.name}\n\n{c.summary}. Level: {c.level}.\n\n{c.page}\n" for c in CHECKS.values()]
    return "".join([HEADING, "\n| Check | Level | Finds |\n|---|---|---|\n", *rows, *pages])


def test_the_manual_has_each_checks_docstring():
    assert PAGE.read_text(encoding="utf-8").endswith(reference())


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text(encoding="utf-8").partition(HEADING)[0] + reference(), encoding="utf-8")
