"""Planning a division's rounds on the pages, and the ways out when a round cannot be paired."""

import pytest

from tests.helpers.tournaments import Open

TWELVE = "\n".join(f"Player {letter} {1900 - 10 * index}" for index, letter in enumerate("ABCDEFGHIJKL"))
ONE_BIG_SCHOOL = "Name,Team\nAda,Hill\nBen,Hill\nCy,Hill\nDee,Vale"


def plan_page(pages, event):
    return pages.open(f"{event.page}/divisions/{event.division}")


def planned(event, field="system", division=0):
    return [each[field] for each in event.now["divisions"][division]["plan"]]


def shown_options(pages, index):
    options = pages.html.select("[data-round]")[index].select("[data-systems]:not([hidden]) [name]")
    return {each["name"].split("-", 2)[2] for each in options}


def test_the_overview_leads_to_the_ready_plans_until_one_is_chosen(api, pages):
    event = Open(api, TWELVE, rounds=6, unpaired=True)
    assert "the suggested plan is “A rated weekend”" in pages.open(event.page).text
    pages.follow("Choose a plan").press("Use this plan")
    assert planned(event) == ["quads"] * 3 + ["chew", "chew", "koth"]
    assert event.now["settings"]["gibson"] is not None
    assert ("Choose a plan" in pages.text, "Rounds 1 to 3: Quads. Rounds 4 to 5: Chew." in pages.text) == (False, True)
    assert "in use" in plan_page(pages, event).html.select_one(".plan:has([checked])").text


def test_a_ready_plan_takes_the_typed_number_of_rounds_and_keeps_the_caps(api, pages):
    event = Open(api, TWELVE, unpaired=True)
    event.do("change-division", division=event.division, plan=[{"cap": 100}, {"cap": 150}])
    assert "For 12 players over 7 rounds" in plan_page(pages, event).press("Show the plans", rounds="7").text
    assert planned(event) == ["swiss"] * 2
    pages.press("Use this plan", rounds="8", ready="final")
    assert (planned(event)[-2:], planned(event, "cap")) == (["koth", "knockout"], [100] + [150] * 7)


def test_a_ready_plan_that_does_not_suit_the_typed_rounds_is_not_stored(api, pages):
    event = Open(api, TWELVE, rounds=6, unpaired=True)
    plan_page(pages, event).press("Use this plan", rounds="2")
    assert ("Choose one of these plans for 2 rounds" in pages.text, planned(event)) == (True, ["swiss"] * 6)
    assert "For 12 players over 2 rounds" in pages.text


def test_team_mates_are_kept_apart_from_the_same_form(api, pages):
    event = Open(api, ONE_BIG_SCHOOL, unpaired=True)
    plan_page(pages, event).press("Show the plans", rounds="2", keep_apart="y").press("Use this plan")
    assert event.now["settings"]["keep_apart"] is True


def test_the_api_offers_the_same_plans_and_takes_one_back(api):
    event = Open(api, TWELVE, unpaired=True)
    address = f"{event.url}/divisions/{event.division}/plans"
    best = api.get(f"{address}?rounds=7").json["plans"][0]
    event.do("change-division", division=event.division, plan=best["plan"])
    assert (best["name"], len(planned(event)), api.get(address).json["rounds"]) == ("championship", 7, 7)
    assert [api.get(f"{address}?rounds={each}").status_code for each in ("0", "101", "x")] == [400] * 3
    assert api.link("viewer").get(address).status_code == 403


def test_a_round_shows_and_stores_only_its_own_systems_options(api, pages):
    event = Open(api, TWELVE, unpaired=True)
    typed = {"rows-1-system": "australian", "rows-2-system": "knockout", "rows-2-others": "swiss"}
    unread = {"rows-0-cut": "4", "rows-0-by_rank": "y", "rows-2-since": "2"}
    plan_page(pages, event).press("Save the rounds", **typed, **unread, **{"rows-1-since": "2", "rows-2-cut": "2"})
    assert [planned(event, name) for name in ("cut", "since", "others", "by_rank")] == [
        [None, None, 2],
        [1, 2, 1],
        [None, None, "swiss"],
        [False] * 3,
    ]
    options = [shown_options(pages, index) for index in range(3)]
    assert options == [set(), {"since"}, {"cut", "games", "third_place", "others"}]


def test_a_new_system_brings_its_usual_repeats_unless_others_are_typed(api, pages):
    event = Open(api, TWELVE, unpaired=True)
    typed = {"rows-1-system": "chew", "rows-2-system": "koth", "rows-2-repeats": "1"}
    plan_page(pages, event).press("Save the rounds", **typed)
    assert planned(event, "repeats") == [0, None, 1]
    pages.press("Save the rounds", **{"rows-1-repeats": "0"})
    assert planned(event, "repeats") == [0, 0, 1]


def test_a_plan_that_cannot_be_played_is_refused_with_the_way_out_and_kept(api, pages):
    event = Open(api, TWELVE, unpaired=True)
    typed = {"rows-0-system": "quads", "rows-1-system": "quads", "rows-2-cap": "150"}
    plan_page(pages, event).press("Save the rounds", **typed)
    assert (pages.status, "Plan three, or pair the odd rounds by Swiss" in pages.text) == (422, True)
    assert (pages.value("rows-2-cap"), shown_options(pages, 1)) == ("150", {"by_rank"})
    assert pages.html.select_one("details[open] [data-round]")
    pages.press("Save the rounds", **{"rows-2-system": "quads"})
    assert planned(event) == ["quads"] * 3


