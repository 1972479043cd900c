"""The ordinary pages fit every window at every text size, cut off no figure, and fold their navigation on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import serious_faults
from tests.formats.gcg.samples import HORN, gcg
from tests.helpers.busy_club import UNBROKEN, busy_club
from tests.helpers.tournaments import Open

WIDTHS = (375, 390, 820, 1280)
PHONE, LAPTOP = (390, 720), (1280, 720)

# The narrowest windows in which the page keeps its wide layouts, where those are at their tightest.
TIGHTEST = """() => [...document.querySelectorAll("link[media*=width]")]
  .map((link) => Math.floor(16 * parseFloat(link.media.split(":")[1])) + 1)"""

CUT_OFF = r"""() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways"] : [];
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  for (const table of document.querySelectorAll("table")) {
    if (!within(table.getBoundingClientRect(), table.parentElement.getBoundingClientRect())) {
      faults.push("A table is wider than its frame");
    }
  }
  for (const cell of document.querySelectorAll("tbody th, td, .headline dd, .feats b")) {
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const figure of texts.currentNode.data.matchAll(/(?<!\S)[-+]?\d[-–:.,%\d]*(?!\S)/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, figure.index);
        range.setEnd(texts.currentNode, figure.index + figure[0].length);
        const lines = [...range.getClientRects()];
        let whole = lines.length === 1 && within(lines[0], cell.getBoundingClientRect());
        for (let frame = cell; whole && frame; frame = frame.parentElement) {
          if (getComputedStyle(frame).overflowX !== "visible") whole = within(lines[0], frame.getBoundingClientRect());
        }
        if (!whole) faults.push(figure[0]);
      }
    }
  }
  for (const field of document.querySelectorAll("td input[type=number]")) {
    if (field.scrollWidth > field.clientWidth) faults.push(field.value);
  }
  return faults;
}"""


def choose_text_size(page, size):
    page.goto("/settings")
    page.get_by_label(size, exact=True).check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text("Saved.")


def cut_off(page):
    """What is cut off, at each width."""
    page.evaluate("document.querySelectorAll('main details:not(.menu)').forEach((each) => { each.open = true })")
    faults = []
    for width in sorted({*WIDTHS, *page.evaluate(TIGHTEST)}):
        page.set_viewport_size({"width": width, "height": 720})
        faults += [(page.url, width, fault) for fault in page.evaluate(CUT_OFF)[:3]]
    return faults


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
    on_a_laptop = sorted(page.locator("tbody").inner_text().split())
    page.set_viewport_size({"width": 375, "height": 553})
    assert sorted(page.locator("tbody").inner_text().split()) == on_a_laptop
    assert {"+1338", "-904", "2007"} <= set(on_a_laptop)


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
