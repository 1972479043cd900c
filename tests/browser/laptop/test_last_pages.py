"""The pages of a laptop's own server, and above all those that must look right when the server has gone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, serious_faults
from tests.helpers.laptop import Laptop
from tests.helpers.storage import damage_table, run

PAPER = {"light": "rgb(247, 243, 234)", "dark": "rgb(23, 26, 25)"}


@pytest.fixture
def laptop(new_home, tmp_path):
    home = new_home("sqlite")
    assert run(home, "backup", tmp_path / "club.skbackup").exit_code == 0
    with Laptop(home.folder, tmp_path) as made:
        yield made


@pytest.fixture(params=["light", "dark"])
def theme(request):
    return request.param


@pytest.fixture
def page(browser, theme, open_windows):
    """A phone's page. Anything that fails to load, or that the security policy blocks, fails the test."""
    context = browser.new_context(viewport={"width": PHONE[0], "height": PHONE[1]}, color_scheme=theme)
    context.set_default_timeout(60_000)
    faults = []
    open_windows.append(page := context.new_page())
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    yield page
    context.close()
    assert faults == []


def press(page, label):
    with page.expect_navigation():
        page.get_by_role("button", name=label, exact=True).press("Enter")


def check_looks(page, theme):
    expect(page.locator("body")).to_have_css("background-color", PAPER[theme])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert serious_faults(page) == []


def test_from_a_damaged_database_to_tablets_let_in_and_a_stop(laptop, page, theme):
    damage_table(laptop.folder, 700)
    start = laptop.double_click()
    page.goto(*laptop.opened(1))
    check_looks(page, theme)
    page.get_by_label("Backup file").set_input_files(laptop.scratch / "club.skbackup")
    press(page, "Restore")
    expect(page.get_by_role("link", name="New game").first).to_be_visible(timeout=60_000)  # After its progress.

    page.goto(f"http://127.0.0.1:{laptop.port}/connect")
    check_looks(page, theme)
    press(page, "Let tablets in")
    expect(page.get_by_text("Tablets are let in")).to_be_visible()
    check_looks(page, theme)

    page.goto(f"http://127.0.0.1:{laptop.port}/stop")
    check_looks(page, theme)
    press(page, "Stop Scorekeeper")
    assert start.status() == 0
    expect(page.get_by_role("heading")).to_have_text("Scorekeeper has stopped")
    check_looks(page, theme)
