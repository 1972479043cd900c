"""The corrections that make a record agree with the real board."""

import pytest

from scorekeeper.game import Challenge, Finish, Pass, Play
from scorekeeper.game.camera.mending import offer_corrections
from scorekeeper.game.corrections.planning import plan_correction
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.equipment.tiles import Tile
from scorekeeper.wording.game.camera import offer_sentences
from tests.helpers.games import FIVE_TURNS, ONE_SQUARE_OFF, record
from tests.helpers.seen_boards import seen_after, square

HORN, FARM, PASTE, MOB, BIT = FIVE_TURNS


def offers(game, seen):
    return offer_corrections(game, seen, has_list=False)


def saved(game, offer, words=None):
    """The game once an offer's steps have been saved as one correction."""
    return game.enter(plan_correction(game, offer.steps, has_list=False).correct, words)


@pytest.mark.parametrize(
    ("typed", "real"),
    [
        ([HORN, FARM, Play("10F", "WASTE"), MOB, BIT], FIVE_TURNS),
        (FIVE_TURNS, [HORN, FARM, Play("10F", "pASTE"), MOB, BIT]),
        ([HORN, FARM, Play("10F", "pASTE"), MOB, BIT], FIVE_TURNS),
        ([HORN, FARM, PASTE, MOB, Play("11D", "BIT")], FIVE_TURNS),
        ([Play("H6", "HORN")], [HORN]),
        (ONE_SQUARE_OFF, FIVE_TURNS),
        ([Play("8E", "HoRN"), Play("G6", "FARM")], [Play("8F", "HoRN"), FARM]),
        ([Play("8F", "HOR"), FARM, PASTE], [HORN, FARM, PASTE]),
        ([Play("8F", "HORNS"), FARM, PASTE], [HORN, FARM, PASTE]),
        ([Play("8F", "BORN"), Pass(), Play("H6", "WARM")], [HORN, Pass(), FARM]),
    ],
    ids=[
        *("a wrong letter", "a blank as a tile", "a tile as a blank", "the wrong squares", "the wrong way round"),
        *("every word one square off", "a blank that moves", "a missing tile", "an extra tile", "two slips"),
    ],
)
def test_the_first_offer_gives_the_real_game(typed, real):
    game, truth = record(*typed), record(*real)
    offer = offers(game, seen_after(*real))[0]
    mended = saved(game, offer)
    assert (mended.state.board, mended.scores) == (truth.state.board, truth.scores)
    assert offer.plan.after.scores == truth.scores


def test_an_offer_says_what_happens_to_every_turn():
    [offer] = offers(record(HORN, Play("H6", "FARE"), PASTE), seen_after(HORN, FARM, PASTE))
    assert offer_sentences(offer) == ["H6 FARE becomes H6 FARM and scores 9, not 7.", "10F PASTE scores 25, not 23."]


def test_a_record_that_agrees_or_only_lacks_a_turn_needs_no_correction():
    assert offers(record(*FIVE_TURNS), seen_after(*FIVE_TURNS)) == []
    assert offers(record(HORN), seen_after(HORN, FARM)) == []


def test_a_tile_that_joins_nothing_has_no_explanation():
    assert offers(record(HORN), seen_after(Play("8F", "BORN"), changed={"A1": "E"})) == []


def test_a_correction_leaves_over_the_tiles_of_a_new_turn():
    [offer] = offers(record(Play("8F", "BORN")), seen_after(HORN, FARM))
    assert [square_name(at) for at, _ in offer.left_over] == ["H6", "H7", "H9"]
    assert saved(record(Play("8F", "BORN")), offer).scores == (14, 0)


def test_a_missing_blank_must_be_named():
    [offer] = offers(record(Play("8F", "HOR"), FARM), seen_after(Play("8F", "HORn"), FARM))
    assert (offer.unnamed, offer.plan.after.scores) == ((square("I8"),), (12, 9))


def test_a_last_play_that_has_gone_was_challenged_off_or_taken_back():
    game = record(HORN, FARM)
    challenged, taken_back = offers(game, seen_after(HORN))
    assert offer_sentences(challenged)[0] == "H6 FARM was challenged off by Ann, and Ben lost that turn."
    assert offer_sentences(taken_back) == ["H6 FARM was taken back, and it is still Ben's turn."]
    assert [(each.scores, each.to_move) for each in (saved(game, challenged), saved(game, taken_back))] == [
        ((14, 0), 0),
        ((14, 0), 1),
    ]


def test_later_turns_keep_their_players_when_an_earlier_play_has_gone():
    real = [HORN, FARM, Challenge(0, ruling="invalid"), Play("F8", "HAT"), Play("I8", "NO")]
    game = record(HORN, FARM, Play("F8", "HAT"), Play("I8", "NU"))
    mended = saved(game, offers(game, seen_after(*real))[0])
    assert (mended.scores, mended.state.board) == (record(*real).scores, record(*real).state.board)


def test_a_play_that_has_gone_though_it_was_upheld_has_its_verdict_reversed():
    game = record(HORN, FARM, Challenge(0, ruling="valid"))
    mended = saved(game, offers(game, seen_after(HORN))[0])
    assert (len(mended.actions), mended.scores, mended.to_move) == (3, (14, 0), 0)


def test_where_there_are_no_challenges_a_play_that_has_gone_becomes_a_pass():
    words = {"HORN", "FARM", "HAT"}
    game = record(HORN, FARM, Play("F8", "HAT"), challenge="void", words=words)
    [offer] = offers(game, seen_after(HORN, Play("F8", "HAT")))
    assert saved(game, offer, words).actions[1] == Pass()


def test_a_withdrawn_play_is_not_looked_for():
    game = record(HORN, FARM, Challenge(0, ruling="invalid"))
    assert offers(game, seen_after(HORN)) == []


def test_a_withdrawn_play_moves_with_the_word_that_it_hung_on():
    off = Challenge(0, ruling="invalid")
    game = record(ONE_SQUARE_OFF[0], Play("G6", "FARX"), off, ONE_SQUARE_OFF[1])
    mended = saved(game, offers(game, seen_after(HORN, FARM))[0])
    assert mended.actions[1].squares == [square("H6"), square("H7"), square("H9")]


def test_a_phony_on_the_real_board_replaces_a_good_word_in_the_record():
    game = record(HORN, words={"HORN"})
    assert saved(game, offers(game, seen_after(Play("8F", "HQRN")))[0]).state.board[square("G8")] == Tile("Q")


def test_a_called_score_and_a_rack_stay_with_a_corrected_play():
    game = record(Play("8F", "BORN", announced=14, rack="HORNABC"), rules="wespa")
    play = saved(game, offers(game, seen_after(HORN))[0]).actions[0]
    assert (play.word, play.announced, play.rack) == ("HORN", 14, "HORNABC")


def test_a_finished_game_is_told_if_its_winner_changes():
    game = record(HORN, FARM, Finish(confirmed=True))
    offer = offers(game, seen_after(HORN, Play("H6", "ZARM")))[0]
    assert offer_sentences(offer)[-1].startswith("The result changes. Ben")


def test_a_search_that_reaches_its_bound_offers_nothing(monkeypatch):
    game, seen = record(Play("8F", "HORN")), seen_after(Play("8G", "HORN"))
    assert offer_corrections(game, seen, has_list=False)
    monkeypatch.setattr("scorekeeper.game.camera.fitting._MOST_SQUARES_SEARCHED", 3)
    assert offer_corrections(game, seen, has_list=False) == []
