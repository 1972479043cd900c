"""Keys, cookies, short codes, and what a viewer sees of a game."""

import io
import logging
import re

import pdfplumber
import pytest

from scorekeeper.game import Correct, Exchange, Finish, Pass, Play
from scorekeeper.store.access import short_codes
from scorekeeper.store.db.database import now
from scorekeeper.web import create_app
from tests.helpers.clients import KEY, Pages


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"role": "king"}, 400),
        ({"role": "table"}, 400),
        ({"role": "viewer", "game": "x"}, 400),
        ({"role": "table", "game": "x"}, 404),
    ],
)
def test_a_link_that_makes_no_sense_is_refused(api, body, status):
    assert api.post("/api/links", body).status_code == status


def test_opening_a_link_sets_a_cookie_and_takes_the_key_out_of_the_address(app):
    reply = app.test_client().get(f"/games?player=Ann&key={KEY}")
    assert (reply.status_code, reply.location) == (302, "/games?player=Ann")
    cookie = reply.headers["Set-Cookie"]
    assert re.match(r"scorekeeper-\w{8}=", cookie)
    assert all(part in cookie for part in ("HttpOnly", "SameSite=Lax", "Expires"))


def test_one_cookie_holds_several_links_and_loses_a_revoked_one(app, api):
    first, second = api.new_game(), api.new_game()
    links = [api.link("table", game=game["id"]) for game in (first, second)]
    tablet = Pages(app, links[0].key).open(f"/?key={links[1].key}")
    assert tablet.url == f"/games/{second['id']}"
    assert tablet.open(f"/games/{first['id']}").status == 200
    api.post(f"/api/links/{links[0].link_id}/revoke")
    assert tablet.open(f"/games/{first['id']}").status == 403


def test_a_write_by_cookie_needs_its_csrf_token(api, pages):
    game = api.new_game()
    method, address, fields = pages.open(f"/games/{game['id']}").filled("Pass")
    del fields["csrf_token"]
    entry = {"request_id": "r", "base_seq": 0, "action": {"type": "pass"}}
    assert pages.send(method, address, fields).status == 403
    assert pages.client.post(f"/api/games/{game['id']}/entries", json=entry).status_code == 403
    assert api.game(game)["seq"] == 0


def test_the_directors_key_is_made_once_and_a_new_one_signs_the_old_out(data, monkeypatch):
    pages = Pages(create_app(data))
    monkeypatch.delenv("SCOREKEEPER_KEY")
    again = create_app(data)
    assert again.config["DIRECTOR_KEY"] == create_app(data).config["DIRECTOR_KEY"] != KEY
    pages.client.application = again
    assert pages.open("/").status == 401


def test_flask_run_prints_the_directors_link(data, monkeypatch, capsys):
    monkeypatch.setenv("FLASK_RUN_FROM_CLI", "true")
    monkeypatch.setattr("sys.argv", ["flask", "--app", "scorekeeper.web", "run"])
    create_app(data)
    assert f"/?key={KEY}" in capsys.readouterr().out


def test_no_key_reaches_the_request_log(app, caplog):
    with caplog.at_level(logging.INFO, "werkzeug"):
        logging.getLogger("werkzeug").info('"%s" 302', f"GET /?key={KEY}&x=1 HTTP/1.1")
    assert caplog.messages == ['"GET /?key=hidden&x=1 HTTP/1.1" 302']


def test_every_reply_carries_the_content_security_policy(api):
    for path in ("/", "/api/health", "/nowhere"):
        assert "default-src 'self'" in api.get(path).headers["Content-Security-Policy"]


@pytest.mark.slow
def test_a_viewer_sees_no_rack_until_the_game_is_over(api):
    ended_by_mistake = [Finish(("JJJJ", "KKKK"), confirmed=True), Correct(3, 4, ())]
    game = api.new_game(
        Play("8F", "HORN", rack="HORNQZX"), Exchange(2, "VV", "VVWWYYU"), Pass("ZZQQ"), *ended_by_mistake
    )
    viewer = api.link("viewer")

    def everything(client):
        paths = ("/api/games/{}", "/api/games/{}/game.gcg", "/games/{}/watch", "/games/{}/replay?step=3")
        with pdfplumber.open(io.BytesIO(client.get(f"/api/games/{game['id']}/sheet.pdf").data)) as sheet:
            return "".join(
                [sheet.pages[0].extract_text(), *(client.get(path.format(game["id"])).text for path in paths)]
            )

    racks = ("HORNQZX", "VVWW", "ZZQQ", "JJJJ")
    assert all(rack in everything(api) for rack in racks)
    assert not any(rack in everything(viewer) for rack in racks)
    api.record(game, Finish(confirmed=True))
    assert "HORNQZX" in everything(viewer)


def shown_code(pages, role="judge"):
    pages.open("/connect").press("Make the link", role=role, label="Corner table")
    assert pages.html.select_one(".qr svg")
    return pages.html.select_one("[data-short-code]").get_text()


def join(app, code):
    return Pages(app, None).follow("Type a short code").press("Connect", code=code)


def test_a_short_code_connects_a_tablet_which_is_then_heard_from(app, pages):
    assert join(app, shown_code(pages)).url == "/judge"
    assert "heard from just now" in pages.open("/connect").text


def test_guessing_at_short_codes_is_cut_off(app, pages):
    code = shown_code(pages)
    assert [join(app, "wrong").status for _ in range(6)] == [401] * 5 + [429]
    assert join(app, code).status == 429


def test_guesses_from_many_addresses_use_a_code_up(pages, store):
    code = shown_code(pages).replace(" ", "")
    for guesser in range(short_codes.TRIES_PER_CODE):
        assert short_codes.redeem("wrong", f"guesser {guesser}") is None
    assert short_codes.redeem(code, "an honest tablet") is None


def test_a_short_code_runs_out_and_dies_with_its_link(app, pages, monkeypatch):
    revoked = shown_code(pages)
    pages.open("/connect").press("Revoke")
    assert join(app, revoked).status == 401
    old = shown_code(pages)
    monkeypatch.setattr(short_codes, "now", lambda ahead=0 * short_codes.LIFE: now(ahead + short_codes.LIFE))
    assert join(app, old).status == 401


def test_the_connect_page_says_when_no_tablet_could_connect(app, pages, monkeypatch):
    assert "Tablets cannot connect yet" in pages.open("/connect").text
    monkeypatch.setattr("scorekeeper.web.common.addresses.lan_addresses", lambda: ["laptop.test"])
    app.config["LAN_PORT"] = 7225
    shown_code(pages, "viewer")
    assert "http://laptop.test:7225/watch?key=" in pages.text
