"""The club's pages without JavaScript: forms that keep what was typed, and files."""

import io
from datetime import date, timedelta
from urllib.parse import urljoin

import pytest
from openpyxl import load_workbook

from scorekeeper.formats.spreadsheet.writing import to_xlsx
from scorekeeper.game import Finish, Points
from scorekeeper.store.club import members, nights, seasons
from scorekeeper.store.db.database import today
from tests.helpers.clients import Pages
from tests.helpers.club import enter, hand_in, id_of, listed, standings, start
from tests.helpers.tournaments import Open

SAVE = "Save the result"


@pytest.fixture(autouse=True)
def _members(app):
    with app.app_context():
        members.add_members(["Margaret Okafor", "Ben", "Cy", "Dee"])


@pytest.fixture
def ask(app):
    """Calls a store function apart from any request, whose links would otherwise outlive it."""

    def call(function, *arguments, **keywords):
        with app.app_context():
            return function(*arguments, **keywords)

    return call


def typed(*rows):
    return {
        f"players-{seat}-{part}": str(value)
        for seat, row in enumerate(rows)
        for part, value in zip(("player", "score"), row, strict=True)
    }


def test_a_near_name_draws_did_you_mean_and_either_answer_is_taken(pages, ask):
    for answer, scores in ((ask(id_of, "Margaret Okafor"), 400), ("new", 410)):
        pages.open("/club/results/new").press(SAVE, **typed(("Margret Okafor", scores), ("ben", 300)))
        assert (pages.status, pages.value("players-0-score")) == (422, str(scores))
        assert "Did you mean Margaret Okafor?" in pages.press(SAVE).text
        assert "Saved" in pages.press(SAVE, **{"meant:margretokafor": answer}).text
    assert ask(standings) == {"Margret Okafor": (1, 1, 110), "Margaret Okafor": (1, 1, 100), "Ben": (2, 0, -210)}


def test_the_new_game_form_asks_too_and_knows_one_person_under_two_names(pages, ask):
    names = {"seats-0-player": "Ben", "seats-1-player": "Cy", "seats-1-teammates": "Margaret"}
    assert "Did you mean Margaret Okafor?" in pages.open("/games/new").press("Start", **names).text
    answer = {"meant:margaret": ask(id_of, "Margaret Okafor")}
    assert "is here twice" in pages.press("Start", **answer, **{"seats-0-player": "margaret okafor"}).text
    assert "Ben v Cy & Margaret Okafor" in pages.press("Start", **{"seats-0-player": "Ben"}).text
    assert "Margaret" not in ask(listed)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (typed(("Ben", 400), (" BEN", 300)), "BEN is here twice"),
        (typed(("Ben", 400), ("Cy", 300)) | {"date": "2999-01-01"}, "in the future"),
        (typed(("Ben", 400), ("Cy", "")), "Type the final score"),
        (typed(("Ben", 400), ("Cy", "3oo")), "Type a whole number"),
        (typed(("Ben", 400), ("Cy", 300), ("", 200)), "Each score needs a name"),
        (typed(("Ben", 400)), "two to four players"),
    ],
)
def test_a_bad_result_is_refused_with_the_form_kept(pages, ask, fields, message):
    assert message in pages.open("/club/results/new").press(SAVE, **fields).text
    assert (pages.status, ask(standings)) == (422, {})
    assert {name: pages.value(name).strip() for name in fields} == {name: fields[name].strip() for name in fields}
    assert not pages.html.select("details .error")


def test_a_result_of_the_day_after_tomorrow_is_in_the_future(pages):
    day = date.fromisoformat(today()) + timedelta(2)
    pages.open("/club/results/new").press(SAVE, **typed(("Ben", 400), ("Cy", 300)) | {"date": str(day)})
    assert (pages.status, "in the future" in pages.text) == (422, True)


