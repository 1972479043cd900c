"""However a club lays out its sheet, the same games are read."""

import pytest

from tests.helpers.result_files import HEADINGS, doubts, read, told, workbook

GAMES = ["2024-03-05 Ann 412 Ben 377", "2024-03-05 Cy 390 Di 301", "2024-03-12 Ben 405 Cy 399"]
ROWS = [("2024-03-05", 1, "Ann", 412, "Ben", 377), ("2024-03-05", 2, "Cy", 390, "Di", 301)]
ROWS += [("2024-03-12", 1, "Ben", 405, "Cy", 399)]


def sheet(headings, row):
    """In `row`, d is the date, n the game's number that day, a and x the winner and their score, b and y the loser."""
    return "\n".join([headings, *(row.format(**dict(zip("dnaxby", each, strict=True))) for each in ROWS)]).strip()


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Date,Player,Score,Opponent,Opp score", "{d},{a},{x},{b},{y}"),
        ("Date,Player,Opponent,Opponent's Score,My Score", "{d},{a},{b},{y},{x}"),
        ("Opponent,Opp. Score,Player,Score,Date", "{b},{y},{a},{x},{d}"),
        ("Date,Winner,Winners Score,Loser,Losers Score", "{d},{a},{x},{b},{y}"),
        ("Date,Loser,Winner,Winning score,Losing score,Spread", "{d},{b},{a},{x},{y},35"),
        (
            "gameid,date,winnerid,winnername,winnerscore,winneroldrating,losername,loserscore,round",
            "1,{d},77,{a},{x},500,{b},{y},{n}",
        ),
        ("Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4", "{d},{a},{x},{b},{y},,,,"),
        ("Date,Name,Score,Name,Score", "{d},{a},{x},{b},{y}"),
        ("Date,Name,Score,Score,Name", "{d},{a},{x},{y},{b}"),
        ("Date,Player A,Player B,Score A,Score B", "{d},{a},{b},{x},{y}"),
        ("played_on,p1_name,p2_name,p2_score,p1_score", "{d},{a},{b},{y},{x}"),
        ("GameDate,Player1,Player2,Player1Score,Player2Score", "{d},{a},{b},{x},{y}"),
        ("Date,First player,Second player,First score,Second score", "{d},{a},{b},{x},{y}"),
        ("Date,Player,Opponent,For,Against,W/L,Points", "{d},{a},{b},{x},{y},W,2"),
        ("Date,Player,Against,Points for,Points against", "{d},{a},{b},{x},{y}"),
        ("Date,Home,Away,Home score,Away score", "{d},{a},{b},{x},{y}"),
        ("Date,White,Black,Black score,White score", "{d},{a},{b},{y},{x}"),
        ("Date,Player,Seed,Score,Opponent,Seed,Score", "{d},{a},150,{x},{b},140,{y}"),
        ("Date,Home,,v,,Away", "{d},{a},{x},v,{y},{b}"),
        ("Date,Player,Opponent,Result", "{d},{a},{b},{x}-{y}"),
        ("Date,Winner,Loser,Score", "{d},{a},{b},{x} – {y}"),
        ("Date,Winner,Player 1,Player 2,Score 1,Score 2", "{d},{a},{a},{b},{x},{y}"),
        ("Date,Player 1,Score 1,Player 2,Score 2,Winner,Loser,Total score", "{d},{a},{x},{b},{y},{a},{b},789"),
        ("Date,Player 1,Player 2,Winner,Winning score,Losing score", "{d},{a},{b},{a},{x},{y}"),
        ("Date,First,Player,Score,Opponent,Opp score", "{d},{b},{a},{x},{b},{y}"),
        ("Date,Venue,Player,Rating,Score,Opponent,Opp rating,Opp score", "{d},Hall,{a},450,{x},{b},380,{y}"),
        ("Date,Player,Score,High score,Total score,Opponent,Opp score", "{d},{a},{x},90,789,{b},{y}"),
        ("Date,Player,Rank,Score,Opponent,Opp rank,Opp score", "{d},{a},2,{x},{b},1,{y}"),
        ("Date,Winner,Loser,Score (loser),Score (winner)", "{d},{a},{b},{y},{x}"),
        ("Date,Player 1,Player 2,Score 1,Score 2,Winner,Winning score", "{d},{a},{b},{x},{y},{a},{x}"),
        ("Date,Game #,Name,Points,Score", "{d},{n},{a},20,{x}\n{d},{n},{b},15,{y}"),
        ("Date,Challenger,Score,Defender,Score,Notes", "{d},{a},{x},{b},{y},close"),
        ("Date,Player 1,Total 1,Player 2,Total 2", "{d},{a},{x},{b},{y}"),
        (
            "Timestamp,Your name,Your score,Opponent's name,Opponent's score,Date of game",
            "2025-01-01 10:00,{a},{x},{b},{y},{d}",
        ),
        ("Päivä;Pelaaja;Pisteet;Vastustaja;Pisteet", "{d};{a};{x};{b};{y}"),
        ("Club results 2024\nKept by Ann,,,,\n\nDate,Player,Score,Opponent,Opp score", "{d},{a},{x},{b},{y}"),
        (",Winner,,Loser,\nDate,Score,Name,Score,Name", "{d},{x},{a},{y},{b}"),
        ("Date,Name,Score,Name,Score,,Rank,Name,Played,Points", "{d},{a},{x},{b},{y},,{n},Eve,12,400"),
        ("", "{d},{a},{x},{b},{y}"),
        ("", "{n},{d},Hall,{a},{b},{x},{y}"),
        ("Date,Game,Player,Score", "{d},{n},{a},{x}\n{d},{n},{b},{y}"),
        ("Date,Table,Name,Points,Result", "{d},{n},{a},{x},W\n,,{b},{y},L"),
        ("Date,Round,Table,Name,Total", "{d},1,{n},{a},{x}\n{d},1,{n},{b},{y}"),
        ("Game ID,Date,Player,Score,Rating", "G{x},{d},{a},{x},1500\nG{x},{d},{b},{y},1400"),
        ("Date,Player,Opponent,Score", "{d},{a},{b},{x}\n{d},{b},{a},{y}"),
        ("Date,Player,Score,Opponent,Opp score", "{d},{a},{x},{b},{y}\n{d},{b},{y},{a},{x}"),
        ("", "{d},{n},{a},{x}\n{d},{n},{b},{y}"),
    ],
)
def test_each_layout_gives_the_same_games(headings, row):
    file = read(sheet(headings, row))
    assert (told(file), doubts(file)) == (GAMES, [])
    assert [[seat.place for seat in game.seats] for game in file.games] == [[1, 2]] * 3


