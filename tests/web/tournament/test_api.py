"""The JSON routes of a tournament, and its files."""

import io
import json
import re

import pdfplumber
import pytest
from openpyxl import load_workbook

from scorekeeper.formats.spreadsheet.writing import to_xlsx
from scorekeeper.game import Finish, Points
from scorekeeper.tournament.commands.dispatch import COMMANDS
from scorekeeper.web.tournament import files
from tests.helpers.paths import ROOT, SHARED, needs_shared
from tests.helpers.tournaments import Open
from tests.sheets.tournament.samples import FOR_EVERY_EVENT


@pytest.fixture
def event(api):
    return Open(api)


def take_over(api, *named):
    sent = {"files": [(io.BytesIO(data), name) for name, data in named]}
    return api.client.post("/api/events/import", data=sent, headers=api.headers)


def table(api, event_id):
    divisions = api.get(f"/api/events/{event_id}/standings").json["divisions"]
    return {row["name"]: (row["wins"], row["losses"], row["spread"]) for each in divisions for row in each["players"]}


def test_a_request_sent_again_changes_nothing_and_its_id_serves_no_other(event):
    slip = {"request_id": "one", "table": 1, "scores": [400, 350]}
    first, again = event.post("results", **slip), event.post("results", **slip)
    assert (first.status_code, again.status_code, first.json) == (201, 200, again.json)
    assert first.json["log"][0]["words"] == "Table 1 in round 1: typed Ada 400, Cy 350."
    reused = event.post("results", **slip | {"table": 2})
    assert (reused.status_code, reused.json["error"]["code"]) == (409, "request-reused")


def test_making_an_event_twice_makes_one(api):
    body = {"request_id": "one", "settings": {"name": "X"}}
    assert [api.post("/api/events", body).status_code for _ in range(2)] == [201, 200]
    assert len(api.get("/api/events").json["events"]) == 1


def test_a_stale_command_is_409_only_where_it_would_overwrite(event):
    event.finish()
    seen, matches = event.now["revision"], [event.match(number)["id"] for number in (1, 1, 2)]
    correction = {"type": "correct-result", "scores": [300, 410], "reason": "Recount", "revision": seen}
    replies = [event.post("commands", command=correction | {"match": match}) for match in matches]
    assert [reply.status_code for reply in replies] == [201, 409, 201]
    after = replies[0].json["log"][0]["aftermath"]
    assert {(move["name"], move["old"], move["new"]) for move in after["moved"]} >= {("Ada", 1, 4), ("Cy", 3, 1)}
    assert {page["kind"] for page in after["stale"]} == {"standings", "scorecard", "wall-chart"}


def test_pairing_replaces_no_draft_that_the_sender_has_not_seen(api):
    event = Open(api, unpaired=True)
    seen = event.now["revision"]
    assert [event.post("pair", division=event.division, revision=seen).status_code for _ in range(2)] == [201, 409]


def test_a_roster_is_read_from_a_workbook_or_not_at_all(api, event):
    def send(rows):
        sent = {"request_id": str(len(rows)), "file": (io.BytesIO(to_xlsx(rows, "Entries")), "entries.xlsx")}
        return api.client.post(f"{event.url}/roster", data=sent, headers=api.headers)

    rows = [("Name", "Rating", "Division"), ("Eli", 1200, "B"), ("Fay", "high", "B")]
    assert send(rows).json["error"]["message"].startswith("entries.xlsx, line 3: Fay")
    assert [len(each["entrants"]) for each in send(rows[:2]).json["divisions"]] == [4, 1]


@pytest.mark.parametrize("path", ["event.tou", "divisions/1.t"])
def test_an_event_exported_midway_is_taken_over_and_played_on(api, event, path):
    event.finish()
    taken = take_over(api, (path.rpartition("/")[2], api.get(f"{event.url}/{path}").data)).json
    assert table(api, taken["id"]) == table(api, event.id)
    event.url, event.division = f"/api/events/{taken['id']}", taken["divisions"][0]["id"]
    event.do("add-round", division=event.division)
    assert event.now["next_step"]["code"] == "choose-word-list"
    event.do("change-settings", changes={"dictionary": "Ours"})
    event.pair()
    assert event.match()["entrants"] in ([event["Ada"], event["Ben"]], [event["Ben"], event["Ada"]])