def test_a_double_click_stores_one_result_and_the_same_slip_typed_again_draws_a_question(pages, ask):
    fields = typed(("Ben", 400), ("Cy", 300))
    sent = pages.open("/club/results/new").filled(SAVE, **fields)
    assert [pages.send(*sent).status for _ in range(2)] == [200, 200]
    assert "already have a result" in pages.press(SAVE, **fields).text
    assert ask(standings)["Ben"][0] == 1
    pages.press("It is right: save it")
    assert ask(standings)["Ben"][0] == 2


def test_a_wrong_result_is_corrected_taken_back_and_put_back(pages, ask):
    pages.open("/club/results/new").press(SAVE, **typed(("Ben", 400), ("Cy", 300))).follow("Ben\N{NO-BREAK SPACE}400")
    pages.press("Save the correction", **{"players-1-score": "430"}).press("Take this result back")
    assert (ask(standings), "Ben 400, Cy 300" in pages.text) == ({}, True)
    pages.press("Put it back")
    assert ask(standings)["Cy"] == (1, 1, 30)


def test_a_game_is_marked_friendly_from_its_own_page(pages, ask):
    game = ask(enter, ask(start, "Ben", "Cy"), Points(30), Finish(confirmed=True))
    pages.open(f"/games/{game}").follow("mark as friendly").press("Mark as friendly")
    assert ask(standings) == {}
    pages.follow("Back to the game").follow("make it count").press("Make it count")
    assert list(ask(standings)) == ["Ben", "Cy"]


def test_members_come_from_a_spreadsheet_and_a_bad_list_adds_nobody(pages, ask):
    pages.open("/club/players/import").press("Check the list", names="Eli\nFay\nGus Lee, Hal Roy")
    assert ("line 3" in pages.text, "Fay" in pages.html.textarea.text, len(ask(listed))) == (True, True, 4)
    book = to_xlsx([["First name", "Surname", "Phone"], ["Eli", "Roth", "1"], ["margaret", "OKAFOR", "2"]], "Members")
    pages.press("Check the list", file=(io.BytesIO(book), "members.xlsx")).press("Add them")
    assert ("Added 1 member. 1 already on the list." in pages.text, ask(listed)["Eli Roth"]) == (True, "member")


def test_members_names_are_read_as_on_a_roster(pages, ask):
    pages.open("/club/players/import").press("Check the list", names="Moss, Ada\nGus Vale 1650").press("Add them")
    assert {"Ada Moss", "Gus Vale"} < set(ask(listed))


DOUBTFUL = "Ada,Moss\nGus,Vale"


def answers(pages):
    return [radio["value"] for radio in pages.html.select("[name=answer]")]


@pytest.mark.parametrize("uploaded", [False, True])
def test_a_doubtful_column_draws_a_question_that_loses_nothing_typed_or_uploaded(pages, ask, uploaded):
    book = io.BytesIO(to_xlsx([line.split(",") for line in DOUBTFUL.splitlines()], "Members"))
    sent = {"names": "Hal", "file": (book, "members.xlsx")} if uploaded else {"names": DOUBTFUL}
    pages.open("/club/players/import").press("Check the list", **sent)
    for _ in range(2):
        assert (pages.status, pages.html.textarea.text.split()) == (422, sent["names"].split())
        assert (len(ask(listed)), pages.html.select("[name=answer][checked]")) == (4, [])
        pages.press("Check the list")
    [answer] = [label.input["value"] for label in pages.html.select("label.choice") if "Ada Moss" in label.text]
    assert "Added 2 members." in pages.press("Check the list", answer=answer).press("Add them").text
    assert {"Ada Moss", "Gus Vale"} < set(ask(listed))


def test_an_answer_about_one_list_is_not_applied_to_a_new_file(pages, ask):
    pages.open("/club/players/import").press("Check the list", names=DOUBTFUL)
    pages.press("Check the list", answer=answers(pages)[0], file=(io.BytesIO(b"Eli,Roth\nFay,Lee"), "other.csv"))
    assert ("other.csv" in pages.text, bool(answers(pages)), len(ask(listed))) == (True, True, 4)


