"""The club's ratings. Each expected figure was worked out on paper, as its comment shows."""

import random

import pytest

from scorekeeper.club.ladder import Season
from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.game import Finish, Points, Undo
from scorekeeper.store.club import closing, members, nights, typed_results
from scorekeeper.store.club.ladders import ladder_of
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.club.ratings import working_out
from scorekeeper.store.club.ratings.giving import give_rating, given_ratings
from scorekeeper.store.club.ratings.options import RatingOptions, save_options
from scorekeeper.store.club.ratings.reading import current_ratings, handicaps_for, rating_history, rating_table
from scorekeeper.store.club.reports import report_of
from scorekeeper.store.db.database import new_id, today, writing
from tests.helpers.club import DIRECTOR, enter, hand_in, id_of, movable_clock, slip, start

pytestmark = pytest.mark.usefixtures("store")

FIRST, SECOND, THIRD = "2026-01-05", "2026-01-12", "2026-01-19"


def choose(system, **options):
    save_options(RatingOptions(CLUB_SYSTEMS.get(system), **options))


def give(name, figure, games=None, *, opening=True):
    members.add_members([name])
    give_rating(new_id(), id_of(name), figure, games, "", opening=opening)


def ratings():
    now = current_ratings()
    return {person.name: now.of(person) for person in get_directory().everyone}


def test_points_ladder_four_wins_and_a_loss_gain_sixty():
    choose("points")
    for score in (400, 400, 200, 400, 400, 300):
        hand_in(FIRST, Ann=score, Ben=300)
    assert ratings() == {"Ann": 1260, "Ben": 1140}  # The tie moves neither.


def test_points_ladder_shares_a_win_at_a_larger_table():
    choose("points")
    hand_in(FIRST, Ann=200, Ben=180, Cy=160, Dee=140)
    assert ratings() == {"Ann": 1220, "Ben": 1207, "Cy": 1193, "Dee": 1180}  # 40 × (1, ⅔, ⅓, 0) − 20


def test_absp_weights_the_latest_game_most_and_counts_a_gap_as_forty_at_most():
    choose("absp")
    give("Ann", 150, games=2)
    give("Ben", 100)
    hand_in(FIRST, Ann=400, Ben=300)
    hand_in(FIRST, Ann=300, Ben=400)
    # Ann earns 110 + 50 and then 110 − 50: (60×225 + 160×224 + 150×223 + 150×222) / 894 = 129.85.
    # Ben earns 140 − 50 and then 140 + 50: 100 + (90×225 − 10×224) / 22,575 = 100.80.
    assert ratings() == {"Ann": 130, "Ben": 101}
    hand_in(SECOND, Ann=350, Ben=350)
    # Ann earns 101: (101×225 + 60×224 + 160×223 + 150×222 + 150×221) / 1,115 = 124.03.
    # Ben earns 130: 100 + (30×225 + 90×224 − 10×223) / 22,575 = 101.09.
    assert ratings() == {"Ann": 124, "Ben": 101}


def test_absp_rates_a_newcomer_by_their_own_games_alone_and_never_below_fifty():
    choose("absp")
    give("Low", 55, games=0)
    give("Other", 60)
    hand_in(FIRST, Ann=400, Ben=300)
    hand_in(FIRST, Low=200, Other=300)
    assert ratings() == {"Ann": 180, "Ben": 80, "Low": 50, "Other": 60}  # 130 ± 50, and 60 − 50


@pytest.mark.slow
def test_absp_forgets_all_but_the_last_150_games():
    choose("absp")
    hand_in(FIRST, Ann=400, Ben=300)  # Ann earns 180.
    assert ratings()["Ann"] == 180
    give("Cy", 140)
    for _ in range(149):
        hand_in(SECOND, Ann=300, Cy=400)  # Each earns 90.
    # 90 + 90×76 / 22,575 = 90.3. Cy's wins each earned 230, beside one earlier 140: 229.7.
    assert (ratings()["Ann"], ratings()["Cy"]) == (90, 230)


