"""Every route and method against every kind of link, and what a viewer is never shown by any of them."""

import io
import zipfile

import pdfplumber
import pytest

from scorekeeper.game import Exchange, Pass, Play
from scorekeeper.laptop import stop_views, switch_views
from scorekeeper.store.club import nights
from scorekeeper.store.db.database import today
from tests.helpers.clients import KEY, Api, Pages
from tests.helpers.club import hand_in, id_of
from tests.helpers.rights import LET_IN, RIGHTS, allowed, make_views_idle, requests_to
from tests.helpers.tournaments import Open

pytestmark = pytest.mark.slow


@pytest.fixture
def whole_app(app):
    """The app with the routes that only a laptop has. Ask for this before any fixture that sends a request."""
    for module in (stop_views, switch_views):
        app.register_blueprint(module.blueprint)
    return app


def wrong_answers(app, holder, is_let_in, refusal=403, **values):
    """Send every request, and return those that were not let in or refused as `is_let_in(endpoint, path)` says."""
    make_views_idle(app)
    wrong = []
    for endpoint, method, path in requests_to(app, **values):
        status = holder.client.open(path, method=method, headers=holder.headers).status_code
        if status != (LET_IN if is_let_in(endpoint, path) else refusal):
            wrong.append((endpoint, method, path, status))
    return wrong


def test_the_table_has_every_route_and_no_other(whole_app):
    assert set(whole_app.view_functions) == set(RIGHTS)


@pytest.mark.parametrize("role", ["director", "scorer", "judge", "viewer"])
def test_each_role_against_every_route(whole_app, api, role):
    holder, game = api.link(role), api.new_game()
    assert wrong_answers(whole_app, holder, lambda endpoint, _: allowed(role, endpoint), game_id=game["id"]) == []


@pytest.mark.parametrize("stranger", ["no key", "a wrong key", "a revoked link", "a revoked link's cookie"])
def test_a_stranger_gets_401_from_all_but_the_public_routes(whole_app, api, stranger):
    revoked = api.link("director")
    holder = Api(whole_app, {"a wrong key": "güess", "a revoked link": revoked.key}.get(stranger))
    if "cookie" in stranger:
        holder.client = Pages(whole_app, revoked.key).client
    api.post(f"/api/links/{revoked.link_id}/revoke")
    assert wrong_answers(whole_app, holder, lambda endpoint, _: allowed(None, endpoint), 401) == []


def test_a_casual_tables_link_opens_its_own_game_and_no_other_game_or_match(whole_app, api):
    own, other, event = api.new_game()["id"], api.new_game()["id"], Open(api)
    table, match = api.link("table", game=own), {"event_id": event.id, "match_id": event.match()["id"]}

    def is_let_in(endpoint, path):
        return allowed("table", endpoint) and other not in path and event.id not in path

    for game_id in (own, other):
        assert wrong_answers(whole_app, table, is_let_in, game_id=game_id, **match) == []


def test_an_events_table_opens_its_own_match_and_game_and_no_other(whole_app, api):
    event, twin = Open(api), Open(api)
    (table, game), (_, other_game) = event.game(), event.game("Ben", table=2)
    own = {"game_id": game["id"], "event_id": event.id, "match_id": event.match()["id"]}
    next_table = own | {"game_id": other_game["id"], "match_id": event.match(2)["id"]}
    assert twin.match()["id"] == own["match_id"]
    others = (other_game["id"], twin.id, f"/matches/{next_table['match_id']}")

    def is_let_in(endpoint, path):
        return allowed("table", endpoint) and not any(each in path for each in others)

    for values in (own, next_table, own | {"event_id": twin.id}):
        assert wrong_answers(whole_app, table, is_let_in, **values) == []


def test_a_scorer_is_a_viewer_at_an_events_game(whole_app, api):
    scorer, game_id = api.link("scorer"), Open(api).game()[1]["id"]

    def is_let_in(endpoint, path):
        return allowed("viewer" if game_id in path else "scorer", endpoint)

    assert wrong_answers(whole_app, scorer, is_let_in, game_id=game_id) == []


def test_every_change_by_cookie_needs_its_csrf_token(whole_app, pages):
    make_views_idle(whole_app)
    for endpoint, method, path in requests_to(whole_app):
        is_safe = method in ("GET", "HEAD") or allowed(None, endpoint)
        assert pages.client.open(path, method=method).status_code == (LET_IN if is_safe else 403), (method, path)


def text_of(reply):
    if reply.mimetype == "application/pdf":
        with pdfplumber.open(io.BytesIO(reply.data)) as pdf:
            return " ".join(page.extract_text() for page in pdf.pages)
    if zipfile.is_zipfile(io.BytesIO(reply.data)):
        with zipfile.ZipFile(io.BytesIO(reply.data)) as workbook:
            return " ".join(workbook.read(name).decode() for name in workbook.namelist())
    return reply.text


def test_no_route_shows_a_viewer_a_rack_a_draft_a_dispute_or_a_key(app, api):
    turns = (Play("8F", "HORN", rack="HORNQXZ"), Exchange(2, "VV", "UVVWWYY"), Pass("JKQZ"))
    event = Open(api, rounds=4)
    event.finish()
    event.do("dispute", match=event.match()["id"], note="Ada peeked")
    event.do("warning", entrant=event["Ben"], round=1, reason="Ben hummed")
    disputed = event.match()["id"]
    event.pair()
    table, game = event.game()
    games = [table.record(game, *turns)["id"], api.new_game(*turns)["id"]]
    event.ok("pair", division=event.division, revision=event.now["revision"], confirmed=True)
    drafted = event.match()["id"]
    event.do("move-match", match=drafted, table=777)
    with app.app_context():
        nights.open_night()
        hand_in(Ann=400, Cy=300)
        things = {"event_id": event.id, "entrant_id": event["Ada"], "player_id": id_of("Ann"), "date": today()}
    secrets = ["HORNQXZ", "UVVWWYY", "JKQZ", "peeked", "hummed", '"table":777', ">777<", "able 777", table.key, KEY]
    viewer = api.link("viewer")

    def shown_to(holder):
        places = zip(games, (disputed, drafted), ("csv", "xlsx"), strict=True)
        paths = {
            path + query
            for game_id, match_id, form in places
            for endpoint, method, path in requests_to(app, game_id=game_id, match_id=match_id, form=form, **things)
            for query in ("", "?round=3&after=3&step=3", "?show=names")
            if method == "GET" and allowed("viewer", endpoint)
        }
        replies = {path: holder.get(path) for path in paths}
        assert [path for path, reply in replies.items() if reply.status_code >= 500] == []
        texts = {path: text_of(reply) for path, reply in replies.items()}
        return {secret: path for path, text in texts.items() for secret in secrets if secret in text}

    assert {"HORNQXZ", "UVVWWYY", "JKQZ", "peeked", "hummed", '"table":777'} <= set(shown_to(api))
    assert shown_to(viewer) == {}
