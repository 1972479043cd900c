"""An app on a home screen has no Back button, so a PDF opens in a viewer that has one."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import serious_faults
from tests.browser.measuring import out_of_reach
from tests.helpers.storage import FINISH

ON_A_HOME_SCREEN = "navigator.standalone = true"
CAN_SHARE = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => { window.shared = [file.name, (await file.text()).slice(0, 5)]; };
"""


def leave_frames_empty(route):
    """Chromium's own PDF viewer would load pages from outside the site."""
    if route.request.is_navigation_request():
        route.fulfill(body="<script>print = () => { parent.printed = true; }</script>", content_type="text/html")
    else:
        route.continue_()


@pytest.fixture
def home_screen(device):
    """Opens a page as an iPad's home screen does, and waits for the viewer's code."""

    def open_page(path, also="", **options):
        page = device("/about", **options)
        page.add_init_script(f"{ON_A_HOME_SCREEN}; {also}")
        page.route("**/*.pdf*", leave_frames_empty)
        page.goto(path)
        page.wait_for_function("() => [...document.styleSheets].some(({ href }) => href?.endsWith('pdf-viewer.css'))")
        return page

    return open_page


def viewer(page):
    return page.get_by_role("dialog", name="PDF")


def test_a_sheet_opens_over_the_game_and_back_returns_to_it(api, home_screen):
    game = api.new_game(*FINISH)
    page = home_screen(f"/games/{game['id']}", size=(390, 720))
    link = page.get_by_role("link", name="Sheet", exact=True)
    link.press("Enter")
    expect(viewer(page).get_by_role("button")).to_have_text(["Back", "Print"])
    assert out_of_reach(page.evaluate, ".pdf-viewer button") == []
    page.wait_for_function("() => frames[0].document.scripts.length")
    viewer(page).get_by_role("button", name="Print").press("Enter")
    assert page.evaluate("[window.printed, frames[0].location.pathname]") == [True, link.get_attribute("href")]

    viewer(page).get_by_role("button", name="Back").press("Enter")
    expect(viewer(page)).to_have_count(0)
    assert page.url.endswith(f"/games/{game['id']}")
    expect(page.locator("[inert]")).to_have_count(0)


def test_a_pdf_may_be_framed_by_our_own_pages_and_a_page_by_none(api):
    replies = [api.get(path) for path in ("/blank-sheet.pdf", "/blank-sheets")]
    assert [reply.headers["Content-Security-Policy"].split()[-1] for reply in replies] == ["'self'", "'none'"]


def test_a_form_keeps_its_choices_and_the_file_can_be_shared(home_screen):
    page = home_screen("/blank-sheets", CAN_SHARE)
    page.get_by_label("Players").select_option("3")
    page.get_by_role("button", name="Make the PDF").press("Enter")
    assert "seats=3" in viewer(page).locator("iframe").get_attribute("src")
    viewer(page).get_by_role("button", name="Print or share").click()
    assert page.wait_for_function("() => window.shared").json_value() == ["blank-score-sheet.pdf", "%PDF-"]


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/api/games/none/sheet.pdf", "no such game"),
        ("/blank-sheet.pdf?seats=9", "no such choice"),
        (None, "be reached"),
    ],
)
def test_a_pdf_that_cannot_be_had_says_why_and_is_no_dead_end(api, home_screen, address, said):
    api.new_game(*FINISH)
    page = home_screen("/")
    link = page.get_by_role("link", name="Sheet", exact=True)
    if address:
        link.evaluate("(link, address) => { link.href = address; }", address)
    else:
        page.route("**/sheet.pdf", lambda route: route.abort())
    link.press("Enter")
    expect(viewer(page).get_by_role("status")).to_contain_text(said)
    assert serious_faults(page) == []
    page.keyboard.press("Escape")
    expect(link).to_be_focused()


def test_a_browser_and_a_page_in_a_frame_do_not_load_the_viewer(device):
    page, asked = device("/about"), []
    page.on("request", lambda sent: asked.append(sent.url.rpartition("/")[2]))
    page.goto("/blank-sheets", wait_until="networkidle")
    page.add_init_script(ON_A_HOME_SCREEN)
    framed = '<script type="module" src="/static/js/common/home-screen.js"></script>'
    page.route(
        "**/shell", lambda route: route.fulfill(body='<iframe src="/framed"></iframe>', content_type="text/html")
    )
    page.route("**/framed", lambda route: route.fulfill(body=framed, content_type="text/html"))
    page.goto("/shell", wait_until="networkidle")
    assert (asked.count("home-screen.js"), asked.count("pdf-viewer.js")) == (2, 0)
