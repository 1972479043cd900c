"""Rebuilding small games, whose readings a player can check on a board."""

import pytest

from scorekeeper.game import MalformedError, Play, new_game
from scorekeeper.game.equipment.board import read_position
from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.tiles import Tile
from scorekeeper.game.rebuild import MAX_TURNS, UnexplainedError, WrittenTurn, open_question, orders_of_play, rebuild

RULEBOOK = ("8F HORN", "H6 FARM", "10F PASTE", "9H MOB", "11E BIT")  # 14, 9, 25, 16 and 16.


def played(*plays, rules="classic", **options):
    game = new_game(rules, ["Ann", "Ben"], options)
    for play in plays:
        game = game.enter(Play(*play.split(), confirmed=True))
    return game


def rebuilt(game, *sheet, board=None, **more):
    turns = [WrittenTurn(*turn) if isinstance(turn, tuple) else WrittenTurn(turn) for turn in sheet]
    return rebuild(game.setup.rules, game.state.board if board is None else board, turns, **more)


def plays(reading):
    return tuple(turn.play and f"{turn.play.at} {turn.play.word}" for turn in reading.turns)


def scores(reading):
    return [turn.score for turn in reading.turns]


def refusal(game, *sheet, **more):
    with pytest.raises(UnexplainedError) as caught:
        rebuilt(game, *sheet, **more)
    return caught.value


def square(name):
    return read_position(name)[0]


def test_plays_of_different_scores_have_one_reading():
    result = rebuilt(played(*RULEBOOK[:4]), 14, 9, 25, 16)
    assert ([plays(each) for each in result.readings], result.complete) == ([RULEBOOK[:4]], True)
    assert open_question(result.readings) is None


def test_a_turn_for_nothing_lays_no_tile():
    [reading] = rebuilt(played(*RULEBOOK[:2]), 0, 14, 0, (0, "ZZZ"), 9, 0).readings
    assert plays(reading) == (None, "8F HORN", None, None, "H6 FARM", None)


def test_an_empty_board_is_a_game_of_passes():
    assert [plays(each) for each in rebuilt(played(), 0, 0).readings] == [(None, None)]


def test_two_blanks_can_be_a_play_for_nothing():
    assert plays(rebuilt(played("8G at", "8G atE"), 0, 1).readings[0]) == ("8G at", "8G atE")


@pytest.mark.parametrize("sheet", [(14, 9, 26, 16, 16), (14, 900, 25, 16, 16), (15, 9, 23, 16, 26)])
def test_miscounts_get_their_right_scores(sheet):
    best = rebuilt(played(*RULEBOOK), *sheet).readings[0]
    assert (plays(best), scores(best)) == (RULEBOOK, [14, 9, 25, 16, 16])


def test_a_score_left_on_the_sheet_for_a_withdrawn_play_is_a_miscount():
    best = rebuilt(played(*RULEBOOK[:3]), 14, 9, 71, 25).readings[0]
    assert (plays(best)[2], scores(best)) == (None, [14, 9, 0, 25])


@pytest.mark.parametrize(
    ("challenge", "written", "points"),
    [("per-word", 30, 5), ("per-word", 35, 10), ("per-play", 30, 5), ("challenger-pays", 20, -5)],
)
def test_challenge_points_may_be_part_of_a_score(challenge, written, points):
    turn = rebuilt(played(*RULEBOOK, challenge=challenge), 14, 9, written, 16, 16).readings[0].turns[2]
    assert (turn.play.word, turn.score, turn.challenge_points) == ("PASTE", written, points)


@pytest.mark.parametrize(("challenge", "written"), [("double", 30), ("per-play", 35), ("per-word", 40)])
def test_points_that_no_challenge_could_give_are_a_miscount(challenge, written):
    turn = rebuilt(played(*RULEBOOK, challenge=challenge), 14, 9, written, 16, 16).readings[0].turns[2]
    assert (turn.score, turn.challenge_points) == (25, 0)


def test_challenge_points_may_have_a_line_of_their_own():
    turn = rebuilt(played(*RULEBOOK, rules="wespa"), 14, 9, 25, 5, 16, 16).readings[0].turns[3]
    assert (turn.play, turn.score, turn.challenge_points) == (None, 5, 5)


def test_plays_that_could_change_places_are_asked_about_until_a_person_answers():
    game = played("8G CAT", "G8 CUD", "I8 TUBA")
    assert [line.points for line in game.lines] == [10, 7, 7]
    question = open_question(rebuilt(game, 10, 7, 7).readings)
    assert (question.turn, {turn.play.word for turn in question.plays}) == (1, {"CUD", "TUBA"})
    for answer in question.plays:
        [reading] = rebuilt(game, 10, 7, 7, known={1: frozenset(answer.squares)}).readings
        assert reading.turns[1] == answer


@pytest.mark.parametrize("word", ["TUBA", "tuba", " (T)UBa ", ".UBA", "TUB?", "TUBA*", "túba", "TUBBA", "TBUA"])
def test_a_word_settles_the_order_however_it_is_written(word):
    best = rebuilt(played("8G CAT", "G8 CUD", "I8 TUBA"), 10, (7, word), 7).readings[0]
    assert plays(best) == ("8G CAT", "I8 TUBA", "G8 CUD")


