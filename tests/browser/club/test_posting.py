"""A night's report and the ladder as pictures, and through a device's share sheet."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import serious_faults
from tests.helpers.club import hand_in

# Stands in for a share sheet, which Chromium on Linux lacks. It notes what it is given, and then does `outcome`.
SHARE_SHEET = """
  window.shared = [];
  navigator.canShare = ({ files }) => files.length === 1;
  navigator.share = async ({ text, files: [file] = [] }) => {
    shared.push(text ?? [file.name, file.type, (await file.text()).slice(0, 15)].join(" "));
    if (window.outcome) throw new DOMException("", window.outcome);
  };
"""


@pytest.fixture
def page(app, device):
    with app.app_context():
        hand_in("2026-01-05", Ann=400, Ben=300)
    return device(size=(360, 640))


def press(page, button):
    page.get_by_role("button", name=button, exact=True).press("Enter")


def test_without_a_share_sheet_the_picture_is_saved(page):
    page.goto("/club/nights/2026-01-05/share")
    with page.expect_download() as saving:
        press(page, "Save the picture")
    with Image.open(saving.value.path()) as picture:
        assert (picture.format, saving.value.suggested_filename) == ("PNG", "Club-night-2026-01-05.png")
    expect(page.get_by_role("button", name="Share")).to_have_count(0)
    assert serious_faults(page) == []


def test_a_share_sheet_is_given_the_picture_the_page_and_the_text(page):
    page.add_init_script(SHARE_SHEET)
    page.goto("/club/ladder/share")
    for count, button in enumerate(("Share the picture", "Share the web page", "Share the text"), 1):
        press(page, button)
        page.wait_for_function("count => shared.length === count", arg=count)
    picture, web_page, text = page.evaluate("shared")
    assert picture.startswith("Ladder-All-time.png image/png \ufffdPNG")
    assert web_page.lower() == "ladder-all-time.html text/html <!doctype html>"
    assert "1. Ann: 1–0, +100" in text


def test_a_share_sheet_that_will_not_open_leaves_the_picture_as_a_download(page):
    page.add_init_script(SHARE_SHEET + "window.outcome = 'NotAllowedError';")
    page.goto("/club/ladder/share")
    with page.expect_download() as saving:
        press(page, "Share the picture")
    assert saving.value.suggested_filename == "Ladder-All-time.png"
