import pytest

from scorekeeper.tournament.pairing.schedule import whole_schedule
from scorekeeper.tournament.settings import RoundPlan
from tests.tournament.desk import Desk


def seating(rounds):
    return [[(match.table, set(match.entrants)) for match in round_.matches] for round_ in rounds]


@pytest.mark.parametrize("played", [0, 1])
@pytest.mark.parametrize(
    ("system", "planned", "fixed"), [("round-robin", 7, 7), ("team-round-robin", 4, 4), ("quads", 6, 3)]
)
def test_the_whole_schedule_is_what_is_then_played(system, planned, fixed, played):
    desk = Desk(7, [*[RoundPlan(system)] * planned, RoundPlan("koth")])
    desk.give_teams("Red Red Red Red Blue Blue Blue")
    desk.play(played)
    schedule = whole_schedule(desk.event, desk.id)
    desk.play(fixed - played)
    assert seating(schedule) == seating(desk.division.rounds)


def test_swiss_has_no_schedule():
    desk = Desk(4)
    desk.play()
    assert whole_schedule(desk.event, desk.id) == ()