def test_naspa_moves_a_third_as_far_with_acceleration_and_feedback():
    choose("naspa")
    give("Ann", 1500)
    give("Ben", 1400)
    for _ in range(3):
        hand_in(FIRST, Ann=300, Ben=400)
    # Ann was expected to win 3 × 0.5790, so the base change is 20 × 1.7371 = 34.74. Ben's acceleration is 19.74.
    # Ben: 1400 + (34.74 + 19.74) / 3 = 1418.2. Ann: 1500 + (−34.74 + 3 × 19.74 / 20) / 3 = 1489.4.
    assert ratings() == {"Ann": 1489, "Ben": 1418}


def test_naspa_moves_newcomers_faster():
    choose("naspa")
    hand_in(FIRST, Ann=400, Ben=300)
    assert ratings() == {"Ann": 1208, "Ben": 1195}  # K is 30: (15 + 10) / 3, and (−15 + 10 / 20) / 3


@pytest.mark.parametrize(
    ("system", "figures", "points"),
    [
        ("points", [1260, 1200], [0, 6]),
        ("points", [1200, 1255, 1104], [6, 0, 15]),
        ("naspa", [1500, 1500], [0, 0]),
        ("absp", [120, 165], [45, 0]),
    ],
)
def test_a_handicap_comes_from_the_gap_to_the_tables_highest(system, figures, points):
    names = ["Ann", "Ben", "Cy"][: len(figures)]
    for name, figure in zip(names, figures, strict=True):
        give(name, figure)
    choose(system)
    assert handicaps_for(names) == [0] * len(names)
    choose(system, handicaps=True)
    assert handicaps_for(names) == points


def test_a_stranger_has_the_starting_rating_and_handicaps_need_a_system():
    with pytest.raises(RuleError, match="choose a system"):
        choose("none", handicaps=True)
    choose("points", handicaps=True)
    give("Ann", 1260)
    assert handicaps_for(["Stranger", " ann "]) == [6, 0]


def test_a_night_moves_no_rating_until_it_is_closed():
    choose("points", handicaps=True)
    give("Ann", 1260)
    nights.open_night()
    hand_in(Ann=400, Ben=300)
    assert (ratings(), handicaps_for(["Ann", "Ben"])) == ({"Ann": 1260, "Ben": 1200}, [0, 6])
    assert report_of(today()).rated[id_of("Ann")].after == 1280
    closing.close_night({}, {}, DIRECTOR)
    assert (ratings(), handicaps_for(["Ann", "Ben"])) == ({"Ann": 1280, "Ben": 1180}, [0, 10])


def test_ratings_follow_a_correction_a_merge_and_a_recorded_game():
    choose("points")
    wrong = hand_in(FIRST, Jon=300, Ben=400)
    hand_in(SECOND, John=400, Ben=300)
    assert ratings() == {"Ben": 1200, "John": 1220, "Jon": 1180}
    typed_results.change_result(wrong.id, DIRECTOR, "counts", slip(THIRD, Jon=400, Ben=300))
    assert ratings() == {"Ben": 1160, "John": 1220, "Jon": 1220}
    jon = id_of("Jon")
    members.merge_players(jon, id_of("John"))
    assert ratings() == {"Ben": 1160, "John": 1240}
    members.take_merge_back(jon)
    game = enter(start("Ben", "Jon"), Points(30), Finish(confirmed=True))
    assert ratings() == {"Ben": 1180, "John": 1220, "Jon": 1200}
    enter(game, Undo())
    assert ratings() == {"Ben": 1160, "John": 1220, "Jon": 1220}


def test_of_two_merged_opening_ratings_that_of_the_name_which_is_kept_holds():
    choose("points")
    give("John", 1500)
    give("Jon", 900)
    members.merge_players(id_of("Jon"), id_of("John"))
    assert ratings() == {"John": 1500}