def test_a_wrong_merge_is_taken_back(pages, ask):
    ask(hand_in, Benn=400, Cy=300)
    sent = pages.open("/club/players").follow("Same as Ben?").filled("Merge")
    assert [pages.send(*sent).status for _ in range(2)] == [200, 200]
    assert list(ask(standings)) == ["Ben", "Cy"]
    pages.press("Take the merge back")
    assert list(ask(standings)) == ["Benn", "Cy"]


def test_a_season_is_saved_once_and_its_ladder_is_a_page_and_a_spreadsheet(pages, ask):
    ask(hand_in, "2026-01-05", Dee=400, Cy=300)
    ask(hand_in, "2026-03-04", **{"=1+1<b>": 400, "Cy": 300})
    ask(hand_in, "2026-03-05", Ben=400, Cy=300)
    season = {"name": "Spring", "method": "percentage", "minimum": "2", "first_day": "2026-03-01"}
    assert "comes before" in pages.open("/club/seasons").press("Save the season", **season, last_day="2026-02-01").text
    sent = pages.filled("Save the season", last_day="2026-05-31")
    assert "Ladder: Spring" in [pages.send(*sent).text for _ in range(2)][1]
    assert (len(ask(seasons.all_seasons)), "Dee" in pages.text, "=1+1<b>" in pages.text) == (1, False, True)
    rows = list(load_workbook(io.BytesIO(pages.follow("Excel").reply.data)).active.values)
    assert rows[1:3] == [(1, "Cy", "member", 0, 2, -200, 0, 2, 2), (None, "=1+1<b>", "guest", 1, 0, 100, 100, 1, 1)]
    assert "'=1+1<b>" in pages.open("/club/ladder.csv").reply.text
    assert "Dee" in pages.open("/club/ladder").follow("Change this").press("Remove this season").follow("Ladder").text


def test_an_old_page_of_ticks_or_tables_undoes_nothing_done_since(app, pages, ask):
    ben, cy, dee = (ask(id_of, name) for name in ("Ben", "Cy", "Dee"))
    pages.open("/club/tonight").press("Begin tonight")
    ask(nights.mark_attendance, [dee])
    pages.press("Done: suggest tables", here=[ben, cy])
    assert "Ben, Cy and Dee" in pages.text
    ask(nights.seat_tables, [[ben, dee]])
    assert "Ben is already at table 1." in pages.press("Seat them").text
    assert "Cy is waiting" in pages.text
    assert "already at" not in pages.open("/club/tonight").text


def test_a_scorers_tablet_starts_its_tables_game_and_is_offered_nothing_of_the_directors(app, api, ask):
    ask(nights.open_night)
    ask(nights.seat_tables, [[ask(id_of, name) for name in ("Ben", "Cy", "Dee")]])
    tablet = Pages(app, api.link("scorer").key).follow("Find your table")
    for address in {link["href"] for link in tablet.html.select("a")}:
        assert tablet.client.get(urljoin(tablet.url, address)).status_code == 200, address
    assert "Ben v Cy v Dee" in tablet.follow("Use a tablet").press("Start").text
    assert "Ben 0, Cy 0, Dee 0" in tablet.open("/club/tonight").text


def test_a_viewer_can_follow_every_link_of_the_ladder_the_report_and_a_players_page(app, api, ask):
    ask(hand_in, Ben=400, Cy=300)
    ask(enter, ask(start, "Ben", "Cy"), Points(30), Finish(confirmed=True))
    viewer = Pages(app, api.link("viewer").key)
    paths = ["/club/ladder", "/club/records", f"/club/nights/{today()}", f"/club/players/{ask(id_of, 'Ben')}"]
    for address in {link["href"] for path in paths for link in viewer.open(path).html.select("a")}:
        assert viewer.open(address).status == 200, address


