"""Rows that are about one game: one from each side, or one for each player."""

import pytest

from tests.helpers.result_files import HEADINGS, doubts, read, told

GAMES = ["2024-03-05 Ann 412 Ben 377", "2024-03-05 Cy 301 Di 390"]
LATER = "".join(f"2024-03-12,Eve,{400 + at},Flo,300\n" for at in range(9))


def on_one_day(*rows):
    return "".join(f"2024-03-05,{row}\n" if row else "\n" for row in rows)


@pytest.mark.parametrize("score", [377, 412])
def test_one_game_from_both_sides_counts_once_and_is_listed(score):
    file = read(HEADINGS + on_one_day(f"Ann,412,Ben,{score}", f"Ben,{score},Ann,412") + LATER)
    assert (len(file.games), doubts(file)) == (10, [])
    assert file.log.skipped["repeated"].examples == [(("", 3), f"Ben {score}, Ann 412, as on line 2")]


def test_a_return_game_or_other_people_with_the_same_scores_are_games_of_their_own():
    rows = on_one_day("Ann,412,Ben,377", "Ben,390,Ann,400", "Ben,377,Cy,412", "Cy,350,Di,350", "Di,350,Eve,350")
    file = read(HEADINGS + rows + LATER)
    assert (len(file.games), doubts(file), file.log.skipped) == (14, [], {})


@pytest.mark.parametrize("rest", ["", LATER], ids=["whole table", "one day"])
@pytest.mark.parametrize(
    ("mirror", "difference"),
    [
        ("Ben Orr,377,Anne Lee,412", "another name"),
        ("Ben,377,Ann,412", "another name"),
        ("Ben Orr,337,Ann Lee,412", "other scores"),
    ],
)
def test_sides_that_disagree_among_mirrored_rows_are_doubtful(mirror, difference, rest):
    others = ("Cy,301,Di,390", "Di,390,Cy,301", "Cy,302,Di,391", "Di,391,Cy,302")
    file = read(HEADINGS + on_one_day("Ann Lee,412,Ben Orr,377", mirror, *others) + rest)
    assert doubts(file) == [
        f"line {own}: Line {other} seems to be the same game from the other side, with {difference}."
        for own, other in ((2, 3), (3, 2))
    ]


def test_a_name_may_be_only_on_a_players_first_row():
    rows = "Ann,2024-03-05,Ben,412,377\n,2024-03-12,Cy,400,300\nBen,2024-03-05,Ann,377,412\n,2024-03-12,Di,1,2"
    file = read("Player,Date,Opponent,For,Against\n" + rows)
    assert told(file) == [GAMES[0], "2024-03-12 Ann 400 Cy 300", "2024-03-12 Ben 1 Di 2"]


@pytest.mark.parametrize(
    ("headings", "rows"),
    [
        ("Player,Score", ["Ann,412", "Ben,377", "", "Cy,301", "Di,390"]),
        ("Player,Score,W/L", ["Ann,412,W", "Ben,377,L", "Cy,301,L", "Di,390,W"]),
        ("Round,Player,Score,Result", ["1,Ann,412,W", "1,Ben,377,L", "1,Cy,301,L", "1,Di,390,W"]),
        ("Player,Score,Spread", ["Ann,412,35", "Ben,377,-35", "Cy,301,-89", "Di,390,+89"]),
        ("Player,Score,Opponent,Spread", ["Ann,412,Ben,35", "Cy,301,Di,-89"]),
    ],
)
def test_games_without_numbers_are_told_apart(headings, rows):
    file = read(f"Date,{headings}\n" + on_one_day(*rows))
    assert (told(file), doubts(file)) == (GAMES, [])


def test_empty_rows_part_a_night_of_many_games():
    file = read("Date,Player,Score\n" + on_one_day(*["Ann,412", "Ben,377", "", "Cy,301", "Di,390", ""] * 2))
    assert told(file) == GAMES * 2


def test_four_rows_are_one_game_only_if_something_shows_it():
    file = read("Date,Player,Score\n" + on_one_day("Ann,412", "Ben,377", "Cy,301", "Di,390"))
    assert (file.games, file.log.doubtful.count) == ([], 4)
    assert doubts(file)[0].startswith("line 2: Nothing shows who played whom")
    file = read("Date,Player,Score,W/L\n" + on_one_day("Ann,212,W", "Ben,177,L", "Cy,101,L", "Di,190,L"))
    assert told(file) == ["2024-03-05 Ann 212 Ben 177 Cy 101 Di 190"]


def test_a_margin_without_a_sign_gives_the_other_score_only_for_a_winner():
    rows = on_one_day("Ann,412,Ben,35")
    assert told(read("Date,Winner,Score,Loser,Margin\n" + rows)) == GAMES[:1]
    assert not read("Date,Player,Score,Opponent,Margin\n" + rows).games


@pytest.mark.parametrize("score", ["NaN", "about 412"])
@pytest.mark.parametrize(
    ("headings", "rows"),
    [
        ("Round,Table,Player,Score", ["1,1,Ann,412", "1,1,Ben,{}"]),
        ("Player,Opponent,Score", ["Ann,Ben,412", "Ben,Ann,{}"]),
        ("Player,Score", ["Ann,412", "Ben,{}"]),
    ],
)
def test_an_unreadable_score_is_named_before_the_row_that_needs_it(headings, rows, score):
    file = read(f"Date,{headings}\n" + on_one_day(*rows).format(score))
    assert doubts(file)[0] == f"line 3: The score of Ben, “{score}”, is not a whole number."
    assert file.log.doubtful.count == 2
