from itertools import chain, combinations

import pytest

from scorekeeper.tournament.commands.attendance import ArriveLate, Withdraw
from scorekeeper.tournament.commands.pairings import Swap
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.pairing.pool import NoPairingError
from scorekeeper.tournament.rounds import History
from scorekeeper.tournament.settings import RoundPlan
from tests.tournament.desk import Desk


def numbered(desk):
    """The round's pairs, by the players' numbers."""
    return sorted(sorted(map(desk.division.numbers.get, match.entrants)) for match in desk.round.matches)


def three_rounds(desk):
    return [desk.play() or numbered(desk) for _ in range(3)]


def circles(desk):
    """Each player with all whom they have met, as a set of such sets."""
    return {frozenset({player, *met}) for player, met in History(desk.division.rounds).met.items()}


def test_a_group_of_four_plays_1_4_then_1_3_then_1_2():
    assert three_rounds(Desk(4, 3, "quads")) == [[[1, 4], [2, 3]], [[1, 3], [2, 4]], [[1, 2], [3, 4]]]


def test_a_group_of_six_has_its_own_three_rounds():
    rounds = [[[1, 2], [3, 4], [5, 6]], [[1, 3], [2, 6], [4, 5]], [[1, 4], [2, 5], [3, 6]]]
    assert three_rounds(Desk(6, 3, "quads")) == rounds


@pytest.mark.parametrize(
    ("by_rank", "groups"),
    [(False, [(1, 6, 7, 12), (2, 5, 8, 11), (3, 4, 9, 10)]), (True, [(1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)])],
)
def test_groups_are_dealt_in_snake_order_or_by_rank_and_the_last_six_keep_together(by_rank, groups):
    games = sorted(chain(*three_rounds(Desk(18, [RoundPlan("quads", by_rank=by_rank)] * 3))))
    assert games[:18] == sorted(list(two) for group in groups for two in combinations(group, 2))
    assert set(chain(*games[18:])) == set(range(13, 19))


@pytest.mark.parametrize("players", [3, 5, 7, 9, 11, 33])
def test_an_odd_field_gives_three_players_a_bye(players):
    desk = Desk(players, 3, "quads")
    desk.play(3)
    assert sorted(History(desk.division.rounds).byes.values()) == [1, 1, 1]


def test_only_the_first_of_three_rounds_waits_for_results_and_new_quads_go_by_the_standings():
    desk = Desk(8, [RoundPlan("quads", by_rank=True)] * 6)
    for _ in range(3):
        desk.pair()
    for round_ in desk.division.rounds:
        desk.finish(round_.number)
    desk.draft()
    assert desk.pairs() == {"Ada Gus", "Ben Fay", "Cy Ivy", "Dee Hal"}


def test_those_whose_opponents_have_left_meet_and_the_other_games_stay():
    desk = Desk(12, [RoundPlan("quads", by_rank=True)] * 3)
    desk.play()
    desk.do(Withdraw(desk["Cy"]))
    desk.do(Withdraw(desk["Hal"]))
    desk.draft()
    assert desk.pairs() == {"Ada Fay", "Ben Dee", "Gus Ivy", "Jo Lee", "Kim Mo"}
    assert [note.partition(".")[0] for note in desk.notes()] == ["Ada and Fay are not of one group"]


def test_two_latecomers_meet_and_then_share_the_last_table_and_nobody_has_a_bye():
    desk = Desk(8, [RoundPlan("quads", by_rank=True)] * 3)
    desk.play()
    for name in ("Eli", "Pat"):
        desk.do(ArriveLate(desk.id, PlayerDetails(name)))
    desk.play()
    assert "Eli Pat" in desk.pairs()
    desk.draft()
    assert (desk.pairs() >= {"Ada Ben", "Cy Dee", "Fay Gus"}, "Eli Pat" in desk.pairs(), desk.byes()) == (
        True,
        False,
        [],
    )


def test_two_who_are_left_and_have_met_are_offered_a_repeat():
    desk = Desk(4, 3, "quads")
    desk.play()
    for name in ("Ben", "Cy"):
        desk.do(Withdraw(desk[name]))
    with pytest.raises(NoPairingError, match="Allow 1 repeat"):
        desk.draft()
    desk.draft(repeats=1)
    assert desk.pairs() == {"Ada Dee"}


def test_a_latecomer_takes_the_byes_seat():
    desk = Desk(7, 3, "quads")
    desk.play()
    desk.do(ArriveLate(desk.id, PlayerDetails("Eli")))
    desk.play()
    assert ("Dee Eli" in desk.pairs(), desk.byes()) == (True, [])


@pytest.mark.parametrize("players", [8, 12])
def test_groups_are_closed_after_a_swap_in_the_first_round(players):
    desk = Desk(players, 3, "quads")
    desk.draft()
    desk.do(Swap(desk.id, 1, desk.ids("Ada Ben")))
    desk.publish()
    desk.play(2)
    assert [len(group) for group in circles(desk)] == [4] * (players // 4)


def test_groups_are_found_again_in_two_rounds_from_paper():
    desk = Desk(7, 3, "quads")
    desk.paper("Ada 400 Ben 300", "Cy 400 Hal 300", "Dee 400 Fay 300", byes="Gus")
    desk.paper("Ada 400 Hal 300", "Cy 400 Ben 300", "Gus 400 Fay 300", byes="Dee")
    desk.draft()
    assert (desk.pairs(), desk.byes()) == ({"Ada Cy", "Ben Hal", "Dee Gus"}, ["Fay"])


def test_team_mates_are_put_in_different_groups_if_there_are_enough():
    desk = Desk(8, 3, "quads", keep_apart=True)
    desk.give_teams("Red Blue Blue Red Gold Green Green Gold")
    desk.play(3)
    assert [len({desk.event.entrant(each).team for each in group}) for group in circles(desk)] == [4, 4]

    crowded = Desk(8, 3, "quads", keep_apart=True)
    crowded.give_teams("Red Red Red - - - - -")
    with pytest.raises(NoPairingError, match="too few groups for the teams, and Red alone has 3"):
        crowded.draft()
    crowded.play(keep_apart=False)
    crowded.play()
    with pytest.raises(NoPairingError, match="groups were made in an earlier round, and one of them has team-mates"):
        crowded.draft()
    crowded.play(keep_apart=False)
    assert [len(group) for group in circles(crowded)] == [4, 4]
