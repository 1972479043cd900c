from itertools import combinations

import pytest

from scorekeeper.core.errors import RuleError
from scorekeeper.tournament.commands.attendance import ArriveLate, Withdraw
from scorekeeper.tournament.commands.pairings import FixPair
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.pairing.pool import NoPairingError
from scorekeeper.tournament.rounds import History
from tests.tournament.desk import Desk


def teams_of(sizes, rounds, system="team-round-robin", **settings):
    desk = Desk(sum(sizes), rounds, system, **settings)
    desk.give_teams(" ".join(f"Team{number}" for number, size in enumerate(sizes) for _ in range(size)))
    return desk


@pytest.mark.parametrize(
    ("sizes", "rounds"),
    [((1, 1), 1), ((3, 3), 3), ((2, 2, 2), 6), ((4, 4, 4, 4), 12), ((3, 2, 3, 2), 9), ((2, 1, 2), 6)],
)
def test_everyone_meets_everyone_of_the_other_teams_once_and_one_team_at_a_time(sizes, rounds):
    desk = teams_of(sizes, rounds)
    assert desk.warnings() == []
    desk.play(rounds)
    history, event = History(desk.division.rounds), desk.event
    for one, other in combinations(desk.division.numbers, 2):
        assert history.met[one][other] == (not event.are_team_mates(one, other))
    for first in range(0, rounds, max(sizes)):
        matches = [match for round_ in desk.division.rounds[first : first + max(sizes)] for match in round_.matches]
        meetings = {frozenset(event.entrant(each).team for each in match.entrants) for match in matches}
        assert len(meetings) == len(sizes) // 2
    if len(set(sizes)) == 1:
        assert max(abs(history.firsts[each] - history.seconds[each]) for each in history.met) <= 1


def test_a_substitute_takes_the_seat_of_a_team_mate_who_has_left():
    whole, changed = teams_of((3, 3), 3), teams_of((3, 3), 3)
    whole.play(2)
    changed.play()
    changed.do(Withdraw(changed["Cy"]))
    changed.play()
    assert changed.byes() == [whole.event.name(whole.match("Cy").opponent(whole["Cy"]))]
    changed.do(ArriveLate(changed.id, PlayerDetails("Eli", team="team0")))
    whole.play()
    changed.play()
    assert changed.match("Eli").opponent(changed["Eli"]) == whole.match("Cy").opponent(whole["Cy"])


def test_unequal_teams_are_a_warning_and_then_a_refusal_and_a_wrong_length_a_warning():
    unequal = teams_of((4, 2), 4)
    assert unequal.warnings() == ["unplayable-plan"]
    with pytest.raises(RuleError, match=r"Team0 has 4 and Team1 has 2\. Even them out, or choose Swiss"):
        unequal.draft()
    assert teams_of((3, 3), 4).warnings() == ["team-round-robin-length"]


@pytest.mark.parametrize("system", ["swiss", "koth", "random", "australian", "chew"])
def test_team_mates_are_kept_apart_and_if_they_cannot_be_it_can_be_lifted(system):
    desk = teams_of((4, 4), 4, system, keep_apart=True)
    desk.play(4)
    assert not any(desk.event.are_team_mates(*each.match.entrants) for each in desk.event.fixtures())

    lopsided = teams_of((4, 2), 3, system, keep_apart=True)
    with pytest.raises(NoPairingError, match=r"Team0 has 4 of the 6 players to be paired\. Let them meet") as refusal:
        lopsided.draft()
    assert (refusal.value.team_mates, refusal.value.repeats) == (True, None)
    lopsided.draft(keep_apart=False)
    assert "team-mates" in lopsided.warnings()
    assert lopsided.notes()[0].endswith("are team-mates. This round lets them meet.")


def test_both_ways_out_are_offered_when_either_would_do():
    desk = teams_of((2, 2), 3, "swiss", keep_apart=True)
    desk.play(2)
    with pytest.raises(NoPairingError, match="Allow 1 repeat, or let team-mates meet") as refusal:
        desk.draft()
    assert (refusal.value.team_mates, refusal.value.repeats) == (True, 1)


def test_a_round_robin_cannot_keep_team_mates_apart_and_a_director_can_seat_them():
    desk = teams_of((2, 2), 3, "round-robin", keep_apart=True)
    with pytest.raises(NoPairingError, match="everyone meets everyone"):
        desk.play(3)
    by_hand = teams_of((2, 2), 3, "manual", keep_apart=True)
    by_hand.do(FixPair(by_hand.id, 1, by_hand.ids("Ada Ben")))
    assert by_hand.warnings() == ["team-mates"]
