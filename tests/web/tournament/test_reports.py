"""The pages of standings and prizes say why, for the director and for viewers."""

import pytest

from tests.helpers.clients import Pages
from tests.helpers.tournaments import Open

SCHOOLS = "Name,Rating,Team\nAda,1900,Oakfield\nBen,1800,Oakfield\nCy,1700,Riverside\nDee,1600,Riverside"
ON_POINTS = "Ahead on total points, 450 to 400"


@pytest.fixture
def phone(app, api):
    return Pages(app, api.link("viewer").key)


@pytest.fixture
def event(api):
    """Ada and Ben, both of Oakfield, are level but for their total points."""
    event = Open(api, SCHOOLS, tiebreaks=["total-points"])
    event.do("change-division", division=event.division, prizes=[{"value": 30}, {"kind": "team"}])
    event.ok("results", table=1, scores=[450, 400])
    event.finish()
    return event


def rows(pages, label):
    return [" ".join(row.get_text(" ").split()) for row in pages.html.select(f'[aria-label^="{label}"] tbody tr')]


def test_every_page_of_standings_says_why(event, pages, phone):
    for reader, path in ((pages, "standings"), (phone, "watch"), (phone, "watch?show=standings")):
        assert ON_POINTS in rows(reader.open(f"{event.page}/{path}"), "Standings")[0].replace(" ,", ",")


def test_viewers_see_the_prizes_that_the_director_does(event, pages, phone):
    seen = rows(phone.open(f"{event.page}/watch").follow("Prizes"), "Prizes")
    assert seen == rows(pages.open(f"{event.page}/prizes"), "Prizes")
    assert (seen[0], seen[1][:17]) == (f"1st place Ada 1-0 +50 {ON_POINTS} 30", "1st team Oakfield")


def test_teams_are_ranked_and_named_beside_their_players(event, pages, phone):
    teams = rows(pages.open(f"{event.page}/standings"), "Teams")
    assert [row.partition("%")[0] for row in teams] == ["1 Oakfield 2–0 +100 100", "2 Riverside 0–2 −100 0"]
    assert rows(phone.open(f"{event.page}/watch"), "Round 1")[0] == "1 Ada Oakfield Cy Riverside 450–400"
    assert rows(phone, "Teams") == ["1 Oakfield 2–0 +100 100%", "2 Riverside 0–2 −100 0%"]
    assert rows(phone.follow("Teams"), "Teams") == teams


def test_a_penalty_is_marked_from_its_round_on(event, pages):
    event.pair()
    event.do("penalty", entrant=event["Ada"], round=2, spread=-20, reason="Late")
    assert rows(pages.open(f"{event.page}/standings"), "Standings")[1].startswith("2 Ada penalty −20 Oakfield 1–0 +30")
    assert "penalty" not in pages.open(f"{event.page}/standings?round=1").text


def test_the_standings_say_who_has_clinched(api, pages, phone):
    event = Open(api, gibson={"places": 1, "spreads": [100]})
    event.ok("results", table=1, scores=[650, 300])
    event.finish()
    event.pair()
    event.finish()
    for reader, path in ((pages, "standings"), (phone, "watch")):
        assert "Ada has clinched" in reader.open(f"{event.page}/{path}").text


@pytest.mark.parametrize(("system", "named"), [("naspa", "NASPA"), ("absp", "ABSP"), ("none", None)])
def test_estimates_are_named_by_their_system_or_hidden(api, pages, system, named):
    event = Open(api, rating_system=system)
    event.finish()
    text = pages.open(f"{event.page}/prizes").text
    assert ("New rating" in text, [each for each in ("NASPA", "ABSP") if each in text]) == (
        bool(named),
        [named] if named else [],
    )
