"""The manual's examples run, and its links lead somewhere."""

import doctest
import re

import pytest

from scorekeeper.game.checks import CODES
from scorekeeper.game.rules import Rules
from tests.helpers.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_example_runs():
    assert doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False) == (0, 4)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.is_file(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_that_the_manual_names_exists(page):
    paths = re.findall(
        r"`((?:scorekeeper|templates|static|tests|scripts|building|tablet)/[\w./-]*)`", page.read_text("utf-8")
    )
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text("utf-8")] == []


def test_the_manual_names_every_option_and_every_refusal():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in (*Rules().options, *CODES) if f"`{name}`" not in manual] == []
