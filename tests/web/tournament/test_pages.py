"""A director's pages and a table's, without JavaScript."""

import io

import pytest

from scorekeeper.core.errors import DatabaseError
from scorekeeper.store.club.members import add_members
from scorekeeper.web.tournament import page
from tests.helpers.clients import Pages
from tests.helpers.tournaments import ROSTER, Open


@pytest.fixture
def event(api):
    return Open(api)


def pairs(event):
    names = {each["id"]: each["name"] for each in event.now["divisions"][0]["entrants"]}
    matches = event.now["divisions"][0]["rounds"][-1]["matches"]
    return {" ".join(sorted(names[each] for each in match["entrants"])) for match in matches}


def round_page(event, number=1):
    return f"{event.page}/divisions/{event.division}/rounds/{number}"


def test_a_new_event_must_choose_its_word_list_and_a_double_click_makes_one(api, pages):
    pages.follow("Tournaments").follow("New tournament").press("Go on to the players", name="Spring Open")
    assert (pages.status, "Choose the word list" in pages.text, pages.value("name")) == (422, True, "Spring Open")
    sent = pages.filled("Go on to the players", word_list=" paper", dictionary="Chambers")
    assert pages.send(*sent).url == pages.send(*sent).url
    assert len(api.get("/api/events").json["events"]) == 1
    assert "Next: Enter the players" in pages.open("/").text


def test_a_doubtful_row_is_named_and_the_list_is_kept(api, pages):
    event = Open(api, unpaired=True)
    pages.open(f"{event.page}/players").press("Add the players", text="Eli 1500\nFay 1400\neli")
    assert (pages.status, "line 3: eli is also on line 1" in pages.text) == (422, True)
    assert "Fay 1400" in pages.html.select_one("textarea").text
    pages.press("Add the players", text="", file=(io.BytesIO("Name;Rating\nZoë;1400".encode("cp1252")), "list.csv"))
    assert "Entered Zoë." in pages.text


def test_two_people_check_players_in_at_once(app, api, pages):
    event = Open(api, unpaired=True)
    event.do("check-in", present=False)
    doors = [reader.open(f"{event.page}/players") for reader in (pages, Pages(app))]
    for door, name in zip(doors, ("Ada", "Dee"), strict=True):
        door.press("Save who is here", here=[str(event[name])])
    statuses = [each["status"] for each in event.now["divisions"][0]["entrants"]]
    assert statuses == ["active", "entered", "entered", "active"]


def test_the_second_of_two_directors_is_told_and_keeps_what_was_typed(app, event, pages):
    event.finish()
    path = f"{event.page}/matches/{event.match()['id']}"
    second = Pages(app).open(path)
    pages.open(path).press("Save the correction", first="410", reason="Recount")
    assert second.press("Save the correction", first="x", reason="Misread").status == 422
    second.press("Save the correction", first="340")
    assert (second.status, second.value("first"), second.value("reason")) == (409, "340", "Misread")
    assert "corrected to Ada 410, Cy 350" in second.html.select_one("[role=alert]").text
    assert event.record("Ada") == (1, 0, 60)
    second.press("Save the correction")
    assert (event.record("Ada"), "Ada from 1 to 3" in second.text, "Print again" in second.text) == (
        (0, 1, -10),
        True,
        True,
    )


def test_a_typed_slip_echoes_and_a_double_click_stores_one(event, pages):
    sent = pages.open(f"{event.page}/results").filled("Enter", table="2", first="388", second="412", started="1")
    for _ in range(2):
        assert "Ben 388, Dee 412: Dee wins by 24." in pages.send(*sent).text
    assert [row["data-table"] for row in pages.html.select("[data-out] li")] == ["1"]
    assert (event.match(2)["starter"], sum("typed" in line["words"] for line in event.log)) == (event["Dee"], 1)


def test_an_odd_score_and_a_second_result_draw_questions(event, pages):
    pages.open(f"{event.page}/results").press("Enter", table="1", first="40", second="350")
    assert ("40 is a very low score for Ada" in pages.text, event.match()["slip"]) == (True, None)
    pages.press("Yes, that is right").press("Enter", table="1", first="400", second="350")
    assert "Give a reason" in pages.press("Go ahead").text
    pages.press("Go ahead", reason="Dropped a nought")
    assert (event.record("Ada"), event.log[-1]["words"].endswith("Reason: Dropped a nought.")) == ((1, 0, 50), True)


