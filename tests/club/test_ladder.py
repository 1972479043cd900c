"""What a result earns, and the three ways to rank a season."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.club.ladder import LadderTotal, Season, rank_ladder, season_on
from scorekeeper.club.people import PlayerDirectory, Profile
from scorekeeper.club.results import ClubResult, PlayerScore, finishing_places
from scorekeeper.core.phrases import signed
from scorekeeper.core.ranking import TWELFTHS, WinLoss, total_record

DIRECTORY = PlayerDirectory(Profile(name, name) for name in ("Ann", "Ben", "Cy", "Dee"))


def records(scores, winners=()):
    parts = tuple(PlayerScore("", "", *part) for part in zip(scores, finishing_places(scores, winners), strict=True))
    return [
        WinLoss(1, game.won, TWELFTHS - game.won, game.margin)
        for game in ClubResult("id", "2026-03-04", parts).player_games
    ]


@pytest.mark.parametrize(
    ("scores", "wins", "spreads"),
    [
        ([400, 350], [1, 0], [50, -50]),
        ([380, 380], [0.5, 0.5], [0, 0]),
        ([300, 250, 201], [1, 0.5, 0], [74.5, -0.5, -74]),
        ([300, 300, 200], [0.75, 0.75, 0], [50, 50, -100]),
        ([300, 200, 200], [1, 0.25, 0.25], [100, -50, -50]),
        ([200, 200, 200], [0.5, 0.5, 0.5], [0, 0, 0]),
        ([200, 180, 160, 141], [1, 2 / 3, 1 / 3, 0], [119 / 3, 13, -41 / 3, -39]),
        ([200, 170, 170, 140], [1, 0.5, 0.5, 0], [40, 0, 0, -40]),
        ([200, 200, 200, 110], [2 / 3, 2 / 3, 2 / 3, 0], [30, 30, 30, -90]),
        ([200, 200, 140, 140], [5 / 6, 5 / 6, 1 / 6, 1 / 6], [40, 40, -40, -40]),
    ],
)
def test_a_win_is_shared_by_place_and_spread_is_against_the_others_average(scores, wins, spreads):
    assert [(each.wins, each.spread) for each in records(scores)] == list(zip(wins, spreads, strict=True))


def test_a_recorded_games_places_follow_its_winners_and_then_its_scores():
    assert finishing_places([300, 250, 280], winners=[1]) == [2, 1, 3]
    assert finishing_places([380, 380], winners=[1]) == [2, 1]
    assert [(each.wins, each.spread) for each in records([300, 250], winners=[1])] == [(0, 50), (1, -50)]


@given(st.lists(st.integers(-3, 3), min_size=2, max_size=4))
def test_a_table_hands_out_half_a_win_a_player_and_no_spread(scores):
    whole = total_record(records(scores))
    assert (whole.wins, whole.losses, whole.spread) == (len(scores) / 2, len(scores) / 2, 0)


def ranking(season, **nights):
    """Each night is games, wins and spread."""
    totals = []
    for name, own in sorted(nights.items()):
        games, wins, spread = map(sum, zip(*own, strict=True))
        record = WinLoss(games, int(wins * TWELFTHS), int((games - wins) * TWELFTHS), spread * TWELFTHS)
        totals.append(LadderTotal(DIRECTORY[name], record, len(own)))
    rows = rank_ladder(totals, season)
    return [(row.rank, row.person.name, row.record.games, row.record.wins, row.nights) for row in rows]


def test_total_wins_then_fewer_losses_then_spread():
    found = ranking(Season(), Ann=[(3, 2, 90), (1, 0, 0)], Ben=[(2, 2, 5)], Cy=[(2, 2, 6)], Dee=[(9, 2.5, -500)])
    assert found == [(1, "Dee", 9, 2.5, 1), (2, "Cy", 2, 2, 1), (3, "Ben", 2, 2, 1), (4, "Ann", 4, 2, 2)]


def test_those_who_are_level_share_a_rank():
    found = ranking(Season(), Dee=[(1, 1, 5)], Cy=[(1, 1, 5)], Ben=[(1, 1, 9)], Ann=[(1, 0, -9)])
    assert [row[:2] for row in found] == [(1, "Ben"), (2, "Cy"), (2, "Dee"), (4, "Ann")]


def test_percentage_ranks_only_those_with_enough_games():
    season = Season(method="percentage", minimum=4)
    found = ranking(season, Ann=[(3, 3, 0)], Ben=[(4, 3, 0)], Cy=[(10, 6, 0)], Dee=[(8, 6, -9)])
    assert [row[:2] for row in found] == [(1, "Dee"), (2, "Ben"), (3, "Cy"), (None, "Ann")]


def test_a_day_belongs_to_the_latest_season_that_holds_it():
    year, spring = Season("y", "", "2026-01-01", "2026-12-31"), Season("s", "", "2026-03-01", "2026-05-31")
    days = ["2025-12-31", "2026-01-01", "2026-05-31", "2026-06-01"]
    assert [season_on(day, [year, spring]) for day in days] == [None, year, spring, year]


def test_spread_in_print():
    assert [signed(each) for each in (30, -12.5, 119 / 3, 0)] == ["+30", "-12.5", "+39.7", "0"]
