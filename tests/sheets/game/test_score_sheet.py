"""What a score sheet says."""

from datetime import datetime, timedelta, timezone

import pytest
from reportlab.lib.pagesizes import A4, LETTER

from scorekeeper.game import (
    Adjust,
    Challenge,
    Correct,
    Exchange,
    Finish,
    Game,
    Overtime,
    Pass,
    Play,
    Points,
    Reopen,
    Resign,
    Seat,
    Sign,
    Star,
    TilesLeft,
)
from scorekeeper.game.game import GameDetails, GameRecord, Stamp
from scorekeeper.game.setup import preset_rules, set_up
from scorekeeper.sheets.game.score_sheet import PrintableGame, score_sheets
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.pdf import Paper, faithful, lines_of, tidy
from tests.sheets.game.samples import CLUB_NIGHT, PRINTED, by_points, case_game, printed

STOP = Finish(confirmed=True)
HORN, FARM, PASTE, *_ = FIVE_TURNS


def sheet(game, **facts):
    return faithful(printed(game, **facts), game)


def fonts(word):
    return {char["fontname"].partition("+")[2] for char in word["chars"]}


def strokes(paper, char):
    """How far below the middle of a letter each short line across it lies, in points."""
    middle = (char["top"] + char["bottom"]) / 2
    across = (line for line in paper.lines[0] if line["x0"] <= char["x0"] + 0.1 and char["x1"] - 0.1 <= line["x1"])
    return [line["top"] - middle for line in across if line["width"] < 80 and -3 < line["top"] - middle < 6]


def stars(paper):
    return [curve for curve in paper.curves[0] if len(curve["pts"]) == 11 and curve["fill"]]


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
@pytest.mark.parametrize("case", ["two seats: exchanges", "two seats: all pass", "three seats", "four seats"])
def test_a_whole_game_is_one_page(case, paper, size):
    (page,) = sheet(case_game(f"Whole game, {case}"), paper=paper, details=CLUB_NIGHT, id="k3v9x2mq7d").pages
    assert (page.width, page.height) == pytest.approx(size, abs=0.01)


def test_the_rulebooks_five_turns():
    paper = sheet(record(*FIVE_TURNS, STOP, words=set()), details=CLUB_NIGHT, id="k3v9x2mq7d")
    assert paper.columns() == [[(14, 14), (25, 39), (16, 55)], [(9, 9), (16, 25)]]
    for said in (
        "Harbour Club spring ladder",
        "4 March 2025 · Round 3 · Table 5",
        "Box rules · Word list: club",
        "Ann wins 55-25 (+30)",
        "Ann started.",
        "10F PASTE FARMS 25 39",
        "11E BIT PI, AT 16 55",
        "Ann 10F PASTE for 25 in turn 2",
        "Signature: Ann Signature: Ben",
        "Game k3v9x2mq7d · Revision 6 · Printed 4 March 2025, 21:05 UTC",
    ):
        assert said in paper
    assert fonts(paper.find("PASTE")[0]) == {"Roboto-Bold"}
    assert fonts(paper.find("FARMS")[0]) == {"Roboto-Regular"}
    assert fonts(paper.find("39")[0]) == {"Roboto-Bold"}


def test_two_seats_have_22_numbered_rows():
    paper = sheet(case_game("Whole game, two seats: exchanges"))
    edge = min(word["x1"] for word in paper.find("22"))
    numbers = [word["text"] for word in paper.words[0] if abs(word["x1"] - edge) < 0.05]
    assert numbers == [str(row) for row in range(1, 23)]


def test_the_board_shows_tiles_and_the_premiums_left():
    board = sheet(record(HORN, FARM)).board()
    assert [board[square] for square in ("F8", "G8", "H8", "I8", "H6", "H7", "H9")] == list("HORNFAM")
    assert [board[square] for square in ("A1", "B2", "F2", "D1")] == ["3W", "2W", "3L", "2L"]
    assert len(board) == 7 + 60


def test_the_super_board():
    board = sheet(record(Play("11K", "HORN"), board="super", tiles="english-super")).board(21)
    assert (board["K11"], board["N11"], board["U21"], board["F3"]) == ("H", "N", "4W", "4L")


