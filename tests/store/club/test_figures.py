"""What is added up from the results: the ladder, a player's figures and the club's records."""

import random
from datetime import date, timedelta

import pytest
from sqlalchemy import select, update

from scorekeeper.club.ladder import Season
from scorekeeper.club.records import MAX_GAMES_LISTED, summary_of
from scorekeeper.club.results import ClubResult, PlayerScore
from scorekeeper.game import Challenge, Finish, Play
from scorekeeper.store.club import members, players, records, result_rows, typed_results
from scorekeeper.store.club.careers import career_of
from scorekeeper.store.club.counted_games import record_book
from scorekeeper.store.club.ladders import ladder_of
from scorekeeper.store.club.records import records_of
from scorekeeper.store.db.database import new_id, reading, writing
from scorekeeper.store.schema.club import club_month
from scorekeeper.store.schema.games import player
from scorekeeper.wording.club.figures import RECORD_TITLES
from tests.helpers.club import DIRECTOR, enter, hand_in, id_of, standings, start
from tests.helpers.games import FIVE_TURNS

pytestmark = pytest.mark.usefixtures("store")

END = Finish(confirmed=True)


def holders(kind, **season):
    return [(each.person.name, each.value) for each in records_of(Season(**season))[kind]]


def test_best_nights_drops_the_rest_and_keeps_the_night_with_fewer_losses():
    for day, margins in enumerate([(-1, -1, -1), (1, 1, 1), (90, 90, -1, -1), (1, 1)], 1):
        for margin in margins:
            hand_in(f"2026-01-0{day}", Ben=300 + margin, Cy=300)
    assert standings(method="best-nights", nights=2) == {"Ben": (5, 5, 5), "Cy": (7, 5, -175)}
    assert [row.nights for row in ladder_of(Season(method="best-nights", nights=2)).rows] == [4, 4]


def test_each_group_is_ranked_apart_and_those_who_are_level_still_share():
    for winner, loser, margin in (("Ann", "Fay", 90), ("Ben", "Eli", 50), ("Cy", "Dee", 50)):
        hand_in(**{winner: 300 + margin, loser: 300})
    with writing() as connection:
        for group, names in {"juniors": ["Ben", "Cy", "Fay"], "Seniors": ["Ann", "Dee"]}.items():
            connection.execute(update(player).where(player.c.name.in_(names)).values(group_name=group))
    groups = ladder_of(Season()).groups
    assert [(group, [(row.rank, row.person.name) for row in rows]) for group, rows in groups.items()] == [
        ("juniors", [(1, "Ben"), (1, "Cy"), (3, "Fay")]),
        ("Seniors", [(1, "Ann"), (2, "Dee")]),
        ("", [(1, "Eli")]),
    ]


def test_a_handicap_decides_the_win_and_the_spread_but_is_in_no_record_or_average():
    with writing() as connection:
        ann, ben = (players.profile_named(connection, name) for name in ("Ann", "Ben"))
        scores = PlayerScore(ann, "Ann", 406, 1, handicap=6), PlayerScore(ben, "Ben", 403, 2)
        result_rows.write_result(connection, ClubResult(new_id(), "2026-01-05", scores))
    assert standings() == {"Ann": (1, 1, 3), "Ben": (1, 0, -3)}
    assert holders("high-game") == [("Ben", 403), ("Ann", 400)]
    assert records_of(Season()).keys().isdisjoint({"widest-win", "high-loss"})
    games = career_of(ann, Season()).by_table_size[2]
    assert (games.average, games.average_against) == (400, 403)


def test_a_record_names_everyone_who_is_level():
    for number in range(12):
        hand_in("2026-01-05", **{f"Winner {number}": 400, f"Loser {number}": 300})
    assert len(holders("most-nights")) == 24
    assert (len(holders("high-game")), len(holders("winning-run"))) == (12, 12)


def test_of_very_many_level_games_the_first_are_listed():
    days = [str(date(2026, 1, 1) + timedelta(days)) for days in range(MAX_GAMES_LISTED + 2)]
    for day in reversed(days):
        hand_in(day, Ann=400, Ben=300)
    assert [each.result.date for each in records_of(Season())["high-game"]] == days[:MAX_GAMES_LISTED]


