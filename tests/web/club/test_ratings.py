"""The pages for ratings, and the other places in which a rating is shown or used."""

import pytest

from scorekeeper.store.club.groups import put_in_group
from scorekeeper.store.club.members import add_members
from tests.helpers.clients import Pages
from tests.helpers.club import hand_in, id_of
from tests.helpers.histories import send_result
from tests.helpers.pdf import tidy
from tests.helpers.tournaments import Open


@pytest.fixture
def rated(app, pages):
    """Ann began on 1300 and beat Ben on two nights. Cy, a junior, has not played."""
    with app.app_context():
        add_members(["Ann", "Ben", "Cy"])
        put_in_group([id_of("Cy")], "Juniors")
        hand_in("2026-01-05", Ann=400, Ben=300)
        hand_in("2026-01-12", Ann=400, Ben=300)
    pages.open("/club/ratings").follow("Choose a system").press("Save", system="points", handicaps="y")
    pages.follow("Set the rating of Ann").press("Save the rating", rating="1300", when="opening", reason="<b>Ours")
    return pages


def test_a_club_without_a_system_sees_no_rating(api, pages):
    send_result(api, ("Ann", 400), ("Ben", 300))
    assert "keeps no ratings" in pages.open("/club/ratings").text
    assert "Rating" not in pages.open("/club/ladder").html.select_one("table").text
    assert api.get("/club/ladder.csv").text.splitlines()[0].endswith("Games,Nights")
    assert [each["rating"] for each in api.get("/api/ladder").json["players"]] == [None, None]


def test_a_given_rating_is_on_record_and_the_list_follows_it(rated, api):
    assert "Now 1340" in rated.text
    assert "1300 as an opening rating" in rated.text
    assert "<b>Ours" in rated.text
    viewer = Pages(api.app, api.link("viewer").key).open("/club/ratings")
    assert "1 Ann 1340 +20 on 12 January 2026 2 Cy Juniors 1200 3 Ben 1160 -20" in viewer.text
    assert "1260 against 1200 gives 6 points" in viewer.text
    assert "Set" not in viewer.html.select_one("table").text


def test_a_rating_that_is_refused_keeps_what_was_typed_and_one_sent_twice_is_stored_once(rated):
    rated.press("Save the rating", rating="150", reason="From the county list")
    assert (rated.status, rated.value("reason")) == (422, "From the county list")
    assert "from 251 to 4,000" in rated.text
    sent = rated.filled("Save the rating", rating="1500", when="now")
    rated.send(*sent).send(*sent)
    assert ("Now 1500" in rated.text, len(rated.html.select("main .rows li"))) == (True, 2)


def test_handicaps_without_a_system_are_refused_beside_their_tick(pages):
    pages.open("/club/ratings/options").press("Save", handicaps="y", first_day="2026-01-01")
    assert (pages.status, pages.value("first_day")) == (422, "2026-01-01")
    assert "choose a system too" in pages.text


def test_the_options_come_back_as_they_were_saved(rated):
    rated.open("/club/ratings/options").press("Save", first_day="2026-01-10").follow("System and handicaps")
    chosen = rated.filled("Save")[2]
    assert (chosen["system"], chosen["first_day"], "handicaps" in chosen) == ("points", "2026-01-10", True)


def test_ratings_are_on_the_ladder_in_every_form(rated, api):
    assert "100.0% 2 1340" in rated.open("/club/ladder").text
    assert "100.0% 2 1340" in tidy(api.get("/club/ladder.pdf").data)
    assert api.get("/club/ladder.csv").text.splitlines()[1] == "1,Ann,member,2,0,200,100.0,2,2,1340"
    assert [each["rating"] for each in api.get("/api/ladder?to=2026-01-05").json["players"]] == [1320, 1180]


def test_a_players_page_charts_the_rating_and_a_report_gives_the_nights_change(rated, api):
    chart = rated.open("/club/ladder").follow("Ann").html.select_one("svg[role=img]")
    points = [each.text for each in chart.select("title")]
    assert points == ["Before 5 Jan 2026: 1300", "5 Jan 2026: 1320", "12 Jan 2026: 1340"]
    assert "+100 1 1320 +20" in rated.open("/club/nights/2026-01-05").text
    assert "+100 1 1320 +20" in tidy(api.get("/club/nights/2026-01-05/report.pdf").data)


def test_groups_are_ranked_apart_but_the_api_keeps_the_rank_in_the_whole_club(rated, api):
    with api.app.app_context():
        hand_in("2026-01-19", Ann=400, Cy=100)
    ladder = rated.open("/club/ladder")
    assert [each.text for each in ladder.html.select("main h2")] == ["Juniors", "Everyone else"]
    assert "Juniors Rank Name Wins Losses Spread Games Won Nights Rating 1 Cy" in tidy(api.get("/club/ladder.pdf").data)
    players = api.get("/api/ladder").json["players"]
    assert [(each["name"], each["rank"], each["group"], each["group_rank"]) for each in players] == [
        ("Ann", 1, None, 1),
        ("Cy", 2, "Juniors", 1),
        ("Ben", 3, None, 2),
    ]


def entrants(api, event):
    divisions = api.get(f"/api/events/{event.id}").json["divisions"]
    return {each["name"]: [(one["name"], one["rating"]) for one in each["entrants"]] for each in divisions}


def test_a_tournament_is_seeded_by_the_clubs_ratings(rated, api):
    event = Open(api, "Ben\nVisitor 1700", unpaired=True)
    rated.open(f"/club/players/enter/{event.id}")
    everyone = [box["value"] for box in rated.html.select("[name=players]")]
    rated.press("Enter them", players=everyone, by_group="y")
    assert entrants(api, event) == {"A": [("Ben", 1160), ("Visitor", 1700), ("Ann", 1340)], "Juniors": [("Cy", 1200)]}
    assert api.get(f"/api/events/{event.id}").json["settings"]["rating_system"] == "none"


def test_a_tournament_may_do_without_them(rated, api):
    event = Open(api, "Ben\nVisitor 1700", unpaired=True)
    rated.open(f"/club/players/enter/{event.id}")
    rated.press("Enter them", players=[rated.value("players")], rated=None)
    assert entrants(api, event) == {"A": [("Ben", 0), ("Visitor", 1700), ("Ann", 0)]}
