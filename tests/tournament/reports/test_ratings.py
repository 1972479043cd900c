"""Estimates of ratings."""

import pytest

from scorekeeper.core.ratings import base_change
from scorekeeper.tournament.commands.roster import EditEntrant
from scorekeeper.tournament.reports.ratings import estimated_ratings, segments
from tests.tournament.desk import Desk


def rated(**settings):
    """Ada, rated 1672 after 58 games, wins three of four."""
    desk = Desk(5, **settings)
    for name, rating in {"Ada": 1672, "Ben": 1631, "Cy": 1518, "Dee": 1965, "Fay": 2182}.items():
        desk.do(EditEntrant(desk[name], {"rating": rating, "games": 58}))
    for name, score in {"Ben": 300, "Cy": 300, "Dee": 300, "Fay": 500}.items():
        desk.paper(f"Ada 400 {name} {score}", absences=" ".join({"Ben", "Cy", "Dee", "Fay"} - {name}))
    return desk


@pytest.mark.parametrize(("club", "expected"), [(False, 1708), (True, 1684)])
def test_a_rating_has_base_change_and_acceleration(club, expected):
    desk = rated(club_rated=club)
    assert estimated_ratings(desk.event, desk.id)[desk["Ada"]] == expected


def test_an_unrated_player_gets_no_estimate_and_moves_nobody():
    desk = rated()
    desk.do(EditEntrant(desk["Ada"], {"rating": 0}))
    assert list(estimated_ratings(desk.event, desk.id).values()) == [None, 1631, 1518, 1965, 2182]


@pytest.mark.parametrize(
    ("rating", "games", "excess", "change"),
    [(2009, 1726, -1.25, -14), (1790, 50, 1.5, 26), (1785, 49, 1.5, 39), (1780, 99, 14.5, 230), (1500, 0, -2, -60)],
)
def test_the_excess_left_at_a_band_takes_that_bands_k(rating, games, excess, change):
    assert base_change(rating, games, excess) == pytest.approx(change)


def test_long_events_are_rated_in_segments():
    assert [segments(each) for each in (16, 23, 36)] == [[(0, 16)], [(0, 12), (12, 23)], [(0, 12), (12, 24), (24, 36)]]


def one_game(rating, against, games=None, **settings):
    """Ada's and Ben's estimates after Ada has beaten Ben."""
    desk = Desk(2, **settings)
    desk.do(EditEntrant(desk["Ada"], {"rating": rating, "games": games}))
    desk.do(EditEntrant(desk["Ben"], {"rating": against, "games": games}))
    desk.play()
    return list(estimated_ratings(desk.event, desk.id).values())


def test_estimates_follow_the_events_system_and_wespas_rules_have_none():
    assert one_game(1500, 1500) == one_game(1500, 1500, rules="wespa", rating_system="naspa") == [1515, 1490]
    assert one_game(1500, 1500, rules="wespa") == one_game(1500, 1500, rating_system="none") == [None, None]


def test_an_absp_game_earns_the_opponents_rating_within_40_and_50_more_or_less():
    assert one_game(150, 90, games=0, rating_system="absp") == [160, 80]
    assert one_game(60, 60, games=0, rating_system="absp") == [110, 50]


def test_an_absp_rating_is_the_weighted_mean_of_the_last_150_games():
    # Ada's game earns 90 above her rating: 90 × 225 / (225 + 224), and 90 × 225 / 22,575 with a full record.
    assert one_game(100, 180, games=1, rating_system="absp") == [145, 135]
    assert one_game(100, 180, rating_system="absp") == one_game(100, 180, 900, rating_system="absp") == [101, 179]