@pytest.mark.parametrize(
    ("headings", "row", "advice"),
    [
        ("Date,Name,Score,Name,Score,Date,Name,Score,Name,Score", "{d},{a},{x},{b},{y},2024-04-02,E,300,F,310", "Give"),
        ("Date,Name,Score,Name,Score,,Name,Score,Name,Score", "{d},{a},{x},{b},{y},,Eve,300,Flo,310", "Give each game"),
        ("Date,Player,Opponent 1,For,Against,Opponent 2,For,Against", "{d},{a},{b},{x},{y},Eve,300,310", "Give each"),
        ("Date,Player 1,Player 2,Game 1 P1,Game 1 P2,Game 2 P1,Game 2 P2", "{d},{a},{b},{x},{y},300,310", "Give each"),
        ("Date,Player 1,Player 2,Game 1,Game 2", "{d},{a},{b},{x}-{y},300-310", "Give each game a row"),
        ("Date,Opponent,My score,Their score", "{d},{b},{x},{y}", "Add a column “Player”"),
        ("Date,Player 1,Player 2", "{d},{a} {x},{b} {y}", "Each needs a cell of its own"),
        ("Date,Ann,Ben", "{d},{x},{y}", "They must be in the rows"),
    ],
)
def test_a_layout_that_is_not_read_is_refused_with_advice(headings, row, advice):
    file = read(sheet(headings, row))
    assert not file.games
    assert advice in file.columns[0].fault