def test_the_answer_to_a_question_reaches_the_match_that_it_was_about(event, pages):
    event.finish()
    pages.open(f"{event.page}/results").press("Enter", table="1", first="300", second="350")
    event.pair()
    pages.press("Go ahead", reason="Misread")
    assert (event.match()["slip"], event.record("Ada")) == (None, (0, 1, -50))


def test_a_tables_second_slip_is_a_dispute_for_the_director(app, event, pages):
    tablet = Pages(app, event.table().key)
    feats = {"feats-0-word": "quixotic", "feats-0-points": "131", "feats-1-bingos": "2"}
    assert "Ada wins by 50" in tablet.press("Send the slip", first="400", second="350", **feats).text
    assert event.match()["slip"]["bingos"] == [0, 2]
    assert "director has been told" in tablet.press("Send the slip", first="300", second="350").press("Go ahead").text
    pages.open(event.page).follow("Open the table").press("Let the result stand")
    assert (event.now["warnings"], event.record("Ada")) == ([], (1, 0, 50))
    assert "QUIXOTIC for 131" in pages.follow("Prizes").text


def test_a_draft_is_changed_by_hand_and_then_published(api, pages):
    event = Open(api, ROSTER + "\nEli 1500", unpaired=True)
    ids = {name: str(event[name]) for name in ("Ada", "Ben", "Cy", "Dee", "Eli")}
    pages.open(event.page).press("Pair round 1").follow("Change").press("Give the bye", one=ids["Ada"])
    assert pairs(event) == {"Cy Eli", "Ben Dee"}
    pages.press("Swap", one=ids["Cy"], other=ids["Ben"])
    assert pairs(event) == {"Ben Eli", "Cy Dee"}
    pages.press("Seat them", one=ids["Dee"], other=ids["Eli"]).press("Release", one=ids["Ben"])
    assert "Still to be paired: Ben, Cy" in pages.text
    pages.press("Pair again").press("Publish")
    assert (pairs(event), event.record("Ada")) == ({"Dee Eli", "Ben Cy"}, (1, 0, 50))


def test_pairing_early_asks_and_no_legal_pairing_offers_the_way_out(api, pages):
    event = Open(api, "Ada\nBen")
    assert "no result yet from table 1" in pages.open(round_page(event, 2)).press("Pair").text
    assert "cannot be paired without a repeat" in pages.press("Pair all the same").text
    assert "drafted 1 pair" in pages.press("Allow 1 repeat").text


def test_a_round_paired_on_a_result_since_corrected_is_offered_again(event, pages):
    event.finish()
    first = event.match()["id"]
    event.pair()
    event.do("correct-result", match=first, scores=[300, 400], reason="Recount")
    assert pairs(event) == {"Ada Ben", "Cy Dee"}
    assert "paired on old standings" in pages.open(event.page).text
    pages.follow("Open round 2").press("Pair again").press("Publish")
    assert pairs(event) == {"Ben Cy", "Ada Dee"}


def test_a_stale_pair_button_does_not_pair_the_round_after(api, pages):
    event = Open(api, unpaired=True)
    pages.open(event.page)
    event.pair()
    event.finish()
    assert (pages.press("Pair round 1").status, len(event.now["divisions"][0]["rounds"])) == (409, 1)


def test_a_manual_round_is_seated_by_hand(api, pages):
    event = Open(api, unpaired=True)
    pages.open(f"{event.page}/divisions/{event.division}").press("Save the rounds", **{"rows-0-system": "manual"})
    pages.open(event.page).follow("Open round 1").press("Seat them", one=str(event["Ada"]), other=str(event["Ben"]))
    pages.press("Pair again").press("Publish")
    assert pairs(event) == {"Ada Ben", "Cy Dee"}


