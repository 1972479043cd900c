"""Rows that give no game: those that are rightly left out, and those that are doubtful."""

from contextlib import suppress

import pytest
from hypothesis import given

from scorekeeper.core.errors import FileError
from tests.helpers.result_files import HEADINGS, doubts, read, told, workbook
from tests.tournament.desk import damaged

GOOD = "2024-03-05,Ann,412,Ben,377\n" * 3


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2024-03-05,Cy,50,BYE,0", "bye"),
        ("2024-03-05,Cy,350,(bye),300", "bye"),
        ("2024-03-05,Bye,,Cy,", "bye"),
        ("2024-03-05,Cy,50,,", "bye"),
        ("2024-03-05,Cy,bye,-,-", "bye"),
        ("2024-03-05,Cy,50,Di,forfeit", "forfeit"),
        ("2024-03-05,Cy,W/O,Di,", "forfeit"),
        ("2024-03-05,Cy,100,Di,FF", "forfeit"),
        ("2024-03-05,Cy,,Di,", "unplayed"),
        ("2099-03-05,Cy,0,Di,0", "unplayed"),
        ("Total,,1236,,1131", "remark"),
        (",Average,412.5,,377", "remark"),
        ("2024-03-05,Cy,350,Dummy,0", "bye"),
        ("2024-03-05,Cy,350,Phantom,300", "bye"),
        ("2024-03-05,Night total,1236,,1131", "remark"),
        ("2024-03-05,Highest,412,Lowest,377", "remark"),
        ("Easter break", "remark"),
    ],
)
def test_a_row_that_is_no_game_is_left_out_with_its_reason(row, reason):
    file = read(HEADINGS + GOOD + row)
    assert (len(file.games), doubts(file)) == (3, [])
    assert {key: [each.place.line for each in rows.examples] for key, rows in file.log.skipped.items()} == {reason: [5]}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2024-03-05,Cy,4l2,Di,300", "The score of Cy, “4l2”, is not a whole number."),
        ("2024-03-05,Cy,412.5,Di,300", "is not a whole number"),
        ("2024-03-05,Cy,412,Di,", "Di has no score."),
        ("2024-03-05,Cy,412,,300", "The score “300” has no name."),
        ("2024-03-05,,412,,300", "has no name"),
        ("2024-03-05,Cy,4120,Di,300", "Cy cannot have scored 4,120."),
        ("2024-03-05,Cy,#REF!,Di,300", "spreadsheet's error #REF!"),
        ("2024-03-05,#N/A,412,Di,300", "spreadsheet's error #N/A"),
        ("2024-03-05,Cy,412,CY,300", "Cy and CY are the same person."),
        (f"2024-03-05,{'x' * 101},412,Di,300", "longer than 100 characters"),
        (",Cy,412,Di,300", "The game has no date."),
        ("5 March,Cy,412,Di,300", "“5 March” is not a date"),
        ("2024-02-30,Cy,412,Di,300", "is not a date"),
        ("2042-03-05,Cy,412,Di,300", "in the future"),
        ("1824-03-05,Cy,412,Di,300", "too long ago"),
    ],
)
def test_a_doubtful_row_is_named_with_its_cause(row, cause):
    file = read(HEADINGS + GOOD + row)
    (doubt,) = doubts(file)
    assert len(file.games) == 3
    assert doubt.startswith("line 5: ")
    assert cause in doubt


def test_a_winner_with_the_lower_score_is_doubtful_and_a_tie_is_a_tie():
    file = read("Date,Winner,Score,Loser,Score\n2024-03-05,Ann,300,Ben,377\n2024-03-05,Ann,350,Ben,350")
    assert doubts(file) == ["line 2: Ann is the winner, but scored 300 to the 377 of Ben."]
    assert [seat.place for seat in file.games[0].seats] == [1, 1]


def test_an_unusual_score_is_imported_and_pointed_out():
    file = read(HEADINGS + "2024-03-05,Ann,830,Ben,−5")
    assert told(file) == ["2024-03-05 Ann 830 Ben -5"]
    assert [each.text for each in file.log.unusual.examples] == ["Ann scored 830.", "Ben scored -5."]


def test_a_score_of_nothing_is_pointed_out():
    (remark,) = read(HEADINGS + "2024-03-05,Ann,1,Ben,0").log.unusual.examples
    assert remark.text.startswith("Ben scored 0. If this was a bye or a forfeit")


def test_a_bye_with_a_row_for_each_player_takes_its_partner_with_it():
    rows = ["1,Ann,400", "1,Ben,300", "2,Cy,50", "2,BYE,0", "3,Di,300", "4,Eve,300", "4,Flo,"]
    file = read("Date,Game,Player,Score\n" + "".join(f"2024-03-05,{row}\n" for row in rows))
    assert (told(file), file.log.skipped["bye"].count) == (["2024-03-05 Ann 400 Ben 300"], 1)
    assert [doubt[:21] for doubt in doubts(file)] == ["line 6: No other row ", "line 7: Only some of "]


def test_an_unreadable_row_takes_the_rest_of_its_game_with_it_and_a_total_does_not():
    rows = ["1,Ann,400", "1.0,Ben,300", "2,Cy,lots", "2,Di,200", "2,Eve,210"]
    file = read("Date,Game,Player,Score\n" + "".join(f"2024-03-05,{row}\n" for row in rows) + "Total,8,,1110")
    assert (told(file), file.log.doubtful.count) == (["2024-03-05 Ann 400 Ben 300"], 3)
    assert doubts(file)[0] == "line 4: The score of Cy, “lots”, is not a whole number."


def test_formulas_that_wait_for_a_game_are_not_rows_and_a_missing_value_names_its_sheet():
    rows = [["Date", "Name", "Score", "Name", "Score", "Spread"], ["2024-03-05", "Ann", 412, "Ben", 377, "=C2-E2"]]
    rows += [["2024-03-05", "Cy", "=400+1", "Di", 300], [None] * 5 + ["=C4-E4"], ["Total", None, "=SUM(C2:C3)"]]
    file = read(workbook({"2024": rows}))
    (doubt,) = doubts(file)
    assert len(file.games) == 1
    assert doubt.startswith("sheet “2024”, line 3: The score of Cy is a formula without its value.")


def test_an_older_export_counts_only_what_surely_counted():
    seats = ",".join(f"Player {seat},Score {seat}" for seat in range(1, 5))
    file = read(
        f"Date,{seats},Winner,Status,Rules,Word list,Event,Game\n"
        "2024-03-05,Ann,400,Ben,300,,,,,Ben,signed,classic,built-in,,a1\n"
        "2024-03-05,Ann,40,Ben,30,,,,,,unfinished,classic,built-in,,a2\n"
        "2024-03-05,Ann & Cy,400,Ben,300,,,,,Ann & Cy,finished,classic,built-in,,a3\n"
        "2024-03-05,Ann,410,Ben,300,,,,,Ann,finished,classic,built-in,Spring Open,a4\n"
    )
    assert [[seat.place for seat in game.seats] for game in file.games] == [[2, 1]]
    assert list(file.log.skipped) == ["unplayed", "teams"]
    assert doubts(file)[0].startswith("line 5: This game is from “Spring Open”")


@pytest.mark.slow
@given(damaged((HEADINGS + GOOD).encode()) | damaged(b"Date,Game,Name,Score\n1/2/24,1,Ann,400\n,,Ben,300\n,2,Bye,0"))
def test_a_damaged_file_gives_games_or_a_file_error(data):
    with suppress(FileError):
        assert all(2 <= len(game.seats) <= 4 for game in read(data).games)
