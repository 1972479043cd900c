"""Pairings, standings and prizes as a web page and as plain text."""

import pytest
from bs4 import BeautifulSoup

from tests.helpers.clients import KEY
from tests.helpers.tournaments import ROSTER, Open


@pytest.fixture
def event(api):
    event = Open(api, ROSTER + "\nEve 1500")
    event.do("change-division", division=event.division, prizes=[{"value": 1250}])
    event.ok("results", table=1, scores=[450, 350])
    event.ok("results", table=2, scores=[380, 390])
    return event


def text_of(event, query=""):
    return event.api.get(f"{event.url}/bulletin.txt?{query}").text


def test_plain_text_reads_as_sentences(event):
    event.do("penalty", entrant=event["Ben"], round=1, spread=-25, reason="Late")
    assert text_of(event, "part=standings&part=prizes").splitlines() == [
        "Spring Open",
        "14 March 2026",
        "",
        "Standings after round 1",
        "1. Ada: 1–0, +100",
        "2. Eve: 1–0, +50",
        "3. Dee: 1–0, +10",
        "4. Ben: 0–1, −35. Spread includes a penalty of −25",
        "5. Cy: 0–1, −100",
        "",
        "Prizes, on the results so far",
        "1st place: Ada, 1,250. 1-0 +100. Ahead on spread, +100 to +10",
    ]
    pairings = ["Round 1 pairings", "Table 1: Ada v Cy, 450–350", "Table 2: Ben v Dee, 380–390", "Bye: Eve."]
    assert text_of(event, "part=pairings").splitlines()[3:7] == pairings


@pytest.mark.parametrize("form", ["html", "txt", "json"])
def test_a_draft_is_never_shared_even_by_the_director(api, event, form):
    before = api.get(f"{event.url}/bulletin.{form}").data
    event.draft()
    assert api.get(f"{event.url}/bulletin.{form}").data == before
    assert api.link("viewer").get(f"{event.url}/bulletin.{form}").data == before
    assert api.get(f"{event.url}/bulletin.{form}?round=2").status_code == 400


def test_new_pairings_come_with_the_standings_that_they_were_made_from(event):
    earlier = text_of(event, "part=pairings&part=standings")
    event.pair()
    now = text_of(event, "part=pairings&part=standings")
    assert ("Round 2 pairings" in now, now.split("\n\n")[-1]) == (True, earlier.split("\n\n")[-1])
    assert text_of(event, "part=pairings&part=standings&round=1") == earlier
    event.ok("results", table=1, scores=[400, 350])
    assert {"Standings after round 2", "1 result still out."} <= set(text_of(event).splitlines())


def test_the_web_page_needs_no_other_file_and_keeps_names_as_text(api):
    name = "<script>alert(1)</script>"
    event = Open(api, f"Name,Team\n{name},Oak\nBen,Oak\nCy,Elm\nDee,Elm", name='"Open" </title>')
    event.finish()
    reply = api.get(f"{event.url}/bulletin.html")
    page = BeautifulSoup(reply.text, "html.parser")
    assert reply.headers["Content-Disposition"].startswith("attachment; filename=Open-title-round-1-")
    assert page.select("script, link, img, iframe, [href], [src]") == []
    assert [each for each in (KEY, event.id, "url(", "@import") if each in reply.text] == []
    assert (page.title.text, f"{name} Oak" in page.text) == ('"Open" </title>', True)
    assert [each.text for each in page("h2")] == ["Round 1 pairings", "Standings after round 1", "Teams after round 1"]


def test_a_name_written_from_right_to_left_cannot_turn_its_figures_round(api):
    event = Open(api, "محمد 1900\nBen 1800")
    event.finish()
    assert "1. \u2068محمد\u2069: 1–0, +50" in text_of(event).splitlines()


def test_one_division_can_be_shared_alone(event):
    other = event.do("add-division", name="B", plan=[{}])["divisions"][1]["id"]
    assert "Division A: Round 1 pairings" in text_of(event)
    assert text_of(event, f"division={event.division}") == text_of(event)
    assert text_of(event, f"division={other}").splitlines()[3] == "Nothing to show yet"


@pytest.mark.parametrize(
    ("query", "status"), [("part=log", 400), ("round=x", 400), ("round=0", 400), ("division=99", 404)]
)
def test_a_wrong_choice_is_refused(api, event, query, status):
    assert api.get(f"{event.url}/bulletin.txt?{query}").status_code == status


def test_the_page_offers_what_was_chosen_in_each_form(event, pages):
    pages.open(f"{event.page}/standings").follow("Share").follow("Standings and prizes")
    shown, address = pages.html.textarea.text, pages.url
    assert shown == text_of(event, "part=standings&part=prizes") == pages.follow("Save the text").reply.text
    assert "1st place" in pages.open(address).follow("Save the web page").text