def test_a_round_is_typed_in_from_paper(api, pages):
    event = Open(api, unpaired=True)
    typed = {"rows-0-one": "ada", "rows-0-score": "400", "rows-0-other": "4", "rows-0-against": "380"}
    pages.open(round_page(event)).follow("from paper").press("Publish this round", **typed, **{"rows-1-one": "Bem"})
    assert ("Nobody in division A is called 'Bem'" in pages.text, pages.value("rows-0-score")) == (True, "400")
    assert "no place for Cy" in pages.press("Publish this round", **{"rows-1-one": "Ben"}).text
    pages.press("Publish this round", others="forfeit")
    assert [event.record(name) for name in ("Ada", "Ben", "Cy")] == [(1, 0, 20), (1, 0, 50), (0, 1, -50)]


def test_a_withdrawal_a_return_and_a_latecomer(event, pages):
    pages.open(f"{event.page}/players").follow("Ada")
    assert "Choose what happens" in pages.press("Withdraw").text
    pages.press("Withdraw", unplayed="bye")
    assert (event.record("Ada"), event.record("Cy")) == ((0, 1, -50), (1, 0, 50))
    assert "Ada is here to play" in pages.press("Bring them back").text
    pages.follow("Players").press("Add the latecomer", name="Eli", play_bye="y")
    assert (pairs(event), event.record("Cy")) == ({"Ben Dee", "Cy Eli"}, (0, 0, 0))


def test_a_name_that_is_nearly_a_members_draws_did_you_mean(event, pages, app):
    with app.app_context():
        add_members(["Margaret Hill"])
    pages.open(f"{event.page}/players").press("Add the latecomer", name="Margret Hill")
    assert "Did you mean Margaret Hill?" in pages.text
    answer = pages.html.select_one('[name^="meant:"]')
    pages.press("Add the latecomer", **{answer["name"]: answer["value"]})
    assert event.record("Margaret Hill") == (0, 1, -50)
    save = pages.follow("Ada").html.select_one("[name=prize_class]").find_parent("form").select_one("button")
    assert "Did you mean Margaret Hill?" in pages.press(save, name="Margaret Hil").text


def test_removing_someone_twice_removes_them_once(api, pages):
    event = Open(api, unpaired=True)
    sent = pages.open(f"{event.page}/players/{event['Dee']}").filled("Remove from the roster")
    assert ["Removed Dee." in pages.send(*sent).text for _ in range(2)] == [True, True]


def test_settings_caps_prizes_a_forfeit_and_a_play_off(event, pages):
    pages.open(f"{event.page}/matches/{event.match(2)['id']}").press("Record the forfeit", who="both")
    event.ok("results", table=1, scores=[520, 280])
    typed = {"tiebreaks-0": "buchholz", "gibson": "y", "gibson_spreads": "500, 700"}
    assert "Play has begun" in pages.follow("Options").press("Save the settings", **typed).text
    pages.press("Go ahead")
    assert (event.now["settings"]["tiebreaks"], event.now["settings"]["gibson"]["spreads"]) == (
        ["buchholz"],
        [500, 700],
    )
    assert "changed the settings: nothing" in pages.press("Save the settings").text.lower()
    pages.follow("Rounds").press("Save the rounds", rounds="1", **{"rows-0-cap": "150"}).press("Go ahead")
    pages.follow("Options").follow("Set the prizes")
    pages.press("Save the prizes", **{"rows-0-kind": "high-game", "rows-0-value": "25"})
    assert [event.record(name) for name in ("Ada", "Ben", "Dee")] == [(1, 0, 150), (0, 1, -50), (0, 1, -50)]
    assert "520-280 against Cy" in pages.follow("Prizes").text
    pages.press("Add the play-off", one=str(event["Ada"]), other=str(event["Cy"]))
    pages.follow("Results").follow("Play-off").press("Save the result", first="300", second="500")
    assert (event.record("Ada"), event.now["next_step"]["code"]) == ((1, 0, 150), "finished")
    assert "300–500" in pages.follow("Standings").text