def test_tiles_of_several_letters_are_one_tile_everywhere():
    game = record(Play("8G", "[CH]A[ll]A"), Finish(("[RR]E", "Ñ?"), confirmed=True), tiles="spanish")
    paper = sheet(game)
    assert [paper.board()[square] for square in ("G8", "H8", "I8", "J8")] == ["CH", "A", "LL", "A"]
    for said in ("8G [CH]A[ll]A", "Unplayed: [RR]E -9", "Unplayed: Ñ? -8", "[CH] One tile"):
        assert said in paper


def test_a_bingo_is_starred_beside_its_score():
    paper = sheet(record(Play("8B", "REPAINT"), Play("H8", ".O")))
    beside, _in_the_key = stars(paper)
    score = paper.find("74")[0]
    assert 0 < score["x0"] - beside["x1"] < 4
    assert beside["top"] == pytest.approx(score["top"], abs=3)
    assert stars(sheet(record(HORN))) == []


def test_a_blank_and_the_three_point_blank_differ_in_words_and_on_the_board():
    paper = sheet(record(Play("8F", "Ho*RN"), rules="power-tiles"))
    assert [len(strokes(paper, char)) for char in paper.find("HorN")[0]["chars"]] == [0, 1, 2, 0]
    blank, power = [curve for curve in paper.curves[0] if abs(curve["width"] - curve["height"]) < 0.01][:2]
    assert min(blank["non_stroking_color"]) == 1
    assert max(power["non_stroking_color"]) < 0.2
    assert "Blank" in paper
    assert "e 3-point blank" in paper


def test_a_withdrawn_play_is_struck_through_and_off_the_board():
    paper = sheet(record(HORN, Play("H6", "FARX"), Challenge(0, ruling="invalid")))
    assert all(len(strokes(paper, char)) == 1 for char in paper.find("FARX")[0]["chars"])
    assert all(strokes(paper, char) == [] for char in paper.find("HORN")[0]["chars"])
    assert "H6 FARX 14 (note 1) 0 0" in paper
    assert "1 Turn 1: Ann challenged FARX: not acceptable" in paper
    assert "H6" not in paper.board()
    assert "Ben No play" in paper


def test_phonies_are_marked_only_once_the_game_is_finished():
    game = record(HORN, FARM, Play("10F", "PANTS"))
    assert "†" not in sheet(game, phonies={"FARMN"})
    assert "Unfinished: Ann" in sheet(game)
    finished = sheet(game.enter(STOP), phonies={"FARMN"})
    assert "PANTS FARMN†" in finished
    assert "ABC† Not in word list" in finished
    assert finished.count("†") == 2


def test_a_game_that_has_ended_but_is_not_finished_says_so_and_marks_nothing():
    paper = sheet(record(HORN, Pass(), Pass()), phonies={"HORN"})
    assert "Unfinished: Ann 14, Ben 0 Ann started. Everyone passed." in paper
    assert "Score so far" in paper
    assert "†" not in paper


def test_turns_without_tiles_are_spelled_out():
    game = record(HORN, Challenge(1, ruling="valid"), Exchange(3, "UVW"), Pass(), Adjust(1, -5, "Peeked"))
    paper = sheet(game)
    for said in ("Lost turn 0 0", "Exchanged 3 0 14", "Passed 0 0", "Adjustment (note 2) -5 -5"):
        assert said in paper
    assert "2 After turn 2, Ben: Peeked" in paper


def test_no_rack_is_shown_until_the_game_is_finished():
    game = record(Play("8F", "HORN", rack="HORNQZX"), Exchange(3, "UVW", rack="UVWJJKK"))
    assert not any(tiles in sheet(game) for tiles in ("UVW", "QZX", "JJKK"))
    assert "Exchanged 3: UVW" in sheet(game.enter(STOP))


@pytest.mark.parametrize(
    ("counts", "row"),
    [("announced", "HORN (computed 14, note 1) 12 12"), ("computed", "HORN (announced 12, note 1) 14 14")],
)
def test_the_announced_score_is_beside_the_computed_one(counts, row):
    assert row in sheet(record(Play("8F", "HORN", announced=12), counts=counts))


