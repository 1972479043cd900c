"""A player's own page, and which tournaments viewers are offered."""

from io import BytesIO

import pytest

from tests.helpers.clients import Pages
from tests.helpers.tournaments import ROSTER, Open

SCHOOLS = """Name,Rating,Team
Ada Moss & Ben Vale,1900,Oakfield
Łukasz Żółć,1800,Oakfield
José O’Neil,1700,Riverside
<b>Dee,1600,Riverside"""


@pytest.fixture
def phone(app, api):
    return Pages(app, api.link("viewer").key)


def choose(phone, event, name):
    phone.open(f"{event.page}/follow?name=").press("Find", name=name)
    (only,) = phone.html.select("[data-found] button")
    return phone.press(only)


def news(phone):
    """The panels at the top of the card, as it is now."""
    panels = phone.open(phone.url).html.select("main > .news")
    return [" ".join(panel.get_text(" ").split()) for panel in panels]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("moss", ["Ada Moss & Ben Vale"]),
        ("vale ben", ["Ada Moss & Ben Vale"]),
        ("lukasz zolc", ["Łukasz Żółć"]),
        ("JOSE O'NEIL", ["José O’Neil"]),
        ("river", ["<b>Dee", "José O’Neil"]),
        ("Zed", []),
    ],
)
def test_any_part_of_a_name_or_a_team_finds_a_player(api, phone, typed, found):
    phone.open(f"{Open(api, SCHOOLS).page}/follow").press("Find", name=typed)
    assert [each.get_text() for each in phone.html.select("[data-found] button > bdi")] == found
    assert ("Nobody here has “Zed”" in phone.text) == (not found)


def test_a_name_is_chosen_once_for_each_event_on_each_phone_and_can_be_changed(app, api, phone):
    event, other = Open(api), Open(api)
    choose(phone, event, "Ada")
    choose(phone, other, "Dee")
    assert phone.open(f"{event.page}/watch").follow("My table and card").html.h1.text == "Ada"
    assert phone.open("/").follow("My table and card").html.h1.text == "Dee"
    assert Pages(app, api.link("viewer").key).open(f"{event.page}/follow").html.h1.text == "Find your name"
    phone.open(f"{event.page}/follow").follow("Choose another name").press("Cy")
    assert phone.open(f"{event.page}/follow").html.h1.text == "Cy"


def test_the_card_gives_the_table_the_opponent_and_the_start_and_never_a_draft(api, phone, pages):
    event = Open(api)
    assert news(choose(phone, event, "Ben")) == ["Round 1 Table 2 against Dee Draw tiles to see who starts."]
    event.do("set-starter", match=event.match(2)["id"], starter=event["Ben"])
    assert news(phone) == ["Round 1 Table 2 against Dee You start."]
    assert news(choose(pages, event, "Dee")) == ["Round 1 Table 2 against Ben Your opponent starts."]
    event.finish()
    event.draft()
    waiting = "Round 2 will be here as soon as it is paired."
    assert news(phone) == [f"Round 1 Won 400–350 against Dee 0–1, −50 {waiting}"]
    assert news(pages) == [f"Round 1 Lost 350–400 against Ben 1–0, +50 {waiting}"]


def test_the_card_has_the_standing_with_its_reason_the_team_the_prizes_and_a_penalty(api, phone):
    event = Open(api, SCHOOLS, rounds=1)
    event.do("change-division", division=event.division, prizes=[{"value": 30}, {"place": 2}, {"kind": "team"}])
    event.finish()
    event.do("warning", entrant=event["Ada Moss & Ben Vale"], round=1, reason="Coaching")
    event.do("penalty", entrant=event["Ada Moss & Ben Vale"], round=1, spread=-20, reason="Phone rang")
    text = choose(phone, event, "Ben Vale").text
    for shown in ("Final standing 2nd of 4 1–0, +30 Behind on spread, +30 to +50", "Oakfield 1st of 2 2–0, +80"):
        assert shown in text
    assert [each.b.text for each in phone.html.select("section.panel:not(.news) p")] == ["2nd place", "1st team"]
    assert "Coaching" not in text
    assert ("penalty −20" in text, "Phone rang" in text, "That was the last round." in text) == (True, True, True)


