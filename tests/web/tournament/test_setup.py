"""An event's options and prizes, on the director's pages."""

import pytest

from tests.helpers.tournaments import Open

SCHOOLS = "Name,Team\nAda,Hill\nBen,Hill\nCy,Vale\nDee,Vale"


def prizes_page(pages, event):
    return pages.open(f"{event.page}/setup").follow("Set the prizes")


def prizes(event):
    return [(prize["kind"], prize["value"]) for prize in event.now["divisions"][0]["prizes"]]


@pytest.mark.parametrize("name", ["place", "value", "prize_class", "below", "title"])
def test_a_prize_without_a_kind_is_refused_and_every_row_is_kept(api, pages, name):
    event = Open(api)
    typed = {"rows-0-kind": "place", "rows-0-value": "100", f"rows-1-{name}": "25"}
    prizes_page(pages, event).press("Save the prizes", **typed)
    assert (pages.status, prizes(event)) == (422, [])
    assert "Choose what this prize is for" in pages.html.select("tbody tr")[1].text
    assert (pages.value("rows-0-value"), pages.value(f"rows-1-{name}")) == ("100", "25")
    pages.press("Save the prizes", **{"rows-1-kind": "high-game"})
    assert [kind for kind, _ in prizes(event)] == ["place", "high-game"]


def test_a_prize_goes_only_when_that_is_chosen(api, pages):
    event = Open(api)
    event.do("change-division", division=event.division, prizes=[{"value": 100}, {"kind": "upset", "value": 5}])
    prizes_page(pages, event).press("Save the prizes", **{"rows-0-kind": "remove"})
    assert prizes(event) == [("upset", 5)]


def test_no_other_form_shares_the_prizes_page(api, pages):
    prizes_page(pages, Open(api))
    assert [each.text for each in pages.html.select("main form button")] == ["Save the prizes"]


def test_keeping_team_mates_apart_is_offered_once_the_roster_has_teams(api, pages):
    assert "team-mates" not in pages.open(f"{Open(api).page}/setup").text
    event = Open(api, SCHOOLS, unpaired=True)
    pages.open(f"{event.page}/setup").press("Save the settings", keep_apart="y")
    assert event.now["settings"]["keep_apart"] is True


def test_the_rating_system_is_chosen_and_can_go_back_to_the_rules(api, pages):
    event = Open(api)
    pages.open(f"{event.page}/setup").press("Save the settings", rating_system="absp").press("Save the settings")
    assert event.now["settings"]["rating_system"] == "absp"
    pages.press("Save the settings", rating_system="")
    assert event.now["settings"]["rating_system"] is None


def test_what_is_typed_for_a_choice_that_is_not_made_is_not_dropped_in_silence(api, pages):
    event = Open(api)
    pages.open(f"{event.page}/setup").press("Save the settings", gibson_spreads="500, 700")
    assert ("count only with" in pages.text, pages.value("gibson_spreads")) == (True, "500, 700")
    pages.press("Save the settings", gibson="y", dictionary="Chambers")
    assert ("Choose “A paper dictionary”" in pages.text, pages.value("dictionary")) == (True, "Chambers")
    pages.press("Save the settings", word_list=" paper")
    assert (event.now["settings"]["dictionary"], event.now["settings"]["gibson"]["spreads"]) == ("Chambers", [500, 700])
    pages.press("Save the settings", word_list="built-in", gibson=None)
    assert (event.now["settings"]["dictionary"], event.now["settings"]["gibson"]) == (None, None)