def test_a_word_of_another_play_does_not_sink_the_game():
    best = rebuilt(played(*RULEBOOK), (14, "HORN"), (9, "FARM"), (25, "PAST"), (16, "HORN"), (16, "BIT")).readings[0]
    assert plays(best) == RULEBOOK


@pytest.mark.parametrize(("good", "first"), [("EAT", "8G EAT"), ("ATE", "8H ATE")])
def test_the_word_list_orders_the_readings_and_removes_none(good, first):
    readings = rebuilt(played("8G EAT", "8G EATE"), 6, 4, words={good}).readings
    assert (len(readings), plays(readings[0])[0]) == (2, first)


@pytest.mark.parametrize(("racks", "second"), [((45, 47), "I8 TUBA"), ((44, 48), "G8 CUD")])
def test_the_counts_of_unplayed_tiles_order_the_readings(racks, second):
    game = played("8G CAT", "G8 CUD", "I8 TUBA", rack_size=50)  # The racks hold every tile, so none is drawn.
    assert plays(rebuilt(game, 10, 7, 7, racks=racks).readings[0])[1] == second


def test_an_unnamed_blank_scores_nothing_and_is_any_letter_of_a_word():
    game = played("8F HoRN", "H6 FARM")
    [reading] = rebuilt(game, (12, "HORN"), 9, board={**game.state.board, square("G8"): UNNAMED_BLANK}).readings
    assert (plays(reading), scores(reading)) == (("8F H?RN", "H6 FARM"), [12, 9])


def test_a_tile_of_several_letters_may_be_written_plainly():
    game = played("8G [CH]APA", "G8 [CH]E", tiles="spanish")
    sheet = [(line.points, word) for line, word in zip(game.lines, ["chapa", "CHE"], strict=True)]
    assert plays(rebuilt(game, *sheet).readings[0]) == ("8G [CH]APA", "G8 [CH]E")


def test_no_play_lays_more_tiles_than_a_rack_holds():
    game = played("8H BAKE", "8D HOMEBAKE")
    assert plays(rebuilt(played("8D HOMEBAKE", rack_size=8), 96).readings[0]) == ("8D HOMEBAKE",)
    assert refusal(game, 96).code == "no-reading"


def test_a_sheet_that_fits_no_game_names_the_first_turn_at_fault():
    error = refusal(played(*RULEBOOK), 14, (901, "FARM"), 902, 903, 904)
    assert (error.code, error.turn) == ("no-reading", 1)
    assert error.message.startswith("Turn 2, FARM for 901, is the first that cannot be explained")


def test_a_sheet_that_stops_early_names_the_tiles_left_over():
    error = refusal(played(*RULEBOOK), 14, 9, 25)
    assert (error.turn, error.squares) == (None, ("I9", "J9", "E11", "F11", "G11"))
    assert "before turn 4" in error.message


def test_a_refusal_points_out_a_letter_that_may_be_an_unmarked_blank():
    game = played("8F JAZZ", "G7 MAP", "I8 ZOO", "10I OAK")
    assert "has 2 of Z and the set has 1" in refusal(game, 901, 902, 903, 904).message


@pytest.mark.parametrize(
    ("tiles", "squares", "said"),
    [
        (["A1", "B1"], ("H8",), "centre"),
        (["H8", "I8", "A1", "B1"], ("A1", "B1"), "not joined"),
        (["H8"], ("H8",), "one"),
    ],
)
def test_a_board_that_no_plays_could_make_is_refused_with_its_squares(tiles, squares, said):
    error = refusal(played(), 4, 4, board={square(name): Tile("A") for name in tiles})
    assert (error.turn, error.squares, said in error.message) == (None, squares, True)


def test_an_answer_about_an_empty_square_is_refused():
    error = refusal(played("8F HORN"), 14, known={0: frozenset([square("A1")])})
    assert (error.turn, error.squares) == (0, ("A1",))


def test_too_many_turns_are_refused():
    with pytest.raises(MalformedError, match="at most 200 turns"):
        rebuilt(played(), *[0] * (MAX_TURNS + 1))


def orders(before, after, **more):
    found = orders_of_play(before.setup.rules, before.state.board, after.state.board, **more)
    return [tuple(f"{play.at} {play.word}" for play in order) for order in found]


def test_tiles_that_one_play_can_lay_have_one_order():
    assert orders(played(*RULEBOOK[:2]), played(*RULEBOOK[:3])) == [("10F PASTE",)]
    assert orders(played("8F HORN"), played("8F HORN", "8F HORNS")) == [("8F HORNS",)]


def test_two_separate_plays_have_two_orders_up_to_the_limit():
    before, after = played("8G CAT"), played("8G CAT", "G8 CUD", "I8 TUBA")
    assert sorted(orders(before, after)) == [("G8 CUD", "I8 TUBA"), ("I8 TUBA", "G8 CUD")]
    assert len(orders(before, after, limit=1)) == 1


def test_no_new_tile_or_a_stray_one_has_no_order():
    game = played("8F HORN")
    assert orders(game, game) == []
    assert orders_of_play(game.setup.rules, game.state.board, {**game.state.board, square("A1"): Tile("A")}) == []