def test_a_winner_is_a_player_where_there_is_a_score_for_them():
    file = read("Date,Winner,Score,Second,Score,Third,Score\n2024-03-05,Ann,250,Ben,240,Cy,230")
    assert told(file) == ["2024-03-05 Ann 250 Ben 240 Cy 230"]


def test_a_rare_third_player_is_found_without_headings():
    rows = ["2024-03-05,Ann,412,Ben,377"] * 2000
    rows[1234] += ",Cy,200"
    assert told(read("\n".join(rows)))[1234] == "2024-03-05 Ann 412 Ben 377 Cy 200"


def test_a_game_has_two_to_four_players_in_either_layout():
    wide = "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4\n"
    wide += "2024-03-05,Ann,200,Ben,210,Cy,200,Di,90\n2024-03-05,Ann,250,Ben,240,Cy,230,,0"
    long = "Date,Table,Player,Score\n" + "\n".join(
        f"2024-03-05,1,{part}" for part in ("Ann,200", "Ben,210", "Cy,200", "Di,90")
    )
    long += "\n2024-03-05,2,Ann,250\n2024-03-05,2,Ben,240\n2024-03-05,2,Cy,230"
    assert read(wide).games == read(long).games
    assert [[seat.place for seat in game.seats] for game in read(wide).games] == [[2, 1, 2, 4], [1, 2, 3]]


def test_rows_for_each_player_may_be_sorted_by_name():
    headings, *rows = sheet("Player,Date,Game,Score", "{a},{d},{n},{x}\n{b},{d},{n},{y}").splitlines()
    assert told(read("\n".join([headings, *sorted(rows)]))) == GAMES


def test_a_table_may_have_several_games_in_a_night():
    rows = [(1, "Ann", 400), (1, "Ben", 300), (1, "Ann", 350), (1, "Ben", 360), (2, "Cy", 1), (2, "Di", 2)]
    file = read("Date,Table,Player,Score\n" + "".join(f"2024-03-05,{n},{name},{score}\n" for n, name, score in rows))
    assert told(file) == ["2024-03-05 Ann 400 Ben 300", "2024-03-05 Ann 350 Ben 360", "2024-03-05 Cy 1 Di 2"]


def test_a_first_name_and_a_surname_make_one_name():
    file = read("Date,Game,First name,Last name,Score\n2024-03-05,1,Ann,Lee,400\n2024-03-05,1,Tom,Bye,300")
    assert told(file) == ["2024-03-05 Ann Lee 400 Tom Bye 300"]


def test_identical_games_both_count_whether_or_not_they_are_mirrored():
    one, other = "2024-03-05,Ann,412,Ben,377\n", "2024-03-05,Ben,377,Ann,412\n"
    assert told(read(HEADINGS + one * 2)) == told(read(HEADINGS + one * 2 + other * 2)) == GAMES[:1] * 2


def test_two_sides_that_disagree_are_both_doubtful():
    rows = sheet(HEADINGS.strip(), "{d},{a},{x},{b},{y}\n{d},{b},{y},{a},{x}").replace("Di,301,Cy", "Di,310,Cy")
    assert [doubt[:14] for doubt in doubts(read(rows))] == ["line 4: Line 5", "line 5: Line 4"]


