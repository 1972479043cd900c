"""What each role may do with a tournament."""

import pytest

from scorekeeper.game import Pass, Play
from tests.helpers.clients import Api, Pages
from tests.helpers.tournaments import Open

WATCHING = {"scorer", "viewer"}
# Who may use each route besides the director.
RIGHTS = {
    **dict.fromkeys(["start.overview", "reports.watch", "files.standings"], WATCHING),
    **dict.fromkeys(["follow.page", "follow.card", "sharing.bulletin"], WATCHING),
    **dict.fromkeys(["api.index", "api.read", "api.standings"], WATCHING),
    **dict.fromkeys(["table.page", "table.of_game", "api.slip", "api.dispute", "api.game"], frozenset({"table"})),
    "api.match": WATCHING | {"table"},
}


@pytest.fixture
def event(api):
    return Open(api)


def requests_to(app, event, table=1):
    match = event.match(table)
    values = {"event_id": event.id, "match_id": match["id"], "game_id": match["game"], "entrant_id": event["Ada"]}
    values |= {"division_id": event.division, "number": 1, "kind": "roster", "form": "csv", "extension": "txt"}
    values |= {"federation": "naspa"}
    for rule in app.url_map.iter_rules():
        if rule.endpoint.startswith("events."):
            path = rule.build({name: values[name] for name in rule.arguments})[1]
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                yield rule.endpoint.removeprefix("events."), method, path


def status(holder, method, path):
    return holder.client.open(path, method=method, headers=holder.headers).status_code


@pytest.mark.slow
@pytest.mark.parametrize("role", ["director", "scorer", "table", "judge", "viewer", None])
def test_each_role_against_every_route(app, api, event, role):
    table, _ = event.game()
    holder = table if role == "table" else api.link(role) if role else Api(app, None)
    for endpoint, method, path in list(requests_to(app, event)):
        allowed = role == "director" or role in RIGHTS.get(endpoint, ())
        expected = {200, 201, 302, 303, 400, 422} if allowed else {403 if role else 401}
        assert status(holder, method, path) in expected, (method, path)


def test_a_tables_link_opens_no_other_match_game_or_event(app, api, event):
    table, _ = event.game()
    _, other_game = event.game("Ben", table=2)
    twin = Open(api)
    twin.game()
    assert twin.match()["id"] == event.match()["id"]
    for _, method, path in [*requests_to(app, event, table=2), *requests_to(app, twin)]:
        assert status(table, method, path) == 403, path
    assert table.send(other_game, Pass()).status_code == 403
    assert twin.table(2).get(f"/api/games/{api.new_game()['id']}").status_code == 403


def test_a_slip_goes_to_the_links_own_match_whatever_it_says(event):
    table = event.table()
    table.post(f"{table.url}/slip", {"request_id": "1", "scores": [400, 300], "match": event.match(2)["id"]})
    assert (event.match()["slip"]["source"], event.match(2)["slip"]) == ("sent", None)


def test_a_scorer_only_watches_an_events_game(app, api, event):
    table, game = event.game()
    game = table.record(game, Play("8F", "HORN", rack="HORNQZX"))
    scorer = api.link("scorer")
    assert scorer.send(game, Pass()).status_code == 403
    assert "rack" not in scorer.game(game)["actions"][0]
    for path in (f"/api/games/{game['id']}/screen", f"/api/games/{game['id']}/game.json"):
        assert scorer.get(path).status_code == 403
    tablet = Pages(app, scorer.key)
    assert tablet.open(f"/games/{game['id']}").url.endswith("/watch")
    assert tablet.open(f"/games/{game['id']}?key={table.key}").url == f"/games/{game['id']}"
    assert "This table in Spring Open" in tablet.text
    assert scorer.send(scorer.new_game(), Pass()).status_code == 201


def test_nobody_but_the_director_sees_a_draft_or_the_words_of_a_dispute(app, api, event, pages):
    event.finish()
    event.do("dispute", match=event.match()["id"], note="Ada peeked")
    event.draft()
    viewer = api.link("viewer")
    seen = viewer.get(event.url)
    assert (len(seen.json["divisions"][0]["rounds"]), "peeked" in seen.text, "next_step" in seen.json) == (
        1,
        False,
        False,
    )
    assert "draft" not in viewer.get("/api/events").text
    assert viewer.get(f"{event.url}/matches/{event.match()['id']}").status_code == 404
    assert event.post(f"matches/{event.match()['id']}/link").status_code == 404
    for reader in (pages, Pages(app, viewer.key)):
        reader.open(f"{event.page}/watch")
        assert ("Round 1" in reader.text, "Round 2" in reader.text, "peeked" in reader.text) == (True, False, False)


def test_a_link_waits_while_its_round_is_taken_back(app, event):
    tablet = Pages(app, event.table().key)
    assert "Ada v Cy" in tablet.text
    event.do("take-back", division=event.division, round=1)
    assert (tablet.open("/").status, "taken back" in tablet.text, "Ada" in tablet.text) == (404, True, False)
    event.do("publish", division=event.division, round=1)
    assert "Ada v Cy" in tablet.open("/").text


def test_tables_links_have_their_own_page_with_short_codes_and_can_be_revoked(app, event, pages):
    old = event.table()
    assert event.table().key == old.key
    assert "table 1" not in pages.open("/connect").text
    code = pages.follow("Tables' links").press("Show codes").html.select_one("[data-short-code]").text
    assert Pages(app, None).open("/join").press("Connect", code=code).url == old.page
    assert "heard from" in pages.follow("All tables").text
    assert pages.press("Revoke").url == f"{event.page}/tables"
    assert (old.get(old.url).status_code, event.table().get(old.url).status_code) == (401, 200)


def test_viewers_poll_without_loading_the_event(api, event):
    viewer, path = api.link("viewer"), f"{event.page}/watch"
    assert path in viewer.get("/watch").text
    tag = {"If-None-Match": viewer.get(path).headers["ETag"]}
    assert viewer.get(path, **tag).status_code == 304
    event.finish()
    assert "400–350" in viewer.get(path, **tag).text
