"""What players see, in Chromium: their own page on a phone, the results at every width, and pictures for a chat."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import serious_faults
from tests.browser.page_widths import choose_text_size, cut_off
from tests.helpers.busy_club import LONG, UNBROKEN
from tests.helpers.large_event import ODD_NAMES, PAIR, large_event
from tests.helpers.tournaments import Open

PHONE = (360, 640)
# Notes each piece of text that is drawn on a canvas, and whether it is wholly on it.
WATCH_DRAWING = """
  const fillText = CanvasRenderingContext2D.prototype.fillText;
  window.drawn = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const end = this.getTransform().transformPoint({ x: x + this.measureText(text).width, y });
    drawn.push({ text, fits: x >= 0 && end.x <= this.canvas.width && end.y < this.canvas.height });
    fillText.call(this, text, x, y);
  };
"""


def saved_picture(page, button):
    page.evaluate("drawn.length = 0")
    with page.expect_download() as saving:
        page.get_by_role("button", name=button, exact=True).press("Enter")
    with Image.open(saving.value.path()) as picture:
        assert (picture.format, saving.value.suggested_filename[-4:]) == ("PNG", ".png")
        return picture.size, page.evaluate("drawn")


def test_one_of_137_finds_their_name_once_and_the_phone_keeps_up(api, device):
    event = large_event(api, played=0)
    page = device(key=api.link("viewer").key, size=PHONE)
    expect(page.get_by_role("link", name="My table and card")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="My table and card").click()
    expect(page.locator("[data-found] button")).to_have_count(137)
    page.get_by_role("searchbox").fill("ben v")
    expect(page.locator("[data-found] button")).to_have_count(1)
    assert serious_faults(page) == []
    page.get_by_role("button", name=PAIR).click()
    for part in ("Table 3", "against", "Draw tiles"):
        expect(page.locator(".to-play").get_by_text(part)).to_be_in_viewport(ratio=1)
    event.ok("results", table=3, scores=[412, 377])
    expect(page.locator(".news").first).to_contain_text("Won 412–377")
    assert serious_faults(page) == []
    page.goto(f"{event.page}/watch")
    page.get_by_role("link", name="My table and card").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(PAIR)


@pytest.mark.parametrize(
    ("text_size", "tiebreaks", "divisions"),
    [("Largest", [], ""), ("Normal", ["head-to-head", "total-points", "buchholz"], ""), ("Normal", [], "BC")],
)
def test_no_table_of_results_cuts_off_a_figure(api, device, text_size, tiebreaks, divisions):
    event = large_event(api, players=13, tiebreaks=tiebreaks)
    for name in divisions:  # The viewers' page sets divisions side by side.
        added = event.do("add-division", name=name, plan=[{}])["divisions"][-1]["id"]
        event.ok("roster", text=f"{UNBROKEN} {name}\nJo {name}", division=added, present=True)
    event.do("penalty", entrant=event[LONG], round=2, spread=-1254, reason="A phone rang")
    paths = ["standings", "prizes", "pairings?round=3", "watch", f"follow/{event[LONG]}", "follow", "share"]
    paths += [f"watch?show={each}" for each in ("pairings", "names", "standings", "teams", "prizes")]
    page, faults = device(), []
    choose_text_size(page, text_size)
    for path in paths:
        page.goto(f"{event.page}/{path}")
        faults += cut_off(page, also=(320, 360, 1920))
    assert not faults, "\n".join(map(str, faults))


def test_the_saved_web_page_fits_a_phone(api, browser):
    event = large_event(api, players=13, played=5)
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(api.get(f"{event.url}/bulletin.html").text)
        assert (cut_off(page, also=(320,)), serious_faults(page)) == ([], [])


def test_the_pictures_of_137_hold_every_name_and_figure(api, device):
    event = large_event(api, played=1)
    page = device()
    page.add_init_script(WATCH_DRAWING)
    page.goto(f"{event.page}/share?part=standings")
    rows = api.get(f"{event.url}/bulletin.json?part=standings").json["sections"][0]["rows"]
    cells = ["".join((cell["text"] + cell["aside"]).split()) for row in rows for cell in row["cells"]]
    assert (len(rows), [name for name in ODD_NAMES if name not in str(rows)]) == (137, [])

    size, whole = saved_picture(page, "Save the picture")
    assert max(size) < 1.6 * min(size)
    in_parts = []
    for number in range(1, page.locator(".picture-parts canvas").count() + 1):
        size, drawn = saved_picture(page, f"Save part {number}")
        assert max(size) < 1800
        in_parts += drawn
    for drawn in (whole, in_parts):
        letters = "".join("".join(each["text"] for each in drawn).split())
        assert ([cell for cell in cells if cell not in letters], [each for each in drawn if not each["fits"]]) == (
            [],
            [],
        )


def test_the_text_is_copied_on_a_plain_http_network(api, device):
    event = Open(api)
    page = device(f"{event.page}/share?part=pairings", size=PHONE)
    assert serious_faults(page) == []
    page.get_by_role("button", name="Copy the text").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    page.goto(f"{event.page}/follow")
    page.get_by_role("searchbox").press("Control+v")
    assert "Table 1: Ada v Cy" in page.get_by_role("searchbox").input_value()
