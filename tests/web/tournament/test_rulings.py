"""Rulings, teams and reasons, on the director's pages and in the API."""

import pytest

from tests.helpers.tournaments import Open


@pytest.fixture
def event(api):
    """Ada has beaten Cy, and Ben has beaten Dee, by 50."""
    event = Open(api)
    event.finish()
    return event


def rule(pages, event, query="", **typed):
    return pages.open(f"{event.page}/rulings{query}").press("Record the ruling", **typed)


def test_a_penalty_is_made_and_taken_back_on_the_page(pages, event):
    rule(pages, event, f"?entrant={event['Ada']}", points="30", reason="Phone <b>rang")
    assert "Penalty of −30 for Ada in round 1: Phone <b>rang." in pages.text
    assert (event.record("Ada"), event.record("Cy")) == ((1, 0, 20), (0, 1, -50))
    assert {each["kind"] for each in event.log[-1]["aftermath"]["stale"]} == {"standings", "scorecard", "wall-chart"}
    pages.press("Take back")
    assert "took back the penalty of −30 for Ada" in pages.text
    assert event.record("Ada") == (1, 0, 50)


def test_a_note_goes_on_the_table_that_the_page_was_opened_for(pages, event):
    rule(pages, event, f"?match={event.match(2)['id']}", kind="note", reason="Noise")
    assert "Note on Ben v Dee in round 1: Noise." in pages.text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({}, "Type how many points"),
        ({"points": "50", "round": "2"}, "Round 2 is not published"),
        ({"points": "50", "kind": "warning"}, "Only a penalty has points"),
        ({"kind": "note", "round": "3"}, "Ada has no table in round 3"),
        ({"points": "50", "one": ""}, "Choose a player"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_reason(pages, event, typed, cause):
    rule(pages, event, **{"one": str(event["Ada"]), "reason": "Late again"} | typed)
    assert (cause in pages.text, pages.value("reason")) == (True, "Late again")
    assert event.now["divisions"][0]["rulings"] == []


def test_a_ruling_that_someone_else_has_just_taken_back_is_a_conflict(pages, event):
    event.do("warning", entrant=event["Ada"], round=1, reason="Talking")
    pages.open(f"{event.page}/rulings")
    event.do("take-back-ruling", ruling=event.now["divisions"][0]["rulings"][0]["id"])
    pages.press("Take back")
    assert (pages.status, "no longer has that ruling" in pages.text) == (409, True)


def test_the_standings_give_reasons_and_teams(api, event):
    for name, team in (("Ada", "Red"), ("Ben", "Red"), ("Cy", "Blue"), ("Dee", "Blue")):
        event.do("edit-entrant", entrant=event[name], changes={"team": team})
    event.ok(
        "commands", command={"type": "penalty", "entrant": event["Ada"], "round": 1, "spread": -10, "reason": "Late"}
    )
    event.do("change-division", division=event.division, prizes=[{"kind": "team"}, {}])
    (division,) = api.get(f"{event.url}/standings").json["divisions"]
    assert (division["players"][0]["reason"], division["clinched"]) == ("Ahead on spread, +50 to +40", [])
    assert division["teams"][0] == {
        "name": "Red",
        "rank": 1,
        "wins": 2,
        "losses": 0,
        "spread": 90,
        "games": 2,
        "members": [event["Ada"], event["Ben"]],
        "decided_by": "share",
        "reason": "Ahead on share of wins, 100% to 0%",
    }
    team, player = api.get(f"{event.url}/report").json["divisions"][0]["awards"]
    assert (team["winner"], team["entrant"], player["winner"], player["entrant"]["name"]) == ("Red", None, "Ben", "Ben")


def test_the_print_page_offers_teams_and_a_schedule_only_to_events_that_have_them(pages, event):
    titles = ("Team standings", "Whole schedule")
    assert not any(title in pages.open(f"{event.page}/print").text for title in titles)
    for name, team in (("Ada", "Red"), ("Cy", "Blue")):
        event.do("edit-entrant", entrant=event[name], changes={"team": team})
    event.do("change-division", division=event.division, plan=[{}, *[{"system": "round-robin", "repeats": None}] * 3])
    for title in (*titles, "For the ratings officer", "For the website and the group chat"):
        assert title in pages.open(f"{event.page}/print").text
    for kind in ("teams", "schedule"):
        assert event.api.get(f"{event.url}/printouts/{kind}.pdf").data.startswith(b"%PDF")
