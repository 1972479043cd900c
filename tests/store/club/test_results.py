"""Results, typed and recorded, and what the ladder, a player's page and the records make of them."""

import pytest
from sqlalchemy import select

from scorekeeper.core.errors import ForbiddenError
from scorekeeper.game import Correct, Finish, Points, Reopen, Resign, RuleError, Sign, Undo
from scorekeeper.game.game import GameDetails, GameRecord
from scorekeeper.store.club import recorded_games, typed_results
from scorekeeper.store.club.players import recent_names
from scorekeeper.store.db.database import writing
from scorekeeper.store.games import creating
from scorekeeper.store.games.creating import add_sample_game, start_rematch
from scorekeeper.store.schema.club import club_result
from tests.helpers.club import DIRECTOR, SCORER, enter, hand_in, id_of, listed, movable_clock, slip, standings, start
from tests.helpers.games import FIVE_TURNS, record

pytestmark = pytest.mark.usefixtures("store")

END = Finish(confirmed=True)


def test_the_ladder_follows_a_game_through_a_correction_an_undo_and_a_reopening():
    game = enter(start("Ann", "Ben"), Points(30), Points(20))
    assert standings() == {}
    enter(game, END)
    assert standings() == {"Ann": (1, 1, 10), "Ben": (1, 0, -10)}
    enter(game, Sign(), Reopen("Recount"), Correct(1, 2, (Points(45),)))
    assert standings() == {"Ben": (1, 1, 15), "Ann": (1, 0, -15)}
    enter(game, Undo())
    assert standings()["Ann"] == (1, 1, 10)
    enter(game, Undo())
    assert standings() == {}


def test_the_leader_who_resigns_loses_and_keeps_the_spread():
    enter(start("Ann", "Ben"), Points(30), Resign(0))
    assert standings() == {"Ben": (1, 1, -30), "Ann": (1, 0, 30)}


def test_teams_tournament_games_and_games_against_oneself_do_not_count():
    for seats in (("Ann+Ben", "Cy"), ("Ann", "ANN")):
        game = enter(start(*seats), Points(30), END)
        with pytest.raises(RuleError, match="not on the ladder"):
            recorded_games.mark_game(game, DIRECTOR, friendly=False)
    with writing() as connection:
        game = creating.add_game(connection, GameRecord(record()), None, None, "an-event")
    enter(game, Points(30), END)
    assert standings() == {}


def test_a_game_can_be_made_friendly_and_back_and_a_signed_one_only_by_the_director():
    recorded_games.mark_game(game := start("Ann", "Ben"), SCORER, friendly=True)
    enter(game, Points(30), END, Sign())
    assert standings() == {}
    with pytest.raises(ForbiddenError):
        recorded_games.mark_game(game, SCORER, friendly=False)
    recorded_games.mark_game(game, DIRECTOR, friendly=False)
    assert standings()["Ann"] == (1, 1, 30)


def test_the_sample_and_its_rematch_stay_out_of_the_club():
    sample = enter(add_sample_game(DIRECTOR), END)
    enter(start_rematch(sample, "again"), Points(30), END)
    assert (standings(), listed(), recent_names()) == ({}, {}, [])


def test_an_imported_game_counts_only_when_asked_and_on_its_own_day():
    game, _ = creating.import_game(
        GameRecord(record(*FIVE_TURNS, END), GameDetails("2020-05-06")), "file", None, DIRECTOR
    )
    assert (standings(), listed()) == ({}, {})
    recorded_games.mark_game(game, DIRECTOR, friendly=False)
    assert standings(last_day="2020-05-06") == {"Ann": (1, 1, 30), "Ben": (1, 0, -30)}
    assert listed() == {"Ann": "guest", "Ben": "guest"}


def test_a_typed_result_is_corrected_taken_back_and_put_back_with_every_version_kept():
    result = hand_in(Ann=400, Ben=300).id
    typed_results.change_result(result, SCORER, "counts", slip(Ann=300, Cy=400))
    assert standings() == {"Cy": (1, 1, 100), "Ann": (1, 0, -100)}
    for _ in range(2):
        typed_results.change_result(result, SCORER, "taken-back")
    assert standings() == {}
    typed_results.change_result(result, DIRECTOR, "counts")
    assert list(standings()) == ["Cy", "Ann"]
    assert [(each.role, each.state, each.scores) for each in typed_results.get_history(result).versions] == [
        ("director", "counts", [400, 300]),
        ("scorer", "counts", [300, 400]),
        ("scorer", "taken-back", [300, 400]),
        ("director", "counts", [300, 400]),
    ]


def test_scores_and_versions_are_stored_as_arrays_in_the_order_of_earlier_releases():
    hand_in("2026-03-04", Ann=400, Ben=300)
    enter(start("Ann", "Ben"), Points(30), END)
    with writing() as connection:
        typed, recorded = connection.execute(select(club_result).order_by(club_result.c.date))
    [(_time, *version)] = typed.history
    assert version == ["director", None, "counts", "2026-03-04", ["Ann", "Ben"], [400, 300], []]
    ann, ben = [id_of("Ann"), "Ann", 30, 1, [[30, "", False]]], [id_of("Ben"), "Ben", 0, 2, []]
    assert recorded.scores == [[*ann, 0, None], [*ben, 0, None]]  # Later fields come last, and have defaults.


def test_a_scorer_changes_only_what_was_typed_today(monkeypatch):
    move = movable_clock(monkeypatch)
    result = hand_in(Ann=400, Ben=300).id
    move(days=1)
    with pytest.raises(ForbiddenError):
        typed_results.change_result(result, SCORER, "taken-back")
    assert len(standings()) == 2
