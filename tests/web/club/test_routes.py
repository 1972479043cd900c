"""The club's JSON routes, and who may use each of its routes."""

from datetime import date, timedelta

import pytest

from scorekeeper.store.club import nights
from scorekeeper.store.club.imports.drafts import begin_draft
from scorekeeper.store.db.database import today
from tests.helpers.clients import Api
from tests.helpers.club import hand_in, id_of, start
from tests.helpers.result_files import HEADINGS, send_results
from tests.helpers.tournaments import Open

ANN, BEN = {"name": "Ann", "score": 400}, {"name": "Ben", "score": 350}
RESULT = {"request_id": "one", "date": "2026-03-04", "players": [ANN, BEN]}


def ladder(api, query=""):
    players = api.get(f"/api/ladder{query}").json["players"]
    return [(each["name"], each["games"], each["wins"], each["spread"]) for each in players]


def test_a_result_sent_twice_is_stored_once_even_after_it_is_taken_back(api):
    first, second = api.post("/api/results", RESULT), api.post("/api/results", RESULT)
    assert (first.status_code, second.status_code, second.json) == (201, 200, first.json)
    assert api.post("/api/results", RESULT | {"date": "2026-03-05"}).status_code == 409
    assert ladder(api) == [("Ann", 1, 1, 50), ("Ben", 1, 0, -50)]
    assert api.post(f"/api/results/{first.json['id']}/take-back").json["state"] == "taken-back"
    assert (api.post("/api/results", RESULT).status_code, ladder(api)) == (200, [])


def test_both_dates_count_and_may_be_left_out(api):
    for day in ("03", "04", "05"):
        players = [ANN | {"name": " aNN " if day == "05" else "Ann"}, BEN, {"name": "Cy", "score": 350}]
        api.post("/api/results", {"request_id": day, "date": f"2026-03-{day}", "players": players})
    api.post("/api/results", RESULT | {"friendly": True})
    assert ladder(api) == [("Ann", 3, 3, 150), ("Ben", 3, 0.75, -75), ("Cy", 3, 0.75, -75)]
    queries = ["from=2026-03-04", "to=2026-03-03", "from=2026-03-04&to=2026-03-04", "from=&to="]
    assert [ladder(api, f"?{query}")[0][1] for query in queries] == [2, 1, 1, 3]
    for query in ("from=yesterday", "to=2026-02-30", "to=20260304", "from=2026-03-05&to=2026-03-04"):
        assert api.get(f"/api/ladder?{query}").status_code == 400


@pytest.mark.slow
def test_a_refused_result_changes_nothing(api, subtests):
    tomorrow = str(date.fromisoformat(today()) + timedelta(days=1))
    refused = {
        (400, "malformed"): [
            *({"request_id": each} for each in (None, "", "x" * 129, 7, "a\n")),
            *({"date": each} for each in (None, 20260304, "4 March", "2026-02-30", "2026-W10-3", "0026-03-04")),
            *({"players": each} for each in (None, "Ann", [ANN, "Ben"])),
            *({"players": [ANN, BEN | {"score": each}]} for each in (None, "350", 3.5, True, 10_001, -10_001)),
            *({"players": [ANN, BEN | {"name": each}]} for each in (None, 5, "x" * 101, "a\x00b", "\ud800")),
        ],
        (422, "bad-setup"): [
            *({"players": each} for each in ([], [ANN], [{"name": name, "score": 1} for name in "ABCDE"])),
            *({"players": [ANN, BEN | {"name": each}]} for each in ("", " ", "a NN")),
        ],
        (422, "future-date"): [{"date": tomorrow}],
        (413, "too-large"): [{"more": "x" * 70_000}],
    }
    for expected, changes in refused.items():
        for change in changes:
            with subtests.test(ascii(change)[:80]):
                reply = api.post("/api/results", RESULT | change)
                assert (reply.status_code, reply.json["error"]["code"]) == expected
    assert (ladder(api), "Ann" in api.get("/club/players/list.csv").text) == ([], False)
    assert api.post("/api/results", RESULT | {"date": today()}).status_code == 201


READ = (
    "api.ladder ladder.page ladder.pdf ladder.table ladder.player ladder.records reports.index reports.page "
    "reports.pdf tonight.page ratings.page posting.ladder_page posting.ladder_file posting.night_page "
    "posting.night_file"
)
SCORE = (
    "api.add_result api.take_back results.new results.page results.take_back results.put_back results.game "
    "tonight.presence"
)
RIGHTS = {"viewer": READ.split(), "scorer": [*READ.split(), *SCORE.split()], "table": [], "judge": []}


@pytest.fixture
def things(app, api):
    """A value for each part of an address."""
    event = {"event_id": Open(api, unpaired=True).id}
    imports = [send_results(api, f"{HEADINGS}2024-03-05,Dee,{score},Eli,377").json["id"] for score in (412, 413)]
    with app.app_context():
        nights.open_night()
        game, result = start("Ann", "Ben"), hand_in(Ann=400, Cy=300)
        ids = {"player_id": id_of("Ann"), "table_id": nights.tonight().playing[0].id, "season_id": "none"}
        ids |= {"draft_id": begin_draft("a.csv", b"").id, "import_id": imports[0], "other_import_id": imports[1]}
        return ids | event | {"game_id": game, "result_id": result.id, "date": today(), "extension": "csv"}


def requests_to(app, values):
    for rule in app.url_map.iter_rules():
        if rule.endpoint.startswith("club."):
            own = dict(values)
            if rule.endpoint.startswith("club.posting."):
                own["extension"] = "txt"
            if rule.endpoint == "club.importing.api.take_back":  # The page takes back the other one.
                own["import_id"] = values["other_import_id"]
            path = rule.build({name: own[name] for name in rule.arguments})[1]
            yield from ((rule.endpoint[5:], method, path) for method in sorted(rule.methods - {"HEAD", "OPTIONS"}))


@pytest.mark.slow
@pytest.mark.parametrize("role", ["director", *RIGHTS, None])
def test_each_role_against_every_route(app, api, things, role):
    holder = api.link(role, **({"game": things["game_id"]} if role == "table" else {})) if role else Api(app, None)
    for endpoint, method, path in requests_to(app, things):
        status = holder.client.open(path, method=method, headers=holder.headers).status_code
        if role == "director" or endpoint in RIGHTS.get(role, ()):
            assert status in ((200, 303) if method == "GET" else (200, 303, 400, 422)), (method, path)
        else:
            assert status == (403 if role else 401), (method, path)


FIELDS = (
    "name names status kept use presence size tables players here was key first_day last_day method minimum nights "
    "token date table season before like from players-0-player players-0-score players-1-player players-1-score "
    "division system handicaps rating games when reason ladder group person_id dates"
)


@pytest.mark.slow
@pytest.mark.parametrize("odd", ["\x00", "9" * 300, "0001-01-01", "<b>,é \n", " "])
def test_no_odd_request_gives_a_500(app, api, things, odd):
    fields = dict.fromkeys(FIELDS.split(), odd)
    for values, query in ((things, {}), (things, fields), (dict.fromkeys(things, odd) | {"extension": "csv"}, {})):
        for _, method, path in requests_to(app, values):
            reply = api.client.open(path, method=method, headers=api.headers, data=fields, query_string=query)
            assert reply.status_code < 500, (method, path)
