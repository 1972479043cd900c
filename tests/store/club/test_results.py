"""Results, typed and recorded, and what the ladder, a player's page and the records make of them."""

from datetime import date, timedelta

import pytest
from sqlalchemy import select

from scorekeeper.club.ladder import Season
from scorekeeper.core.errors import ForbiddenError
from scorekeeper.game import Challenge, Correct, Finish, Play, Points, Reopen, Resign, RuleError, Sign, Undo
from scorekeeper.game.game import GameDetails, GameRecord
from scorekeeper.store.club import members, recorded_games, seasons, typed_results
from scorekeeper.store.club.players import recent_names
from scorekeeper.store.db.database import writing
from scorekeeper.store.games import creating
from scorekeeper.store.games.creating import add_sample_game, start_rematch
from scorekeeper.store.schema.club import club_result
from scorekeeper.wording.club.figures import RECORD_TITLES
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
    assert version == ["director", None, "counts", "2026-03-04", ["Ann", "Ben"], [400, 300]]
    ann, ben = [id_of("Ann"), "Ann", 30, 1, [[30, "", False]]], [id_of("Ben"), "Ben", 0, 2, []]
    assert recorded.scores == [[*ann, 0, None], [*ben, 0, None]]  # Later fields come last, and have defaults.


def test_a_scorer_changes_only_what_was_typed_today(monkeypatch):
    move = movable_clock(monkeypatch)
    result = hand_in(Ann=400, Ben=300).id
    move(days=1)
    with pytest.raises(ForbiddenError):
        typed_results.change_result(result, SCORER, "taken-back")
    assert len(standings()) == 2


def test_best_nights_sees_merged_records_on_one_day_as_one_night():
    hand_in("2026-01-05", Jon=400, Ben=300)
    hand_in("2026-01-05", John=400, Ben=390)
    hand_in("2026-01-12", John=500, Ben=300)
    members.merge_players(id_of("Jon"), id_of("John"))
    assert standings(method="best-nights", nights=1) == {"John": (2, 2, 110), "Ben": (1, 0, -200)}
    assert [row.nights for row in seasons.ladder_of(Season())] == [2, 2]


@pytest.fixture
def some_games(store):
    hand_in("2026-01-05", Ann=400, Ben=380)
    hand_in("2026-01-05", Ann=500, Ben=200, Cy=100)
    hand_in("2026-01-12", Ann=300, Cy=300)
    later = Play("E11", "BLAZE"), Play("6H", "FROSTiNG"), Play("15A", "QUITE"), Challenge(0, ruling="invalid")
    enter(start("Ann", "Ben"), *FIVE_TURNS, *later, END)  # Ann 120, Ben 41: his QUITE is withdrawn.


@pytest.mark.usefixtures("some_games")
def test_a_players_figures_keep_tables_of_three_apart():
    career = seasons.career_of(id_of("Ann"), Season())
    assert (career.record.games, career.record.wins, career.nights, career.longest_run) == (4, 3.5, 3, 2)
    assert {
        seats: (performance.points, performance.record.games) for seats, performance in career.by_table_size.items()
    } == {
        2: (820, 3),
        3: (500, 1),
    }
    assert [
        (rival.name, performance.record.wins, performance.average_against)
        for rival, performance in career.head_to_head.items()
    ] == [
        ("Ben", 2, 210.5),
        ("Cy", 0.5, 300),
    ]
    assert [game.value for game in career.best_games] == [400, 300, 120]
    assert [(play.word, play.value) for play in career.best_plays[:2]] == [("FROSTiNG", 65), ("PASTE", 25)]
    assert ([play.word for play in career.best_bingos], career.bingos, career.games_with_tiles) == (
        ["FROSTiNG"],
        1,
        1,
    )
    assert [performance.average for performance in career.over_time.values()] == [400, 300, 120]
    assert "QUITE" not in [play.word for play in seasons.career_of(id_of("Ben"), Season()).best_plays]


@pytest.mark.usefixtures("some_games")
def test_the_clubs_records():
    holders = {RECORD_TITLES[kind]: best[0] for kind, best in seasons.records_of(Season()).items()}
    best = {title: (holder.person.name, holder.value) for title, holder in holders.items()}
    assert best == {
        "Highest game": ("Ann", 400),
        "Widest win": ("Ann", 79),
        "Highest losing score": ("Ben", 380),
        "Highest at a table of three": ("Ann", 500),
        "Highest play": ("Ann", 65),
        "Most bingos in a game": ("Ann", 1),
        "Most wins in a row": ("Ann", 2),
        "Most games": ("Ann", 4),
        "Most nights": ("Ann", 3),
        "Most bingos": ("Ann", 1),
    }


def test_a_long_career_is_charted_by_the_month():
    for days in range(40):
        hand_in(str(date(2026, 1, 1) + timedelta(days)), Ann=400, Ben=300)
    assert list(seasons.career_of(id_of("Ann"), Season()).over_time) == ["2026-01", "2026-02"]