def test_challenge_points_have_a_line_of_their_own():
    paper = sheet(record(HORN, FARM, PASTE, Challenge(1, ruling="valid"), FIVE_TURNS[3], rules="wespa"))
    assert paper.columns() == [[(14, 14), (25, 39), (10, 49)], [(9, 9), (16, 25)]]
    assert "PASTE FARMS (note 1)" in paper
    assert "Challenge: play stands +10 49" in paper


def test_six_passes_show_both_penalties():
    paper = sheet(record(HORN, FARM, *[Pass()] * 6, Finish(("AEIOUQZ", "DDGLNST")), rules="naspa"))
    assert "Ben wins -1 to -11" in paper
    assert "Subtotal 14 Unplayed: AEIOUQZ -25" in paper
    assert "Subtotal 9 Unplayed: DDGLNST -10" in paper


def test_a_tiebreak_is_explained():
    paper = sheet(record(Points(100), Points(96), Finish(("D", ""))))
    assert "Ann wins 98-98 on the tiebreak" in paper
    assert "before unplayed tiles wins: Ann 100, Ben 96." in paper


def test_overtime_is_shown_once_whether_or_not_the_game_is_finished():
    game = record(HORN, FARM, Overtime(0, 61), rules="naspa")
    assert sheet(game).count("Overtime 1:01") == 1
    finished = sheet(game.enter(STOP))
    assert finished.count("Overtime 1:01") == 1
    assert "Overtime 1:01 -20" in finished


def test_a_time_forfeit():
    paper = sheet(record(Points(450), Points(300), Overtime(0, 601), rules="naspa"))
    for said in ("Ben wins 351-350 on time", "Ann lost on time, 10:01 over.", "Time forfeit -100", "Time forfeit +51"):
        assert said in paper


def test_a_resignation():
    paper = sheet(record(HORN, FARM, Resign(1, "Called away"), rules="wespa"))
    for said in ("by resignation", "Resigned (note 1)", "Resignation -50", "Ben: Called away"):
        assert said in paper


def test_who_started_is_who_took_the_first_turn():
    assert "Ben started." in sheet(record(Resign(0), HORN, seats=3))


def test_more_than_two_seats_list_every_place():
    paper = sheet(record(Points(20), Points(50), Points(20), Points(7), Finish(), seats=4))
    assert "Ben wins with 50 1st Ben 50 · 2nd Ann 20 · 2nd Cy 20 · 4th Dee 7" in paper


@pytest.mark.parametrize(
    ("seats", "first", "second"),
    [
        (3, "1 8F HORN 14 14 H6 FARM 9 9 10F PASTE 25 25", "FARMS"),
        (4, "1 HORN 14 14 FARM 9 9 PASTE 25 25 Passed 0 0", "8F H6 10F FARMS"),
    ],
)
def test_more_than_two_seats_have_the_score_beside_the_word_and_other_words_below(seats, first, second):
    lines = lines_of(sheet(record(*[HORN, FARM, PASTE, Pass()][:seats], seats=seats)))
    assert lines[lines.index(first) + 1] == second


@pytest.mark.parametrize(
    ("seats", "expected"),
    [
        (3, ["1 8D WARMONG 84 84 8D WARMONGER 16 16 8A PREWARMONGERING 216 216"]),
        (4, ["1 WARMONG 84 84 WARMONGER 16 16 PREWARMONGER 216 216", "8D 8D ING", "8A"]),
    ],
)
def test_a_long_word_keeps_its_score_on_its_first_line(seats, expected):
    game = record(Play("8D", "WARMONG"), Play("8D", "WARMONGER"), Play("8A", "PREWARMONGERING"), seats=seats)
    assert "\n".join(expected) in "\n".join(lines_of(sheet(game)))


def test_finish_line_shows_each_seats_level_and_target():
    seats = [Seat(("Ann",), "expert"), Seat(("Ben", "Bea"), "beginner"), "Cy"]
    paper = sheet(record(Points(90), Points(60), Finish(), rules="finish-line", seats=seats))
    for said in ("Ann Expert, target 180", "Ben & Bea Beginner, target 60", "Cy Intermediate, target 100"):
        assert said in paper
    assert "Team Ben & Bea wins with 60" in paper