def test_a_bye_and_a_withdrawal(api, phone):
    event = Open(api, ROSTER + "\nEve 1500")
    assert news(choose(phone, event, "Eve"))[0].startswith("Round 1 Bye It counts as a win, with a spread of +50.")
    event.do("withdraw", entrant=event["Eve"])
    assert news(phone) == ["You have withdrawn Your games so far stand. To come back, see the director."]


def test_a_play_off_is_a_game_to_play_and_then_a_result(api, phone):
    event = Open(api, rounds=1)
    event.finish()
    event.do("add-playoff", entrants=[event["Ada"], event["Ben"]])
    (playoff,) = event.now["divisions"][0]["playoffs"]
    assert news(choose(phone, event, "Ben"))[0].startswith("Play-off No set table against Ada")
    event.do("enter-result", match=playoff["id"], scores=[410, 300])
    assert news(phone)[0].startswith("Play-off Lost 300–410 against Ada")


def test_a_player_who_is_out_of_a_knockout_is_told_so(api, phone):
    event = Open(api, rounds=2, unpaired=True)
    event.do("change-division", division=event.division, plan=[{"system": "knockout"}] * 2)
    event.pair()
    event.finish()
    event.pair()
    assert news(choose(phone, event, "Dee")) == ["Round 2 Out of the knockout You have no game in this round."]
    assert "Lost in the semi-finals" in phone.text
    assert "Ada beat Dee by 50." in phone.text
    assert news(choose(phone, event, "Ada"))[0].startswith("Round 2, the final Table 1 against Ben")


def test_a_leader_who_has_clinched_is_told_why_they_meet_whom(api, phone):
    event = Open(api, gibson={"places": 1, "spreads": [100]})
    event.ok("results", table=1, scores=[650, 300])
    for _ in range(2):
        event.finish()
        event.pair()
    assert "Ada has clinched, and so meets" in news(choose(phone, event, "Ada"))[0]
    assert "Ada has clinched first place" in phone.text


def test_a_player_who_was_removed_is_asked_to_choose_again(api, phone):
    event = Open(api, unpaired=True)
    assert news(choose(phone, event, "Dee"))[0].startswith("Round 1 Not paired yet")
    stale = phone.open(f"{event.page}/follow?name=").filled("Dee")
    card = phone.open(f"{event.page}/follow").url
    event.do("remove-entrant", entrant=event["Dee"])
    assert (phone.open(card).status, "no longer is" in phone.text) == (404, True)
    assert phone.open(f"{event.page}/follow").html.h1.text == "Find your name"
    assert (phone.send(*stale).status, "no longer is" in phone.text) == (404, True)


def test_a_phone_polls_without_the_card_being_built_again(api):
    event, viewer = Open(api), api.link("viewer")
    path = f"{event.page}/follow/{event['Ada']}"
    tag = {"If-None-Match": viewer.get(path).headers["ETag"]}
    assert viewer.get(path, **tag).status_code == 304
    event.finish()
    assert "400–350" in viewer.get(path, **tag).text


def test_only_the_director_is_offered_an_event_that_is_being_set_up(app, api, phone, pages):
    event, scorer = Open(api, unpaired=True), api.link("scorer")
    tablet = Pages(app, scorer.key)

    def offered():
        lists = [phone.open("/").text, tablet.open("/").text, scorer.get("/api/events").text, pages.open("/").text]
        return ["Spring Open" in each for each in lists]

    event.draft()
    assert offered() == [False, False, False, True]
    assert scorer.get(event.url).status_code == 200
    event.do("publish", division=event.division, round=1)
    assert offered() == [True] * 4


def test_an_event_that_was_just_taken_over_is_not_offered_or_called_by_its_stand_in_name(api, phone):
    file = BytesIO(b"Moss, Ada 1900 2; 400\nVale, Ben 1800 1; 350\n"), "a.t"
    event_id = api.post("/api/events/import", data={"files": [file]}).json["id"]
    assert event_id not in phone.open("/").reply.text
    phone.open(f"/events/{event_id}/watch")
    assert ("Imported event" in phone.reply.text, "still setting this tournament up" in phone.text) == (False, True)
