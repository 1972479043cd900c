"""An entrant's details and rulings on the director's pages."""

from tests.helpers.clients import Pages
from tests.helpers.tournaments import Open


def test_a_latecomer_can_be_a_pair_with_a_school_a_number_and_a_country(api, pages):
    event = Open(api)
    typed = {"name": "Eli ", "partner": " Fay", "team": "Hill School", "member_number": "77", "country": "Wales"}
    pages.open(f"{event.page}/players").press("Add the latecomer", **typed)
    assert "5. Eli & Fay Hill School · 77 · Wales" in pages.text
    pages.follow("Eli & Fay")
    assert (pages.value("name"), pages.value("partner")) == ("Eli", "Fay")
    pages.press("Save the entry", partner="Gus")
    entrant = event.now["divisions"][0]["entrants"][-1]
    assert (entrant["name"], entrant["member_number"], entrant["country"]) == ("Eli & Gus", "77", "Wales")


def test_a_member_number_in_use_is_refused_beside_its_box_and_the_form_is_kept(api, pages):
    event = Open(api)
    event.do("edit-entrant", entrant=event["Ada"], changes={"member_number": "77"})
    pages.open(f"{event.page}/players/{event['Ben']}").press("Save the entry", member_number="77", country="Wales")
    assert pages.html.select_one("#member_number-error").text == "Ada already has the member number 77."
    assert pages.value("country") == "Wales"


def test_a_penalty_shows_on_its_players_card_and_its_table_and_nowhere_else(app, api, pages):
    event = Open(api)
    event.finish()
    pages.open(f"{event.page}/matches/{event.match()['id']}").follow("Penalty, warning or note")
    assert pages.status == 200
    event.do("penalty", entrant=event["Cy"], round=1, spread=-100, reason="Phone rang")
    card = pages.open(f"{event.page}/players/{event['Cy']}").html.select_one("tbody tr").text
    assert ("penalty" in card, "150" in card, "Phone rang" in pages.text) == (True, True, True)
    assert "Phone rang" not in pages.open(f"{event.page}/players/{event['Ada']}").text
    for table, shown in ((1, True), (2, False)):
        assert ("Phone rang" in pages.open(f"{event.page}/matches/{event.match(table)['id']}").text) == shown
        assert ("Phone rang" in Pages(app, event.table(table).key).text) == shown


def test_the_roster_points_out_a_full_name_that_is_in_two_entries(api, pages):
    event = Open(api, "Sam & Alex\nSam & Jo\nAda Moss & Ben Vale\nCy Lee & ada moss", unpaired=True)
    assert "In more than one entry: Ada Moss" in pages.open(f"{event.page}/players").text
    assert [each.text for each in pages.html.select("p.note bdi")] == ["Ada Moss"]