def test_a_name_that_a_list_repeats_is_added_once_and_pointed_out(pages, ask):
    pages.open("/club/players/import").press("Check the list", names="Eli\nFay\neli\nBen")
    assert "eli Line 3 repeats line 1." in pages.text
    assert "Added 2 members. 1 already on the list." in pages.press("Add them").text
    assert len(ask(listed)) == 6


def test_an_unlikely_score_draws_a_question(pages, ask):
    pages.open("/club/results/new").press(SAVE, **typed(("Ben", 4120), ("Cy", 300)))
    assert ("Did Ben really score 4,120?" in pages.text, ask(standings)) == (True, {})
    pages.press("It is right: save it")
    assert ask(standings)["Ben"] == (1, 1, 3820)


def test_scores_typed_while_closing_lead_back_to_the_closing(pages, ask):
    ask(nights.open_night)
    ask(nights.seat_tables, [[ask(id_of, "Ben"), ask(id_of, "Cy")]])
    pages.open("/club/tonight").follow("Close the night").press("Type its final scores")
    assert "Every table has its result." in pages.press(SAVE, **typed(("Ben", 400), ("Cy", 300))).text


def test_a_viewer_finds_the_ladder_and_tonights_tables_and_is_offered_no_change(app, api, ask):
    viewer = Pages(app, api.link("viewer").key)
    assert "No games yet" in viewer.follow("Ladder").text
    assert "Enter a result" not in viewer.open("/").follow("Club night").text
    ask(nights.open_night)
    ask(nights.seat_tables, [[ask(id_of, "Margaret Okafor"), ask(id_of, "Dee")]])
    ask(start, "Ben", "Cy")
    assert "Margaret Okafor and Dee" in viewer.open("/club/tonight").text
    assert not viewer.html.select("button")
    for address in {link["href"] for link in viewer.html.select("a")}:
        assert viewer.open(address).status == 200, address


def test_a_name_on_a_seasons_ladder_leads_to_the_same_figures(pages, ask):
    ask(hand_in, "2026-01-05", Ben=400, Cy=300)
    for _ in range(2):
        ask(hand_in, "2026-03-05", Dee=500, Ben=400, Cy=300, Eli=200)
    pages.open("/club/seasons").press("Save the season", name="Spring", first_day="2026-03-01", last_day="2026-05-31")
    assert "1.33–0.67" in pages.follow("Ben").text


def test_the_home_page_has_six_cards_and_greets_only_a_club_that_has_not_played(pages, ask):
    assert (len(pages.open("/").html.select(".cards a")), "New here?" in pages.text) == (6, True)
    ask(hand_in, Ben=400, Cy=300)
    assert "New here?" not in pages.open("/").text


def test_a_tournaments_entrants_are_the_clubs_people_whether_typed_or_ticked(api, pages, ask):
    Open(api, unpaired=True)
    pages.open("/club/players").follow("Enter players in Spring Open")
    assert ask(listed) == {"Ada": "guest"} | dict.fromkeys(["Ben", "Cy", "Dee", "Margaret Okafor"], "member")
    margaret = ask(id_of, "Margaret Okafor")
    assert [box["value"] for box in pages.html.select("[name=players]")] == [margaret]
    sent = pages.filled("Enter them", players=[margaret])
    assert [pages.send(*sent).status for _ in range(2)] == [200, 200]
    assert ("5. Margaret Okafor" in pages.text, "of 5 here" in pages.text) == (True, True)


def test_a_tournaments_game_is_not_on_the_ladder_and_has_no_rematch(api, pages, ask):
    event = Open(api)
    game = event.ok(f"matches/{event.match(1)['id']}/game", by_points=True, starter=event["Ada"])
    api.record(game, Points(30), Finish(confirmed=True))
    for path in ("/", "/games"):
        assert ("Ada won" in pages.open(path).text, "Rematch" in pages.text) == (True, False)
    refused = api.client.post(f"/games/{game['id']}/rematch", data={"request_id": "a"}, headers=api.headers)
    assert (refused.status_code, ask(standings)) == (422, {})
