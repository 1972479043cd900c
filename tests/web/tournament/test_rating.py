"""From a rating list to the ratings officer's file, on the pages and in the API."""

import io

import pytest

from scorekeeper.store.backups.verifying import verify
from tests.helpers.storage import sql
from tests.helpers.tournaments import Open

LIST = b"Name,Rating,Member number,Country\nAda Moss,1650,AA000001,GBR\nBen Vale,1502,AA000002,USA\nCy North,1210,,\n"


@pytest.fixture
def event(api):
    event = Open(api, "Ada Moss 1900\nBen Vail 1800\nCy North 1210\nZoë Quill", rounds=1)
    event.finish()
    return event


def load(api, federation="naspa", data=LIST):
    sent = {"file": (io.BytesIO(data), "list.csv")}
    return api.client.post(f"/api/rating-lists/{federation}", data=sent, headers=api.headers)


def entries(event):
    return [(each["name"], each["rating"], each["member_number"]) for each in event.now["divisions"][0]["entrants"]]


def test_a_list_is_reviewed_and_then_fills_in_the_entries(event, pages):
    pages.open(f"{event.page}/rating-list").press("Load the list", file=(io.BytesIO(LIST), "list.csv"))
    assert "Ben Vail, 1800. Did you mean: Ben Vale, 1502, AA000002, USA" in pages.text
    assert "rating 1650 (was 1900), member number AA000001, country GBR" in pages.text
    assert ("Not on the list Zoë Quill" in pages.text, entries(event)[0]) == (True, ("Ada Moss", 1900, ""))
    pages.press("Fill them in", **{f"is-{event['Ben Vail']}": "1"})
    assert "Filled in 2 players" in pages.text
    assert entries(event)[:2] == [("Ada Moss", 1650, "AA000001"), ("Ben Vale", 1502, "AA000002")]
    first, second = event.now["divisions"][0]["entrants"][:2]
    again = Open(event.api, "Ada Moss\nBen Vale", unpaired=True).now["divisions"][0]["entrants"]
    assert [each["player"] for each in again] == [first["player"], second["player"]]
    assert "Load the list" in pages.press("Remove this list").html.select_one(".main").text


def test_a_refused_list_leaves_the_last_one(api, event, pages):
    load(api)
    pages.open(f"{event.page}/rating-list").press("Load the list", file=(io.BytesIO(b"Name,Rating\nAl,x"), "new.csv"))
    assert (pages.status, "new.csv, line 2" in pages.text, "list.csv: 3 listed" in pages.text) == (422, True, True)


def test_a_damaged_list_is_found_by_verify_and_can_be_removed(app, api, event, pages):
    load(api, data=LIST + b"".join(b"Zo\xc3\xab N%d,900,,\n" % number for number in range(450)))
    with app.app_context():
        assert not verify().problems
    sql(app, "UPDATE rating_list SET players = '[7]'")
    with app.app_context():
        changed, unreadable = (each.text for each in verify().problems)
    assert ("rating list of naspa" in changed, "rating list of naspa cannot be read" in unreadable) == (True, True)
    assert pages.open(f"{event.page}/rating-list").press("Remove this list").status == 200


def test_choices_from_a_list_that_has_been_replaced_are_not_applied(api, event, pages):
    load(api)
    pages.open(f"{event.page}/rating-list")
    load(api, data=b"Name,Rating\nSomeone Else,900")
    assert (pages.press("Fill them in").status, entries(event)[0]) == (409, ("Ada Moss", 1900, ""))


def test_the_check_page_mends_what_it_names_and_writes_the_file(api, event, pages):
    load(api)
    pages.open(f"{event.page}/rating")
    assert "4 things to mend first" in pages.text
    names = {"rows-0-name_": "Ben Vale", "rows-1-name_": "Zoe Quill"}
    pages.press("Save and check again", director_id="aa000123", tournament_id="9876", **names)
    assert (
        "Nothing to mend" in pages.text,
        "New players Name these when you send the file. Zoe Quill" in pages.text,
    ) == (True, True)
    assert event.now["settings"]["date"] == "2026-03-14"
    reply = pages.follow("Download the file").reply
    assert "Spring-Open.tsh" in reply.headers["Content-Disposition"]
    assert 'config director_id = "AA000123"' in reply.text


def test_a_refused_name_keeps_what_was_typed(event, pages):
    pages.open(f"{event.page}/rating/wespa").press(
        "Save and check again", **{"rows-0-name_": "Ada Moss", "rows-0-country": "NZL"}
    )
    assert (pages.status, "already entered" in pages.text, pages.value("rows-0-country")) == (422, True, "NZL")


def test_the_api_gives_matches_whose_changes_are_for_edit_entrant(api, event):
    assert api.get(f"{event.url}/rating-list/naspa").json["error"]["code"] == "no-rating-list"
    assert (load(api).json["size"], [each["federation"] for each in api.get("/api/rating-lists").json["lists"]]) == (
        3,
        ["naspa"],
    )
    matches = api.get(f"{event.url}/rating-list/naspa").json["matches"]
    assert [each["kind"] for each in matches] == ["found", "near", "found", "missing"]
    event.do("edit-entrant", entrant=matches[1]["entrant"], changes=matches[1]["candidates"][0]["changes"])
    assert entries(event)[1] == ("Ben Vale", 1502, "AA000002")
    assert api.client.delete("/api/rating-lists/naspa", headers=api.headers).json == {"lists": []}


@pytest.mark.parametrize("federation", ["naspa", "naspa-csw", "wespa", "absp"])
def test_each_federations_file_is_checked_and_can_be_taken_over(api, event, federation):
    check = api.get(f"{event.url}/rating/{federation}").json
    assert (check["ready"], "not-a-to-z" in [each["code"] for each in check["findings"]]) == (False, True)
    sent = {"files": (io.BytesIO(api.get(f"{event.url}/rating/{federation}/file").data), "results")}
    made = api.client.post("/api/events/import", data=sent, headers=api.headers).json
    tables = [
        api.get(f"/api/events/{each}/standings").json["divisions"][0]["players"] for each in (event.id, made["id"])
    ]
    ours, theirs = ([(row["number"], row["wins"], row["spread"]) for row in table] for table in tables)
    assert (ours, made["settings"]["name"]) == (theirs, "Spring Open")


def test_a_file_that_cannot_be_written_is_refused_and_not_offered(api, pages):
    event = Open(api, date=None)
    event.finish()
    assert api.get(f"{event.url}/rating/wespa/file").json["error"]["code"] == "not-expressible"
    assert "Download" not in pages.open(f"{event.page}/rating/wespa").text


def test_two_who_play_as_one_are_no_guest_of_the_club(api):
    event = Open(api, "Ada Moss & Ben Vale\nCy North", unpaired=True)
    assert [bool(each["player"]) for each in event.now["divisions"][0]["entrants"]] == [False, True]