def test_names_stay_text_on_every_page(api, pages):
    event = Open(api, 'Name\n<i>Ada</i>\n<i>Ben"', name="<i>Open")
    event.do("change-division", division=event.division, name="<i>A")
    event.do("add-division", name="<i>B")
    event.finish()
    event.do("correct-result", match=event.match()["id"], scores=[300, 400], reason="<i>why")
    match = f"/matches/{event.match()['id']}"
    own = ["", "/players", "/pairings", "/results", "/standings", "/prizes", "/print", "/setup", "/log", "/watch"]
    for path in ["/", "/events", round_page(event), *(event.page + each for each in [*own, match, f"{match}/table"])]:
        assert (pages.open(path).status, pages.html.select("i")) == (200, []), path


def test_no_odd_form_gives_a_500(api, pages):
    event = Open(api, ROSTER + "\nEli 1500")
    match = f"{event.page}/matches/{event.match()['id']}"
    own = ["players", f"players/{event['Ada']}", "pairings?round=2", "results", "prizes", "setup", "divisions/1"]
    own += ["divisions/1/prizes", "add-rounds"]
    paths = ["/events/new", match, f"{match}/table", round_page(event), f"{round_page(event, 2)}/paper"]
    for path in paths + [f"{event.page}/{each}" for each in own]:
        for form in pages.open(path).html.select("form:not([action])"):
            fields = {each["name"]: each.get("value", "") for each in form.select("[name]")}
            kept = {name: fields[name] for name in ("csrf_token", "do", "revision") if name in fields}
            for value in (None, "", "\x00", "-1", "9" * 40, "1"):
                sent = kept if value is None else dict.fromkeys(fields, value) | kept
                assert pages.client.post(path, data=sent, follow_redirects=True).status_code < 500


def test_a_slip_that_the_database_cannot_store_stays_as_typed(event, pages, monkeypatch):
    def fail(*_):
        raise DatabaseError("Cannot use the database.", "disk is full")

    monkeypatch.setattr(page, "change_event", fail)
    pages.open(f"{event.page}/results").press("Enter", table="1", first="400", second="350")
    assert (pages.status, "disk is full" in pages.text, pages.value("first")) == (503, True, "400")


def test_a_choice_that_is_missing_or_gone_says_what_to_do(event, pages):
    pages.open(f"{event.page}/matches/{event.match()['id']}").press("Record the forfeit")
    assert "Who forfeits: Choose one of these." in pages.text
    pages.open(round_page(event))
    event.do("withdraw", entrant=event["Dee"], unplayed="bye")
    assert "no longer offered" in pages.press("Swap", one=str(event["Ada"]), other=str(event["Dee"])).text
    pages.open("/events/new").press("Go on to the players", name="Open", word_list="gone", date="Tuesday")
    assert [words in pages.text for words in ("no longer offered", "Type a date", "valid")] == [True, True, False]


def test_the_latecomers_form_offers_the_division_that_has_a_bye(event, pages):
    event.ok("roster", text="Name,Division\nEli,B\nFay,B\nGus,B", present=True)
    second = event.now["divisions"][1]["id"]
    event.ok("pair", division=second, revision=event.now["revision"])
    event.do("publish", division=second, round=1)
    assert "With a bye now: Gus in B." in pages.open(f"{event.page}/players").text
    pages.press("Add the latecomer", name="Hal", play_bye="y")
    assert len(event.now["divisions"][1]["rounds"][0]["matches"]) == 2


def test_each_printout_that_a_correction_put_out_of_date_is_a_button_in_a_list(event, pages):
    event.finish()
    pages.open(f"{event.page}/matches/{event.match()['id']}").press(
        "Save the correction", first="300", reason="Recount"
    )
    buttons = pages.html.select(".to-print li > .button")
    assert [each.text for each in buttons] == ["Standings, round 1", "Scorecards (2 changed)", "Wall chart"]


def test_saving_the_prizes_keeps_those_that_the_page_has_no_room_for(api, pages):
    event = Open(api)
    event.do("change-division", division=event.division, prizes=[{"place": place} for place in range(1, 204)])
    pages.open(f"{event.page}/divisions/{event.division}/prizes").press("Save the prizes", **{"rows-0-value": "25"})
    prizes = event.now["divisions"][0]["prizes"]
    assert (prizes[0]["value"], [each["place"] for each in prizes]) == (25, list(range(1, 204)))
