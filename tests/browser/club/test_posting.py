"""A night's report and the ladder as pictures, and through a device's share sheet."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from scorekeeper.club.ladder import Season
from scorekeeper.store.club.seasons import save_season
from tests.browser.driving import serious_faults
from tests.browser.page_widths import cut_off
from tests.helpers.busy_club import LONG, UNBROKEN
from tests.helpers.club import hand_in
from tests.helpers.handicaps import rate
from tests.helpers.result_files import HEADINGS, send_results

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


def test_the_saved_web_page_of_many_years_fits_a_phone(app, api, browser):
    rows = [f"2024-03-05,{LONG},{500 + number % 7},{UNBROKEN},{506 if number % 5 else 0}" for number in range(2_500)]
    send_results(api, HEADINGS + "\n".join(rows))
    with app.app_context():
        rate(Ann=1260)
        save_season(Season("", "Ten years", "2016-01-01", "2026-12-31", "percentage"))
        hand_in("2026-01-05", **{LONG: 400, UNBROKEN: 300, "Ann": 200, "Ben": 100})
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(api.get("/club/nights/2026-01-05/report.html").text)
        assert (cut_off(page, also=(320,)), serious_faults(page)) == ([], [])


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