def test_records_follow_a_correction_and_a_merge_in_a_month_that_is_kept():
    hand_in("2026-01-31", Jon=400, Ben=300)
    wrong = hand_in("2026-02-01", John=700, Ben=300)
    assert (holders("high-game")[0], holders("winning-run")) == (("John", 700), [("John", 1), ("Jon", 1)])
    members.merge_players(id_of("Jon"), id_of("John"))
    assert holders("winning-run") == [("John", 2)]
    typed_results.change_result(wrong.id, DIRECTOR, "taken-back")
    assert (holders("high-game")[0], holders("winning-run")) == (("John", 400), [("John", 1)])


def test_a_summary_is_not_kept_if_its_results_changed_while_it_was_made():
    hand_in("2026-01-05", Ann=400, Ben=300)

    def after_another_result():
        monkeypatch.undo()
        hand_in("2026-01-06", Ann=500, Ben=300)
        return writing()

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(records, "writing", after_another_result)
        records.summarise_past_months()
    with reading() as connection:
        assert "2026-01" in connection.scalars(select(club_month.c.month)).all()
        assert list(records.wrongly_kept_months(connection, lambda _: None)) == []
    assert holders("high-game")[0] == ("Ann", 500)


@pytest.mark.slow
def test_records_from_months_are_those_of_all_the_games_at_once():
    chance = random.Random(7)
    results = []
    for days in range(0, 150, 2):
        names = chance.sample(["Ann", "Ben", "Cy", "Dee", "Eli"], chance.choice([2, 2, 3, 4]))
        scores = {name: chance.randrange(300, 400, 10) for name in names}
        results.append(hand_in(str(date(2026, 1, 1) + timedelta(days)), **scores))
    for first_day, last_day in (("", "2026-12-31"), ("2026-01-20", "2026-04-10"), ("2026-03-05", "2026-03-20")):
        games = [game for each in results if first_day <= each.date <= last_day for game in each.player_games]
        games.sort(key=lambda game: (game.date, game.player))
        with reading() as connection:
            directory = players.read_directory(connection)
            at_once = record_book(connection, directory).all_records([summary_of(games, directory)])
        for kind, achievements in at_once.items():
            expected = [(each.person.name, each.value) for each in achievements]
            assert holders(kind, first_day=first_day, last_day=last_day) == expected


def test_best_nights_sees_merged_records_on_one_day_as_one_night():
    hand_in("2026-01-05", Jon=400, Ben=300)
    hand_in("2026-01-05", John=400, Ben=390)
    hand_in("2026-01-12", John=500, Ben=300)
    members.merge_players(id_of("Jon"), id_of("John"))
    assert standings(method="best-nights", nights=1) == {"John": (2, 2, 110), "Ben": (1, 0, -200)}
    assert [row.nights for row in ladder_of(Season()).rows] == [2, 2]


@pytest.fixture
def some_games(store):
    hand_in("2026-01-05", Ann=400, Ben=380)
    hand_in("2026-01-05", Ann=500, Ben=200, Cy=100)
    hand_in("2026-01-12", Ann=300, Cy=300)
    later = Play("E11", "BLAZE"), Play("6H", "FROSTiNG"), Play("15A", "QUITE"), Challenge(0, ruling="invalid")
    enter(start("Ann", "Ben"), *FIVE_TURNS, *later, END)  # Ann 120, Ben 41: his QUITE is withdrawn.


@pytest.mark.usefixtures("some_games")
def test_a_players_figures_keep_tables_of_three_apart():
    career = career_of(id_of("Ann"), Season())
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
    assert ([play.word for play in career.best_bingos], career.total.bingos, career.total.games_with_bingos) == (
        ["FROSTiNG"],
        1,
        1,
    )
    assert [performance.average for performance in career.over_time.values()] == [400, 300, 120]
    assert "QUITE" not in [play.word for play in career_of(id_of("Ben"), Season()).best_plays]


@pytest.mark.usefixtures("some_games")
def test_the_clubs_records():
    holders = {RECORD_TITLES[kind]: best[0] for kind, best in records_of(Season()).items()}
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
    assert list(career_of(id_of("Ann"), Season()).over_time) == ["2026-01", "2026-02"]