def test_each_season_has_its_own_columns_and_other_sheets_are_named():
    file = read(
        workbook(
            {
                "Ladder": "Rank,Name,Played,Won,For,Against\n1,Ann,4,3,1612,1400\n2,Ben,4,1,1400,1612",
                "2024": sheet("Date,Winner,Score,Loser,Score", "{d},{a},{x},{b},{y}"),
                "2023": "Date,Game,Name,Score\n2023-01-03,1,Ann,300\n2023-01-03,1,Di,310",
                "Members": "Name,Joined,Phone\nAnn,2019-01-01,5551234",
                "High scores": "Date,Player,Score\n2024-03-05,Ann,412\n2024-03-12,Ben,405",
                "Best games": HEADINGS + "2024-03-05,Ann,412,Ben,377",
            }
        )
    )
    assert (told(file), doubts(file)) == (["2023-01-03 Ann 300 Di 310", *GAMES], [])
    assert file.passed_over == ["Ladder", "Members", "High scores"]
    assert file.log.skipped["repeated"].count == 1


def test_a_sheet_may_change_its_columns_and_repeat_its_headings():
    file = read(
        f"{HEADINGS}2024-03-05,Ann,412,Ben,377\n\n{HEADINGS.upper()}2024-03-05,Cy,390,Di,301\nTotal,,802,,678\n,,802,,678\n"
        "Spring\nWinner,Loser,Date,Score\nBen,Cy,2024-03-12,405-399\n\nName,Played,Won,Points\nAnn,1,1,412"
    )
    assert (told(file), doubts(file)) == (GAMES, [])


@pytest.mark.parametrize(
    "name", ["Player 1", "Winner", "Total", "Tom Bye", "Bye", "Won", "May", "Name", "Round", "FF", "Ghost"]
)
@pytest.mark.parametrize("headings", [HEADINGS, ""])
def test_a_player_is_not_mistaken_for_a_heading_or_a_bye(name, headings):
    file = read(f"{headings}2024-03-05,{name},412,Player 2,377\n2024-03-05,Ann,300,Ben,301")
    assert told(file) == [f"2024-03-05 {name} 412 Player 2 377", "2024-03-05 Ann 300 Ben 301"]


def test_bingos_best_words_handicaps_and_friendlies_are_read():
    file = read(
        "Date,Player,Score,Bingos,Best word,Handicap,Opponent,Opp score,Opp bingos,Friendly\n"
        "2024-03-05,Ann,412,2,quixotic (131),6,Ben,377,RETAINS SALTIER,\n2024-03-05,Cy,390,,,,Di,301,0,yes"
    )
    assert [[tuple(seat.details) for seat in game.seats] for game in file.games] == [
        [(6, 2, "QUIXOTIC", 131), (0, 2, "", 0)],
        [(0, None, "", 0), (0, 0, "", 0)],
    ]
    assert [game.state for game in file.games] == ["counts", "friendly"]


def test_a_detail_without_a_side_is_the_players_and_not_the_opponents():
    (game,) = read("Bingos,Opp score,Opponent,Score,Player,Date\n2,377,Ben,412,Ann,2024-03-05").games
    assert [(seat.name, seat.details.bingos) for seat in game.seats] == [("Ann", 2), ("Ben", None)]


def test_a_file_that_runs_newest_first_is_put_in_the_order_of_play():
    headings, *rows = sheet(HEADINGS.strip(), "{d},{a},{x},{b},{y}").splitlines()
    assert told(read("\n".join([headings, *reversed(rows)]))) == GAMES


def test_rounds_give_the_order_within_a_day():
    headings, *rows = sheet(HEADINGS.strip() + ",Round", "{d},{a},{x},{b},{y},{n}").splitlines()
    assert told(read("\n".join([headings, rows[2], rows[0], rows[1]]))) == GAMES


def test_the_organisers_meanings_replace_the_guess():
    text = "Date,Player,Score,Opponent,Score,Adjusted\n2024-03-05,Ann,412,Ben,377,380"
    meanings = {read(text).columns[0].id: ["date", "name1", "score1", "name2", "", "score2"]}
    assert told(read(text, meanings=meanings)) == ["2024-03-05 Ann 412 Ben 380"]
