"""The turns that a photograph proposes."""

from scorekeeper.game import Finish, Play
from scorekeeper.game.camera.differences import differences
from scorekeeper.game.camera.turns import next_plays, propose
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.tiles import Tile
from tests.helpers.games import FIVE_TURNS, ONE_SQUARE_OFF, record
from tests.helpers.seen_boards import seen_after, square

HORN, FARM, PASTE, MOB, BIT = FIVE_TURNS


def proposed(game, seen, one_play, doubtful=()):
    """The kind of a proposal, its tiles as `H6F`, and the squares that it leaves unexplained."""
    proposal = propose(game.state, seen, list(map(square, doubtful)), one_play)
    tiles = " ".join(f"{square_name(at)}{tile}" for at, tile in proposal.tiles)
    return proposal.kind, tiles, list(map(square_name, proposal.unexplained))


def test_a_blank_differs_only_from_a_plain_tile_or_an_empty_square():
    board = record(Play("8F", "HoRN")).state.board
    assert differences(board, seen_after(Play("8F", "HoRN"))) == []
    assert differences(board, seen_after(HORN)) == [(square("G8"), Tile("O", "blank"), Tile("O"))]


def test_the_3_point_blank_looks_like_any_other():
    game = record(Play("8F", "H*ORN"), rules="power-tiles")
    assert differences(game.state.board, seen_after(Play("8F", "HoRN"))) == []


def test_one_new_play_is_proposed():
    seen = seen_after(HORN, FARM)
    assert proposed(record(HORN), seen, seen) == ("play", "H6F H7A H9M", [])


def test_a_board_as_recorded_proposes_nothing():
    assert proposed(record(HORN), seen_after(HORN), seen_after(HORN)) == ("nothing", "", [])


def test_two_new_plays_are_missed_turns():
    kind, tiles, _ = proposed(record(HORN, FARM), seen_after(HORN, FARM, PASTE, MOB), seen_after(HORN, FARM, PASTE))
    assert (kind, tiles) == ("missed", "I9O J9B F10P G10A H10S I10T J10E")


def test_a_doubtful_extra_tile_is_not_taken_for_a_missed_turn():
    seen = seen_after(HORN, FARM, changed={"J8": "?"})
    assert proposed(record(HORN), seen, seen_after(HORN, FARM), doubtful=["J8"]) == ("play", "H6F H7A H9M", [])


def test_a_doubtful_stray_tile_does_not_hide_the_missed_turns():
    seen = seen_after(HORN, FARM, PASTE, changed={"A1": "?"})
    assert proposed(record(HORN), seen, seen_after(HORN, FARM), doubtful=["A1"])[0] == "missed"


def test_a_play_is_proposed_with_a_word_about_a_stray_tile_or_one_wrong_letter():
    for name in ("A1", "F8"):
        seen = seen_after(HORN, FARM, changed={name: "B"})
        assert proposed(record(HORN), seen, seen_after(HORN, FARM)) == ("play", "H6F H7A H9M", [name])


def test_a_wrong_letter_with_no_new_play_calls_for_a_check():
    assert proposed(record(HORN), seen_after(Play("8F", "BORN")), seen_after(HORN))[0] == "check"


def test_a_word_on_the_wrong_squares_calls_for_a_check_though_its_end_looks_like_a_play():
    game = record(ONE_SQUARE_OFF[0])
    assert proposed(game, seen_after(HORN), seen_after(ONE_SQUARE_OFF[0], changed={"I8": "N"}))[0] == "check"


def test_a_finished_game_is_only_checked():
    game = record(HORN, Finish(confirmed=True))
    assert proposed(game, seen_after(HORN, FARM), seen_after(HORN, FARM))[0] == "check"
    assert next_plays(game.state, seen_after(HORN, FARM)).choices == ()


def test_only_a_play_that_joins_the_board_can_come_next():
    coming = next_plays(record(HORN).state, seen_after(HORN, FARM, Play("6H", "FIG")))
    # The F may have come with either word.
    assert [(play.at, play.word) for play in coming.choices] == [("H6", "FARM"), ("H7", "ARM")]
    assert coming.plays_left == 2


def test_every_one_of_many_separate_plays_can_come_next():
    first = Play("8B", "ABCDEFG"), Play("8I", "HIJKLM")
    downs = [Play(f"{column}8", ".OE") for column in "BEHKN"]
    coming = next_plays(record(*first).state, seen_after(*first, *downs))
    assert (sorted(play.at for play in coming.choices), coming.plays_left) == (["B8", "E8", "H8", "K8", "N8"], 5)
