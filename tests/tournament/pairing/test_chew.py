import pytest

from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.pairing.chew import chew_pairs
from scorekeeper.tournament.pairing.pool import Pool
from scorekeeper.tournament.pairing.race import Race
from scorekeeper.tournament.reports.gibson import race_after
from scorekeeper.tournament.rounds import History, Match, Round
from scorekeeper.tournament.settings import Prize
from tests.tournament.desk import Desk


def chew(wins, rounds_left, bands=(1,), met=((),), repeats=None):
    """The pairs of players 1, 2, 3... on these wins. `met` has the pairs of each round so far."""
    players = tuple(range(1, len(wins) + 1))
    race = Race({each: (wins[each - 1], -each) for each in players}, rounds_left, 1000, 1, bands)
    rounds = [Round(number, True, tuple(Match(0, two) for two in pairs)) for number, pairs in enumerate(met, 1)]
    return chew_pairs(
        Pool(players, dict(zip(players, wins, strict=True)), History(rounds), repeats, race=race), players
    )


def test_in_the_last_round_the_top_two_meet_again_unless_the_limit_on_repeats_forbids_it():
    wins, met = [5, 5, 5, 4, 3, 2], [[(1, 2)]]
    assert chew(wins, 1, met=met)[0] == (1, 2)
    assert chew(wins, 1, met=met, repeats=0)[:2] == [(1, 4), (2, 3)]


def test_the_leader_meets_the_lowest_of_the_top_four_who_can_still_catch_up():
    assert chew([6, 5, 5, 4, 3, 3, 2, 2], 2)[:2] == [(1, 4), (2, 3)]
    assert chew([6, 5, 5, 3, 3, 3, 2, 2], 2)[:2] == [(1, 3), (2, 4)]


def test_the_leader_prefers_fewest_repeats_and_then_not_the_last_opponent():
    wins = [6, 5, 5, 4, 0, 0]
    assert chew(wins, 2, met=[[(1, 4)]])[0] == (1, 3)
    assert chew(wins, 2, met=[[(1, 2)], [(1, 3)], [(1, 4)]])[0] == (1, 3)


def test_the_top_group_grows_to_save_a_repeat_among_the_contenders():
    met = [[(1, 2)], [(1, 3)], [(1, 4)]]
    assert chew([6, 6, 5, 5, 5, 4, 4, 4, 0, 0], 3, met=met)[0] == (1, 6)


def test_each_band_is_paired_among_its_own_contenders_and_the_rest_by_swiss():
    pairs = chew([9, 9, 6, 6, 6, 5, 2, 2, 2, 2], 1, bands=(1, 2, 3))
    assert pairs == [(1, 2), (3, 6), (4, 5), (7, 9), (8, 10)]


def test_before_any_game_it_is_swiss():
    desk = Desk(8, system="chew")
    desk.draft()
    assert desk.pairs() == {"Ada Fay", "Ben Gus", "Cy Hal", "Dee Ivy"}


@pytest.mark.parametrize(
    ("values", "bands"), [((), (1, 2, 3)), ((100, 50, 20, 20, 20), (1, 2, 5)), ((0, 0), (1, 2)), ((9, 9), (1, 2))]
)
def test_equal_prizes_share_a_band_and_without_prizes_each_place_of_the_top_quarter_is_one(values, bands):
    desk = Desk(12, system="chew")
    prizes = [Prize(place=place, value=value) for place, value in enumerate(values, 1)]
    desk.do(ChangeDivision(desk.id, prizes=(*prizes, Prize("high-game"))))
    assert race_after(desk.event, desk.division, list(desk.table().values()), 0).bands == bands
