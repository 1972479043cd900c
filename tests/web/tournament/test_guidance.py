"""What the director's pages fill in, point out and leave unsaid."""

import io

import pytest

from tests.helpers.tournaments import Open


def division_page(pages, event):
    return pages.open(f"{event.page}/divisions/{event.division}")


def test_prizes_without_a_place_take_the_free_places_in_turn(api, pages):
    event = Open(api)
    kinds = {f"rows-{row}-kind": kind for row, kind in enumerate(["place", "place", "high-game", "place"])}
    pages.open(f"{event.page}/setup").follow("Set the prizes").press(
        "Save the prizes", **kinds, **{"rows-3-place": "2"}
    )
    assert [prize["place"] for prize in event.now["divisions"][0]["prizes"]] == [1, 3, 1, 2]


def test_one_choice_makes_a_division_a_round_robin(api, pages):
    event = Open(api, unpaired=True)
    division_page(pages, event).press("Save the rounds", system="round-robin", **{"rows-1-cap": "150"})
    plan = [(each["system"], each["cap"]) for each in event.now["divisions"][0]["plan"]]
    assert plan == [("round-robin", None), ("round-robin", 150), ("round-robin", None)]


def test_a_draft_shows_each_players_record(api, pages):
    event = Open(api)
    event.finish()
    event.draft()
    for path in ("pairings", f"divisions/{event.division}/rounds/2"):
        records = [each.text for each in pages.open(f"{event.page}/{path}").html.select("td small")]
        assert records == ["1–0, +50", "1–0, +50", "0–1, −50", "0–1, −50"]


def test_a_correction_says_at_once_that_the_next_round_used_the_old_result(api, pages):
    event = Open(api)
    event.finish()
    played = event.match()["id"]
    event.pair()
    pages.open(f"{event.page}/matches/{played}").press("Save the correction", first="300", reason="Misread")
    assert "Round 2 was paired on standings that have changed" in pages.text
    assert "Pair again" in pages.follow("Change the round").text
    assert pages.open(event.page).text.count("was paired on") == 1


def test_a_latecomer_brings_the_pages_to_print_and_no_list_of_ranks(api, pages):
    event = Open(api, "Ada 1900\nBen 1800\nCy 1700")
    pages.open(f"{event.page}/players").press("Add the latecomer", name="Eli", play_bye="y")
    answer = pages.html.select_one("[data-answer]").text
    assert ("Print again" in answer, "moved" in answer) == (True, False)


def test_a_negative_score_can_be_read(api, pages):
    event = Open(api)
    event.ok("results", table=1, scores=[400, -10], confirmed=True, revision=event.now["revision"])
    assert "400 to −10" in pages.open(f"{event.page}/pairings").text
    assert "Lost −10 to 400" in pages.open(f"{event.page}/standings").text


def test_when_no_pairing_exists_the_way_out_is_the_main_button(api, pages):
    event = Open(api, "Ada 1900\nBen 1800")
    event.finish()
    pages.open(event.page).press("Pair round 2")
    assert [each.text for each in pages.html.select(".main")] == ["Allow 1 repeat"]
    assert "Ada and Ben have met once before" in pages.press("Allow 1 repeat").text


@pytest.mark.parametrize("title", ["Rulings", "Share", "Rating list", "For the ratings officer", "A player's own page"])
def test_the_overview_leads_to_each_of_the_directors_other_pages(api, pages, title):
    overview = Open(api).page
    assert (pages.open(overview).follow(title).status, pages.url.startswith(f"{overview}/")) == (200, True)


def test_the_overview_of_an_imported_event_leads_back_to_taking_it_over(pages):
    data = b"Al 1500 2; 400\nBo 1400 1; 300\n"
    taking_over = pages.open("/events").press("Read the files", files=(io.BytesIO(data), "a.t")).url
    assert pages.follow("Overview").html.select_one(".step .main")["href"] == taking_over
