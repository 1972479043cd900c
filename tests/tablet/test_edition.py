"""The tablet offers all that one device can do, and nothing that needs a second."""

from io import BytesIO
from urllib.parse import urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from scorekeeper.game import Finish, Sign
from scorekeeper.store.access.links import links_in_use
from scorekeeper.tablet.app import TABLET
from scorekeeper.web.common.edition import is_offered
from tests.helpers.busy_club import busy_club
from tests.helpers.clients import Pages
from tests.helpers.games import FIVE_TURNS
from tests.helpers.pdf import Paper
from tests.helpers.tournaments import Open

ROOT = "/our-club/app"


@pytest.fixture
def pages(app):
    return Pages(app, key=None)


def test_each_withheld_name_is_of_a_real_route(app):
    assert [each for each in TABLET.withheld if not any(name.startswith(each) for name in app.view_functions)] == []


def test_whoever_holds_the_device_is_the_director(pages):
    assert pages.open("/backups").status == 200


@pytest.mark.parametrize("path", ["/connect", "/join", "/watch"])
def test_a_page_that_needs_a_server_is_not_there(pages, path):
    assert pages.open(path).status == 404


def addresses_on(html):
    for name in ("href", "src", "action", "formaction", "data-api", "data-plan", "data-clock-at"):
        for element in html.select(f"[{name}]"):
            is_posted = name in ("formaction", "data-plan") or element.get("method") == "post"
            yield "POST" if is_posted else "GET", element[name]


@pytest.mark.slow
def test_under_any_path_every_link_and_form_leads_to_something_that_is_offered(app, open_app, new_home):
    """The club is a server's, as a backup would bring it, so it has links and devices."""
    home = new_home("sqlite")
    server = open_app(home)
    paths = busy_club(server)
    backup = Pages(server).open("/backups").press("Download a backup").reply.data
    assert "Restored" in Pages(app, key=None).open("/backups/restore").press("Restore", file=_file(backup)).text

    client, routes = app.test_client(), app.url_map.bind("tablet", ROOT)
    waiting, seen, strays = list(paths), set(), []
    while waiting:
        path = waiting.pop()
        reply = client.get(path, base_url=f"http://tablet{ROOT}")
        assert reply.status_code < 500, path
        for method, address in addresses_on(BeautifulSoup(reply.text, "html.parser")):
            if address.startswith("#"):
                continue
            target = urlsplit(urljoin(ROOT + path, address)).path
            assert target.startswith(f"{ROOT}/"), (path, address)
            endpoint, _ = routes.match(target.removeprefix(ROOT), method)
            with app.app_context():
                strays += [] if is_offered(endpoint) else [(path, address)]
            is_page = (
                method == "GET" and not target.startswith((f"{ROOT}/api/", f"{ROOT}/static/")) and "." not in target
            )
            if is_page and endpoint not in seen:
                seen.add(endpoint)
                waiting.append(target.removeprefix(ROOT))
    assert strays == []
    assert {"game.page", "watching.replay", "events.table.page", "judge.station"} <= seen


def _file(content):
    return [(BytesIO(content), "club.skbackup")]


def test_a_signed_game_can_be_reopened(api, pages):
    game = api.new_game(*FIVE_TURNS, Finish(confirmed=True), Sign())
    pages.open(f"/games/{game['id']}?plain=1")
    pages.press(pages.html.select_one("form:has([value=reopen]) button"), note="A word was misread")
    assert api.game(game)["signed"] is False


def test_slips_have_no_link_to_scan(app, api, pages):
    event = Open(api, "Ann\nBen\nCy\nDee")
    assert "QR" not in pages.open(f"{event.page}/print").text
    slips = Paper(pages.follow("Four to a page").reply.data)
    assert "Dee" in slips
    assert "Scan" not in slips
    with app.app_context():
        assert links_in_use(event.id) == []


def test_only_the_shell_may_show_a_page_in_a_frame(pages):
    assert "frame-ancestors 'self'" in pages.reply.headers["Content-Security-Policy"]
