"""Printouts for teams, for entrants of two names, and of a whole schedule."""

from itertools import combinations

import pytest

from scorekeeper.core.errors import RuleError
from scorekeeper.tournament.reports.teams import team_standings
from scorekeeper.wording.tournament.places import team_reasons
from tests.helpers.pdf import lines_of
from tests.sheets.tournament.samples import SCHOOLS, schools
from tests.sheets.tournament.test_contents import read
from tests.tournament.desk import Desk


@pytest.fixture(scope="module")
def desk():
    desk = schools(2)
    desk.pair()
    return desk


@pytest.mark.parametrize("kind", ["teams", "report", "round-pack"])
def test_the_teams_are_printed_in_order_with_their_reasons(desk, kind):
    text = "".join(read(kind, desk).page_texts)
    rows = team_standings(desk.event, desk.id)
    places = [text.index(f"{row.name}{team_reasons(rows)[row.name]}".replace(" ", "")) for row in rows]
    assert places == sorted(places)


@pytest.mark.parametrize(
    "kind", ["roster", "pairings", "pairings-by-name", "slips", "standings", "teams", "scorecards"]
)
def test_every_pair_is_printed_with_both_names_and_its_school(desk, kind):
    paper = read(kind, desk)
    assert all(entrant.name in paper for entrant in desk.event.entrants)
    assert all(paper.count(school) >= 2 for school in SCHOOLS)


def test_each_of_a_pair_finds_their_table_under_their_own_name(desk):
    paper = read("pairings-by-name", desk)
    for entrant in desk.event.entrants:
        one, other = entrant.names
        for name in (f"{one} & {other}", f"{other} & {one}"):
            assert f"{name} {entrant.team} {desk.match(entrant.name).table}" in paper


def test_a_round_robin_prints_before_play_as_it_is_then_paired():
    desk = Desk(5, 5, "round-robin")
    paper = read("schedule", desk)
    assert "Not yet published: rounds 1 to 5." in paper
    desk.play(5)
    met = set()
    for round_ in desk.division.rounds:
        seats = [
            [
                str(match.table),
                *(desk.event.name(each) + " starts" * (each == match.starter) for each in match.entrants),
            ]
            for match in round_.matches
        ]
        rows = " ".join(" ".join(row) for row in seats)
        assert (
            f"Round {round_.number} Table Player Opponent {rows} – {desk.event.name(round_.byes[0].entrant)}" in paper
        )
        met |= {tuple(sorted(match.entrants)) for match in round_.matches}
    assert met == set(combinations(desk.division.numbers, 2))
    assert "Not yet published" not in read("schedule", desk)


def test_a_schedule_of_quads_has_only_their_rounds():
    desk = Desk(8, 3, "quads")
    desk.play(3)
    desk.paper("Ada 400 Ben 350", "Cy 400 Dee 350", "Fay 400 Gus 350", "Hal 400 Ivy 350")
    assert lines_of(read("schedule", desk))[1] == "Division A: Schedule of rounds 1 to 3"


@pytest.mark.parametrize(("kind", "cause"), [("teams", "need two teams"), ("schedule", "needs a round robin")])
def test_an_event_without_them_says_what_is_missing(kind, cause):
    desk = Desk(4)
    desk.play()
    with pytest.raises(RuleError, match=cause) as refusal:
        read(kind, desk)
    assert refusal.value.code == "nothing-to-print"