def test_one_bad_file_of_several_is_named_and_nothing_is_stored(api):
    reply = take_over(api, ("a.t", b"Al 1500 2; 400\nBo 1400 1; 300\n"), ("b.t", b"Cy 1500 7; 400\n"))
    assert reply.json["error"]["message"].startswith("b.t, line 1:")
    assert api.get("/api/events").json == {"events": []}


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("name", [*(f"tou/{number}.tou" for number in range(46, 53)), "tsh/01.t", "tsh/04.t"])
def test_awkward_real_events_open_on_every_page(api, name):
    taken = take_over(api, (name[4:], (SHARED / "events" / name).read_bytes())).json
    for page in ("", "/players", "/pairings", "/results", "/standings", "/prizes", "/print", "/setup", "/watch"):
        assert api.get(f"/events/{taken['id']}{page}").status_code == 200, page
    assert all(note[:6] in api.get(f"/events/{taken['id']}").text for note in taken["notes"])


def test_standings_as_a_spreadsheet_keep_a_name_as_text(api):
    event = Open(api, "=Ada 1900\nBen 1800")
    event.finish()
    assert api.get(f"{event.url}/standings.csv").text.splitlines()[1].startswith("A,1,'=Ada,1,0,50,")
    sheet = load_workbook(io.BytesIO(api.get(f"{event.url}/standings.xlsx").data)).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][2:4]] == [("=Ada", "s"), (1, "n")]


@pytest.mark.slow
def test_every_printout_and_the_games_sheets_are_served(api, event):
    assert api.get(f"{event.url}/games.pdf").status_code == 422
    holder, game = event.game()
    holder.record(game, Points(400), Points(300), Finish(confirmed=True))
    for path in ("games.pdf", *(f"printouts/{kind}.pdf" for kind in FOR_EVERY_EVENT)):
        with pdfplumber.open(io.BytesIO(api.get(f"{event.url}/{path}").data)) as pdf:
            text = pdf.pages[0].extract_text()
        assert ("Spring Open" in text, "Ada" in text) == (True, True), path


def test_each_slip_is_given_its_own_tables_link(api, event, monkeypatch):
    given = {}
    monkeypatch.setattr(files, "event_printout", lambda *_, slip_links, **__: given.update(slip_links) or b"")
    api.get(f"{event.url}/printouts/round-pack.pdf")
    holders = {event.match(number)["id"]: event.table(number) for number in (1, 2)}
    assert given == {match: f"http://localhost{each.page}?key={each.key}" for match, each in holders.items()}


ODD = [None, True, -1, 10**30, 1.5, "", "\x00", "\ud800", "x" * 300, [], [1], [[], {}], {}, {"a": 1}]


def test_no_odd_body_or_query_gives_a_500(api, event):
    match = f"{event.url}/matches/{event.match()['id']}"
    bodies = {
        "/api/events": {"settings": {"name": "X"}, "divisions": []},
        f"{event.url}/commands": {"command": {}},
        f"{event.url}/roster": {"text": "Zed", "division": 1, "present": True},
        f"{event.url}/pair": {"division": 1, "revision": 0, "round": 2, "system": "swiss", "after": 0, "seed": 1},
        f"{event.url}/results": {"table": 1, "round": 1, "scores": [1, 2], "winner": None, "high_words": []},
        f"{event.url}/put-away": {"put_away": False},
        f"{match}/slip": {"scores": [1, 2], "starter": None, "revision": 0},
        f"{match}/game": {"starter": None, "by_points": False},
    }
    for path, body in bodies.items():
        for name in ("request_id", *body):
            for number, value in enumerate(ODD):
                assert api.post(path, {"request_id": f"{path}{name}{number}", **body, name: value}).status_code < 500
    for name in ("rules", "options", "word_list", "date", "gibson"):
        for value in ODD:
            assert api.post("/api/events", {"settings": {"name": "X", "rules": "naspa", name: value}}).status_code < 500
    for value in ("-1", "0", "9" * 30, "9" * 5000, "x", "%00"):
        query = "&".join(f"{name}={value}" for name in ("round", "after", "before", "division", "done", "show"))
        pages = ("pairings", "results", "standings", "print", "print/slips.pdf", "log", "watch", f"matches/{value}")
        paths = ("standings", "standings.csv", "log", f"divisions/{value}.t", f"matches/{value}")
        for path in [*(f"{event.page}/{each}" for each in pages), *(f"{event.url}/{each}" for each in paths)]:
            assert api.get(f"{path}?{query}").status_code < 500, path


def test_the_manual_names_every_command_and_its_example_runs(api):
    manual, event_id = (ROOT / "docs/api.md").read_text(encoding="utf-8").partition("## Tournaments")[2], ""
    assert {name for name in COMMANDS if f"`{name}`" not in manual} == {"record-game"}
    for path, body in re.findall(r"POST (\S+) +(.*?)\n(?=POST|GET)", manual.split("```")[1], re.DOTALL):
        reply = api.post(path.replace("ID", event_id), json.loads(body))
        assert reply.status_code == 201, reply.json
        event_id = reply.json["id"]
    assert table(api, event_id) == {"Ada": (1, 0, 35), "Ben": (0, 1, -35)}