def test_stars_are_spelled_out_as_the_tables_choice():
    game = record(
        Star(0, "Double go", extra_turn=True), HORN, FARM, Star(1, "Birthday", 10), PASTE, rules="power-tiles"
    )
    paper = sheet(game)
    assert paper.columns() == [[(0, 0), (14, 14), (9, 23)], [(10, 10), (25, 35)]]
    for said in ("Star: extra turn (note 1)", "Before the first turn, Ann: Double go", "Star (note 2) +10"):
        assert said in paper
    assert "What a star does was the table's own choice." in paper
    assert "star does" not in sheet(record(HORN))


def test_confirmed_counts_are_noted():
    paper = sheet(record(Play("8G", "ZZ", confirmed=True), TilesLeft(80, (7, 7)), STOP))
    assert "1 Turn 1, Ann: Confirmed by the scorekeeper. H8: The set has only 1 Z tile" in paper
    assert "2 After turn 1: Tiles on the table: pouch 80, Ann 7, Ben 7." in paper
    assert "3 At the end: Confirmed by the scorekeeper." in paper


def test_corrections_say_who_made_them_and_when_in_the_zone_of_printing():
    game = record(HORN, Correct(0, 1, (Play("8F", "HERN"),)), STOP, Sign(), Reopen("Recount"), Sign())
    stamps = tuple(Stamp(str(seq), f"2025-03-04T23:{seq:02}:00Z", "director") for seq in range(1, 7))
    evening = datetime(2025, 3, 5, 9, 0, tzinfo=timezone(timedelta(hours=1), "CET"))
    paper = tidy(score_sheets([PrintableGame(GameRecord(game, stamps=stamps))], printed=evening))
    assert "“8F HORN” became “8F HERN”. (Revision 2, by director, 5 March 2025, 00:02 CET.)" in paper
    assert "Reopened after signing: Recount (Revision 5, by director, 5 March 2025, 00:05 CET.)" in paper
    assert "Revision 6, signed · Printed 5 March 2025, 09:00 CET" in paper
    assert "“8F HERN”. (Revision 2.)" in sheet(game)


def test_dates_that_cannot_be_read_print_as_written():
    game = record(HORN, Correct(0, 1, ()))
    paper = sheet(game, details=GameDetails("Easter <1998>"), stamps=(Stamp("a", "teatime", "table"),) * 2)
    assert "Easter <1998>" in paper
    assert "by table, teatime" in paper


@pytest.mark.parametrize("game", [by_points(26), record(HORN, FARM, Points(25, "paste farms"))])
def test_a_game_by_points_has_no_board(game):
    paper = sheet(game)
    assert paper.board() is None
    assert "recorded by their points, so there is no board" in paper
    assert "Totals, turn by turn" in paper


def test_a_word_given_with_points_is_printed_and_can_be_a_phony():
    assert "PASTE FARMZ† 25 25" in sheet(record(Points(25, "paste, farmz"), Finish()), phonies={"FARMZ"})


def test_a_game_of_no_turns():
    paper = sheet(record())
    assert len(paper.pages) == 1
    assert "Unfinished: Ann 0, Ben 0 Ann to start." in paper
    assert "None" not in paper
    assert len(paper.board()) == 60
    assert "No turn was played." in sheet(record(STOP))
    assert (
        sheet(Game.load(set_up("classic", preset_rules("classic"), record().setup.seats, by_points=True))).board()
        is None
    )


def test_many_games_are_one_pdf_and_each_numbers_its_own_pages():
    games = [record(HORN), by_points(70), record(HORN, FARM, seats=3)]
    paper = tidy(score_sheets((PrintableGame(GameRecord(game)) for game in games), printed=PRINTED))
    assert [text[-8:] for text in paper.page_texts] == ["Page1of1", "Page1of2", "Page2of2", "Page1of1"]
    assert paper.finals() == [score for game in games for score in game.scores]
    assert paper.metadata["Title"] == "Score sheets of 3 games"


def test_the_same_values_give_the_same_file():
    data = printed(record(HORN))
    assert data == printed(record(HORN))
    assert Paper(data).metadata["CreationDate"] == "D:20250304210500"


def test_no_games_and_unknown_paper_are_refused():
    with pytest.raises(ValueError, match="no games"):
        score_sheets([], printed=PRINTED)
    with pytest.raises(ValueError, match="Choose from a4, letter"):
        printed(record(), paper="a3")