def test_a_new_event_that_cannot_be_played_is_refused_and_kept(api, pages):
    typed = {"name": "Open", "word_list": "built-in", "rounds": "2", "system": "quads"}
    pages.open("/events/new").press("Go on to the players", **typed)
    assert ("Quads take three rounds" in pages.text, pages.value("name")) == (True, "Open")
    assert api.get("/api/events").json["events"] == []


@pytest.mark.parametrize("path", ["", "/pairings"])
def test_a_plan_that_the_roster_has_spoilt_links_to_its_page(api, pages, path):
    event = Open(api, unpaired=True)
    event.do("change-division", division=event.division, plan=[{"system": "quads"}] * 3)
    for name in ("Cy", "Dee"):
        event.do("remove-entrant", entrant=event[name])
    assert "Quads need" in pages.open(event.page + path).text
    assert "Choose a plan" in pages.follow("Change the rounds").text


def test_adding_rounds_grows_every_division(api, pages):
    event = Open(api, "Name,Division\nAda,A\nBen,A\nCy,B\nDee,B\nEli,C\nFay,C", rounds=1, unpaired=True)
    for division in event.now["divisions"]:
        event.ok("pair", division=division["id"], revision=event.now["revision"])
        event.do("publish", division=division["id"], round=1)
    for table in (1, 2, 3):
        event.ok("results", table=table, scores=[400, 350])
    pages.open(event.page).follow("Add rounds").press("Add the rounds", more="2")
    assert [len(each["plan"]) for each in event.now["divisions"]] == [3, 3, 3]
    pages.open(f"{event.page}/add-rounds").press("Add the rounds", divisions=[str(event.division)])
    assert [len(each["plan"]) for each in event.now["divisions"]] == [4, 3, 3]
    assert "Tick at least one" in pages.open(f"{event.page}/add-rounds").press("Add the rounds", divisions=[]).text


def test_king_of_the_hill_stays_last_when_rounds_are_added(api, pages):
    event = Open(api)
    event.do("change-division", division=event.division, plan=[{}, {"system": "koth"}])
    pages.open(f"{event.page}/add-rounds").press("Add the rounds")
    plan_page(pages, event).press("Save the rounds", rounds="4")
    assert planned(event) == ["swiss", "swiss", "swiss", "koth"]


@pytest.mark.parametrize(("path", "button"), [("", "Pair round 1"), ("/divisions/1/rounds/1", "Pair")])
def test_a_button_lets_team_mates_meet_for_one_round(api, pages, path, button):
    event = Open(api, ONE_BIG_SCHOOL, unpaired=True, keep_apart=True)
    assert "cannot keep team-mates apart" in pages.open(event.page + path).press(button).text
    assert "drafted 2 pairs" in pages.press("Let team-mates meet in this round").text
    assert event.now["settings"]["keep_apart"] is True


def test_where_either_way_out_will_do_each_has_its_button(api, pages):
    event = Open(api, "Name,Team\nAda,Hill\nBen,Hill\nCy,Vale\nDee,Vale", keep_apart=True)
    event.finish()
    event.pair()
    event.finish()
    pages.open(event.page).press("Pair round 3")
    buttons = [each.text for each in pages.html.select(".question button")]
    assert buttons == ["Allow 1 repeat", "Let team-mates meet in this round"]
    assert "have met" not in pages.press("Let team-mates meet in this round").text


def test_pairing_one_round_by_king_of_the_hill_allows_its_repeats(api, pages):
    event = Open(api, "Ada\nBen")
    event.finish()
    assert "drafted 1 pair" in pages.open(f"{event.page}/divisions/1/rounds/2").press("Pair", system="koth").text


@pytest.mark.parametrize("path", ["/pairings", "/divisions/1/rounds/1"])
def test_a_draft_names_its_system(api, pages, path):
    event = Open(api, TWELVE, unpaired=True)
    event.ok("pair", division=event.division, revision=event.now["revision"], system="australian")
    pages.open(event.page + path)
    assert any("Australian" in each.text for each in pages.html.select("main p:not(form p), main li"))


@pytest.mark.parametrize("path", ["/pairings", "/divisions/1/rounds/3"])
def test_a_draft_says_who_has_clinched(api, pages, path):
    event = Open(api, gibson={"per_round": 1})
    for _ in range(2):
        for table in (1, 2):
            match = event.match(table)
            scores = [600 if entrant == event["Ada"] else 400 - side for side, entrant in enumerate(match["entrants"])]
            event.ok("results", table=table, scores=scores)
        event.pair()
    event.do("take-back", division=event.division, round=3)
    assert "Ada has clinched" in pages.open(event.page + path).text


def test_schools_that_take_the_form_as_it_comes_are_kept_apart(api, pages):
    event = Open(api, "Name,Team\nAda,Hill\nBen,Hill\nCy,Vale\nDee,Vale", unpaired=True)
    plan_page(pages, event).press("Use this plan")
    assert (event.now["settings"]["keep_apart"], event.now["warnings"]) == (True, [])
