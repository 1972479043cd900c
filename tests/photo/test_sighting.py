"""From evidence to a board. The evidence is written out, so these do not depend on the network."""

from itertools import product

from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import Tile
from scorekeeper.photo.sighting import Sighting
from tests.photo.boards import ENGLISH, STANDARD, as_seen, board_after


def sighting(shown, record=None, tiles=ENGLISH, **unclear):
    """A clear view of a board, but for the squares that are named, such as `F8={"H": 5, "N": 4}`."""
    evidence = {square: dict.fromkeys(tiles.values, -10.0) for square in product(range(15), repeat=2)}
    for square, tile in shown.items():
        evidence[square][tile.face] = 10
    for name, odds in unclear.items():
        evidence[int(name[1:]) - 1, ord(name[0]) - ord("A")] = dict.fromkeys(tiles.values, -10.0) | odds
    return Sighting(evidence, tiles, STANDARD, record or {})


def test_a_clear_play_is_sure():
    seen = sighting(board_after(2), board_after(1)).one_play()
    assert (seen.board, seen.doubtful, seen.sure) == (board_after(2), (), True)


def test_nothing_new_is_sure_and_a_recorded_blank_keeps_its_letter():
    seen = sighting(board_after(4), board_after(4))
    assert seen.one_play() == seen.whole()
    assert (seen.whole().board, seen.whole().sure) == (board_after(4), True)


def test_a_close_call_between_letters_is_doubtful_and_no_word_decides_it():
    seen = sighting(board_after(1), G8={"Q": 9, "O": 8}).one_play()
    assert (seen.board[7, 6], seen.doubtful, seen.sure) == (Tile("Q"), ((7, 6),), False)


def test_a_close_call_on_the_length_of_a_play_is_doubtful():
    seen = sighting(board_after(1), J8={"?": -1}).one_play()
    assert (seen.board, seen.doubtful) == (board_after(1), ((7, 9),))


def test_a_faint_blank_is_believed_if_it_joins_two_parts_of_a_word():
    seen = sighting(board_after(4), J12={"?": -2})
    assert seen.whole().board == as_seen(board_after(4))


def test_glare_far_from_any_tile_is_not_a_blank():
    seen = sighting(board_after(1), A1={"?": 9}, B1={"?": 9}).whole()
    assert (seen.board, seen.sure) == (board_after(1), True)


def test_a_third_blank_needs_more_evidence_than_two():
    seen = sighting(board_after(1), E8={"?": 9}, J8={"?": 8}, F9={"?": 2}).whole()
    assert seen.board == board_after(1) | {(7, 4): UNNAMED_BLANK, (7, 9): UNNAMED_BLANK}


def test_a_clear_tile_is_read_though_the_set_has_too_few_of_it():
    board = {(7, column): Tile("Z") for column in range(5, 9)}
    assert sighting(board).whole().board == board


def test_two_missed_turns_are_never_sure_as_one():
    seen = sighting(board_after(3), board_after(1))
    assert not seen.one_play().sure
    assert (seen.whole().board, seen.whole().sure) == (board_after(3), True)


def test_a_play_that_was_taken_off_is_missed_and_puts_the_turn_in_doubt():
    seen = sighting(board_after(1), board_after(2))
    assert seen.whole().board == board_after(1)
    assert (seen.one_play().board, seen.one_play().doubtful) == (board_after(2), ((5, 7), (6, 7), (8, 7)))


def test_weak_evidence_does_not_overrule_the_record():
    assert sighting(board_after(1), board_after(1), F8={"N": 8, "H": 5}).whole().board == board_after(1)


def test_an_accent_missing_from_the_record_is_seen_but_leaves_the_turn_sure():
    shown = board_after(2) | {(7, 6): Tile("Ö")}
    seen = sighting(shown, board_after(1), TILE_SETS["german"])
    assert seen.whole().board == shown
    assert (seen.one_play().board, seen.one_play().sure) == (board_after(2), True)


def test_the_3_point_blank_may_look_like_anything():
    record = board_after(1) | {(7, 5): Tile("H", "power")}
    assert sighting(board_after(1), record).whole().board == record


def test_a_play_is_no_longer_than_the_rack():
    board = {(7, column): Tile(letter) for column, letter in enumerate("ABCDEFGHI", 3)}
    assert (len(sighting(board).one_play().board), sighting(board).one_play().sure) == (7, False)
    assert sighting(board).one_play(rack_size=9).board == board