def test_a_rating_set_by_hand_holds_at_once_and_later_games_move_it(monkeypatch):
    move = movable_clock(monkeypatch)
    choose("points")
    hand_in(Ann=400, Ben=300)
    give("Ann", 1500, opening=False)
    assert ratings()["Ann"] == 1500
    move(days=7)
    nights.open_night()
    hand_in(Ann=400, Ben=300)
    give("Ben", 1000, opening=False)  # In the middle of a night, whose games have yet to count.
    assert ratings() == {"Ann": 1500, "Ben": 1000}
    closing.close_night({}, {}, DIRECTOR)
    assert ratings() == {"Ann": 1520, "Ben": 980}
    hand_in(FIRST, Ann=400, Ben=300)  # An old slip changes nothing after a rating that was set since.
    assert ratings() == {"Ann": 1520, "Ben": 980}


def test_a_given_rating_is_on_one_scale_and_stays_on_record():
    choose("absp")
    with pytest.raises(MalformedError, match="from 50 to 250"):
        give("Ann", 1500)
    give("Ann", 150)
    choose("points")
    give("Ann", 1500)
    assert ratings() == {"Ann": 1500}
    choose("absp")
    assert ratings() == {"Ann": 150}
    assert sorted(each.rating for each in given_ratings(get_directory().find("Ann"))) == [150, 1500]


def test_games_before_the_first_rated_day_move_nothing():
    give("Ann", 1300)
    hand_in(FIRST, Ann=400, Ben=300)
    hand_in(SECOND, Ann=400, Ben=300)
    choose("points", first_day=SECOND)
    assert ratings() == {"Ann": 1320, "Ben": 1180}
    choose("points")
    assert ratings() == {"Ann": 1340, "Ben": 1160}


def test_a_past_season_has_the_ratings_of_its_end():
    choose("points")
    for day in (FIRST, SECOND, THIRD):
        hand_in(day, Ann=400, Ben=300)
    season = Season(first_day=SECOND, last_day=SECOND)
    ladder = ladder_of(season)
    assert [ladder.ratings.of(row.person) for row in ladder.rows] == [1240, 1160]
    assert rating_history(get_directory().find("Ben"), season) == (1160, 1180, {"": 1180, SECOND: 1160})


def test_the_list_leaves_out_guests_who_have_long_gone():
    choose("points")
    members.add_members(["Member"])
    hand_in("2001-01-01", Gone=400, Ben=300)
    hand_in(Ann=400, Ben=300)
    table = rating_table()
    assert [(row.rank, row.person.name, row.rating) for row in table.rows] == [
        (1, "Ann", 1220),
        (2, "Member", 1200),
        (3, "Ben", 1160),
    ]
    assert (table.left_out, len(rating_table(everyone=True).rows)) == (1, 4)


def test_a_step_is_not_stored_if_a_result_came_in_while_it_was_worked_out():
    choose("points")
    hand_in(SECOND, Ann=400, Ben=300)

    def after_another_result():
        patch.undo()
        hand_in(FIRST, Ann=400, Ben=300)
        return writing()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(working_out, "writing", after_another_result)
        assert ratings() == {"Ann": 1240, "Ben": 1160}


@pytest.mark.slow
@pytest.mark.parametrize("system", CLUB_SYSTEMS)
def test_ratings_kept_up_change_by_change_are_those_worked_out_afresh(system, monkeypatch):
    chance = random.Random(3)
    choose(system)
    give("Ann", CLUB_SYSTEMS[system].start + 30, games=3)
    results = []
    with monkeypatch.context() as patch:
        patch.setattr(working_out, "STEP", 5)
        for _ in range(60):
            names = chance.sample(["Ann", "Ben", "Cy", "Dee", "Eli"], chance.choice([2, 2, 3, 4]))
            day = f"2026-01-{chance.randint(10, 25)}"
            results.append(hand_in(day, **{name: chance.randrange(300, 400, 20) for name in names}))
            if chance.random() < 0.2:
                typed_results.change_result(chance.choice(results).id, DIRECTOR, "taken-back")
            kept_up = ratings()
    choose("none")
    choose(system)
    assert ratings() == kept_up
    assert len(set(kept_up.values())) > 2
