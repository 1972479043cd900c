"""The ordinary pages fit every window at every text size, cut off no figure, and fold their navigation on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import serious_faults
from tests.browser.page_widths import choose_text_size, cut_off
from tests.formats.gcg.samples import HORN, gcg
from tests.helpers.busy_club import UNBROKEN, busy_club
from tests.helpers.tournaments import Open

PHONE, LAPTOP = (390, 720), (1280, 720)


@pytest.mark.parametrize(("text_size", "pixels"), [("Normal", 18), ("Largest", 24.75)])
def test_no_page_cuts_off_a_figure(app, device, text_size, pixels):
    paths, page, faults, tables = busy_club(app), device(), [], 0
    choose_text_size(page, text_size)
    expect(page.locator("body")).to_have_css("font-size", f"{pixels}px")
    for path in paths:
        page.goto(path)
        tables += page.locator("table").count()
        faults += cut_off(page)
    page.goto("/games/import")
    miscounted = gcg(HORN.replace("+14 14", "+114 114")).replace(b"Example", UNBROKEN.encode())
    page.get_by_label("Game files").set_input_files({"name": "a.gcg", "mimeType": "text/plain", "buffer": miscounted})
    page.get_by_role("button", name="Import").click()
    expect(page.locator("table")).to_contain_text("114")
    faults += cut_off(page)
    assert not faults, "\n".join(map(str, faults))
    assert tables > 30


def test_a_phone_keeps_every_figure_of_the_standings(app, device):
    page = device(next(path for path in busy_club(app) if path.endswith("/standings")), size=LAPTOP)
    tables = page.locator("tbody")
    on_a_laptop = sorted(" ".join(tables.all_inner_texts()).split())
    page.set_viewport_size({"width": 375, "height": 553})
    assert sorted(" ".join(tables.all_inner_texts()).split()) == on_a_laptop
    assert {"+1238", "−904", "2007"} <= set(on_a_laptop)


@pytest.mark.parametrize("width", [1280, 1440])
def test_a_laptop_shows_the_sections_in_one_row_and_fills_its_width(device, width):
    page = device(size=(width, 720))
    links = page.get_by_role("navigation", name="Main").get_by_role("link").all()
    assert (len(links), len({link.bounding_box()["y"] for link in links})) == (8, 1)
    expect(page.locator(".menu")).to_be_hidden()
    assert page.locator("main").bounding_box()["width"] > 0.9 * width


def test_the_menu_works_by_keyboard_without_javascript(device):
    page = device(size=PHONE, java_script_enabled=False)
    expect(page.get_by_role("navigation", name="Main")).to_have_count(0)
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("Past games")


@pytest.mark.parametrize("size", [(375, 553), (844, 390)])
def test_the_open_menu_stays_in_the_window_and_a_touch_outside_closes_it(device, size):
    page = device(size=size, color_scheme="dark")
    choose_text_size(page, "Largest")
    page.locator(".menu summary").click()
    sections = page.get_by_role("navigation", name="Main")
    box = sections.bounding_box()
    assert min(box["x"], box["y"], size[0] - box["x"] - box["width"], size[1] - box["y"] - box["height"]) >= 0
    sections.get_by_role("link").last.scroll_into_view_if_needed()
    expect(sections.get_by_role("link", name="Set-up")).to_be_in_viewport(ratio=0.9)
    assert serious_faults(page) == []
    page.touchscreen.tap(2, size[1] - 2)
    expect(sections).to_have_count(0)


def test_a_page_that_updates_itself_leaves_its_menu_open(api, device):
    event = Open(api)
    page = device(f"{event.page}/watch", key=api.link("viewer").key, size=PHONE)
    page.locator(".menu summary").click()
    event.finish()
    expect(page.locator("main")).to_contain_text("400–350")
    expect(page.get_by_role("link", name="Set-up")).to_be_visible()
