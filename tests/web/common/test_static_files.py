"""Scripts and styles are served shrunk, and mean the same."""

import re

import pytest

from tests.helpers.paths import ROOT


def test_a_script_comes_without_its_comments_and_is_not_sent_twice(api):
    reply = api.get("/static/js/common/dom.js")
    assert (reply.mimetype, "@param" in reply.text, "export function make(" in reply.text) == (
        "text/javascript",
        False,
        True,
    )
    assert api.get("/static/js/common/dom.js", **{"If-None-Match": reply.headers["ETag"]}).status_code == 304


def test_only_files_of_the_static_folder_are_served(api):
    paths = ["absent.js", "../tests/absent.css", "x" * 300 + ".js", "%00.js"]
    assert [api.get(f"/static/{path}").status_code for path in paths] == [404] * 4


def test_no_script_has_one_template_literal_inside_another():
    scripts = (ROOT / "static" / "js").rglob("*.js")
    assert [path.name for path in scripts if re.search(r"\$\{[^}]*`", path.read_text("utf-8"))] == []


@pytest.mark.parametrize(("theme", "media"), [("", ["(prefers-color-scheme: dark)"]), ("dark", ["all"]), ("light", [])])
def test_the_dark_colours_follow_the_device_unless_a_theme_is_chosen(pages, theme, media):
    pages.open("/settings").press("Save", theme=theme)
    assert [link["media"] for link in pages.open("/").html.select('link[href$="dark.css"]')] == media


def test_no_script_has_a_semicolon_and_brace_that_are_not_the_end_of_a_block():
    scripts = (ROOT / "static" / "js").rglob("*.js")  # The formatter never puts the two side by side in code.
    assert [path.name for path in scripts if ";}" in path.read_text("utf-8")] == []


def test_no_script_has_a_tight_arrow_that_could_be_taken_for_a_function():
    scripts = (ROOT / "static" / "js").rglob("*.js")  # The formatter puts spaces round an arrow in code.
    assert [path.name for path in scripts if ")=>" in path.read_text("utf-8")] == []


def test_needless_brackets_quotes_and_zeros_are_left_out(api):
    assert "export const afterDrawing=work=>" in api.get("/static/js/common/dom.js").text
    styles = api.get("/static/css/games/board.css").text + api.get("/static/css/common/base.css").text
    for kept in ("font-size:.31em", "[data-text-size=large]", '[data-p="2L"]', "font-size:118.75%", "-0.08em"):
        assert kept in styles
