"""Readings that the shared cases leave out. Those in tests/cases run against the routes."""

import doctest

import pytest

import scorekeeper.game
from scorekeeper.game import (
    Adjust,
    Challenge,
    Correct,
    Exchange,
    Finish,
    Game,
    MalformedError,
    Overtime,
    Pass,
    Play,
    Points,
    Resign,
    RuleError,
    Seat,
    TilesLeft,
    Undo,
)
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.serialization import entry_to_json, setup_from_json, setup_to_json
from scorekeeper.game.setup import draw_leaders
from scorekeeper.wording.game.narration import correction_notes, remarks
from scorekeeper.wording.game.results import explanation, headline, tally_lines
from scorekeeper.wording.game.rules import overdraw_steps
from tests.helpers.games import FIVE_TURNS, record

HORN, FARM, PASTE, *_ = FIVE_TURNS


def refusal(game, action):
    with pytest.raises(RuleError) as caught:
        game.enter(action)
    return caught.value


def test_the_librarys_example_runs():
    assert doctest.testmod(scorekeeper.game) == (0, 3)


def test_each_score_comes_with_its_arithmetic():
    lines = record(*FIVE_TURNS).lines
    assert [line.points for line in lines] == [14, 9, 25, 16, 16]
    assert lines[0].scored.main.arithmetic == "(4 + 1 + 1 + 1) × 2"
    assert [(word.text, word.arithmetic, word.score) for word in lines[2].scored.words] == [
        ("PASTE", "3×3 + 1 + 1 + 1 + 1×3", 15),
        ("FARMS", "4 + 1 + 1 + 3 + 1", 10),
    ]


@pytest.mark.parametrize(
    ("play", "code", "square"),
    [
        (Play("8M", "HORNS"), "off-board", "O8"),
        (Play("H6", "F.RM"), "gap", "H7"),
        (Play("H6", "FAME"), "square-taken", "H8"),
        (Play("2B", "CAT"), "not-connected", "B2"),
        (Play("H8", "RÑ"), "unknown-tile", "H9"),
        (Play("H8", "RZZ"), "tile-count", "H10"),
    ],
)
def test_a_refusal_names_the_square(play, code, square):
    error = refusal(record(HORN), play)
    assert error.code == code
    assert square in error.message
    assert square in error.squares


@pytest.mark.parametrize(
    ("draws", "leaders"),
    [
        (["M", "B", "T"], (1,)),
        (["A", "?"], (1,)),
        (["E", "E", "T"], (0, 1)),
        (["EZ", "EC", "TA"], (1,)),
        (["??", "?A"], (0,)),
        (["A", ""], (0, 1)),
    ],
)
def test_the_draw_goes_to_a_blank_then_the_letter_nearest_a_and_only_ties_draw_again(draws, leaders):
    assert draw_leaders(TILE_SETS["english"], draws) == leaders


def test_the_draw_follows_the_sets_own_alphabet():
    assert draw_leaders(TILE_SETS["spanish"], [["D"], ["CH"]]) == (1,)
    with pytest.raises(RuleError, match="no tile K"):
        draw_leaders(TILE_SETS["spanish"], [["K"], ["A"]])


def test_a_wrong_challenge_of_an_out_play_costs_no_turn_even_if_play_resumes():
    game = record(HORN, TilesLeft(0, (7, 3)), FARM, Challenge(0, ruling="valid"))
    assert remarks(game.setup, game.lines[-1])[0].endswith("There is no penalty.")
    assert game.enter(TilesLeft(0, (7, 1))).to_move == 0


@pytest.mark.parametrize(("rules", "word"), [("classic", "ABCDEFG*H"), ("power-tiles", "ABCDEFG*H*I")])
def test_more_than_a_full_rack_comes_before_a_power_tile_that_is_not_held(rules, word):
    assert refusal(record(rules=rules), Play("8A", word)).code == "too-many-tiles"


def test_a_corrected_play_is_paid_for_no_more_words_than_it_forms():
    game = record(HORN, FARM, PASTE, Challenge(1, words=("PASTE", "FARMS"), ruling="valid"), rules="wespa")
    assert game.enter(Correct(2, 3, (Play("H6", "FARMS"),))).lines[-1].points == 5


def test_a_finish_line_win_outlasts_a_later_adjustment():
    assert record(Adjust(1, 119), Adjust(0, 120), Finish(), Adjust(0, -5), rules="finish-line").winners == (0,)


def test_a_short_rack_is_drawn_back_up_to_full():
    game = record(TilesLeft(20, (4, 7)), HORN)
    assert (game.pouch, game.state.racks) == (13, (7, 7))


def test_a_word_formed_twice_is_paid_for_twice():
    game = record(Play("8G", "AA"), Play("9G", "AA"), rules="wespa")
    before = game.scores[1]
    assert game.enter(Challenge(0, words=("aa",), ruling="valid")).scores[1] == before + 15


def test_a_named_word_keeps_its_points_when_a_correction_changes_it():
    game = record(HORN, Challenge(1, words=("HORN",), ruling="valid"), rules="wespa")
    assert game.enter(Correct(0, 1, (Play("8F", "HOLD"),))).scores == (21, 0)


def test_two_single_tiles_do_not_spell_a_tile_of_two_letters():
    words = {"[CH]AL"}
    assert record(Play("8G", "[CH]AL"), Challenge(1), words=words, tiles="spanish").scores == (14, 0)
    assert record(Play("8G", "CHAL"), Challenge(1), words=words, tiles="spanish").scores == (0, 0)


def test_a_points_turn_is_judged_on_its_word_folded_to_tiles():
    game = record(Points(30, "chillón"), Challenge(1), words={"[CH]I[LL]ON"}, tiles="spanish")
    assert game.scores == (30, 0)


def test_tiles_of_several_letters_count_in_a_leftover_rack():
    game = record(Finish(("[ch]A", "CH"), confirmed=True), tiles="spanish")
    assert game.scores == (-6, -7)
    assert tally_lines(game, 0) == [("Unplayed: [CH]A", -6)]


def test_a_points_turn_can_use_up_the_three_point_blank():
    game = record(Points(20, power_blank=True), Points(20), Finish(("A", "A")), rules="power-tiles")
    assert game.scores == (19, 16)


def test_an_exchange_is_never_more_than_a_rack_even_by_points():
    assert refusal(record(Points(10)), Exchange(8)).code == "cannot-exchange"


def test_a_classic_ending_that_came_first_is_not_overtaken_by_the_target():
    game = record(HORN, Pass(), Pass(), Adjust(1, 120), Adjust(0, 200), Finish(), rules="finish-line")
    assert (game.outcome.reason, game.winners) == ("stalled", (0,))


def test_the_first_to_the_target_keeps_the_win():
    game = record(Adjust(1, 120), Adjust(0, 300), Finish(), rules="finish-line")
    assert headline(game) == "Ben wins 120-300 at the Finish Line"


def test_of_two_seats_equally_far_over_the_one_behind_forfeits():
    assert record(HORN, Overtime(0, 700), Overtime(1, 700), rules="naspa").winners == (0,)


def test_the_result_explains_its_tiebreak():
    game = record(HORN, FARM, Pass(), PASTE, Pass(), Pass(), Finish(("AEILNRT", "QZDEIOG")))
    assert headline(game) == "Ben wins 7-7 on the tiebreak"
    assert explanation(game) == [
        "Everyone passed. Each loses the value of their own tiles.",
        "Level on 7, so the higher score before unplayed tiles wins: Ann 14, Ben 34.",
    ]


def test_places_put_a_resigned_seat_last():
    game = record(HORN, FARM, Resign(0), Finish(confirmed=True), seats=3)
    assert game.outcome.places == (3, 1, 2)


def test_a_team_wins_in_the_plural():
    game = record(HORN, Finish(confirmed=True), seats=[Seat(("Ann", "Ben")), "Cy"])
    assert headline(game) == "Team Ann & Ben wins 14-0 (+14)"


def test_only_a_confirmation_that_was_needed_is_noted():
    game = record(Play("8G", "ZOO", confirmed=True), Play("G8", "ZIZ", confirmed=True))
    assert [remarks(game.setup, line) for line in game.lines] == [
        [],
        ["Confirmed by the scorekeeper. G10: The set has only 1 Z tile, and this makes 1 too many."],
    ]


def test_a_verdict_does_not_say_which_word_failed():
    game = record(HORN, FARM, Play("10F", "PANTS"), Challenge(1), words={"PANTS"})
    assert remarks(game.setup, game.lines[-1]) == [
        "Ben challenged PANTS and FARMN: not acceptable, by the club list. Ann's play is withdrawn."
    ]


def test_a_confirmed_correction_stays_with_the_later_action_that_needed_it():
    game = record(Play("8G", "zOO"), Play("H8", "OOZE"), Pass(), Correct(0, 1, (Play("8G", "ZOO"),), confirmed=True))
    assert [entry_to_json(action).get("confirmed") for action in game.actions] == [None, True, None]
    assert correction_notes(game) == [(4, "Corrected: “8G zOO” became “8G ZOO”.")]
    assert correction_notes(game.enter(Undo())) == []


def test_facts_sent_by_a_client_are_ignored():
    game = record(HORN)
    forged = {"type": "challenge", "by": 1, "verdict": "invalid"}
    assert game.enter(forged, {"HORN"}).scores == (14, 0)
    assert game.enter(Challenge(1, verdict="invalid"), {"HORN"}).scores == (14, 0)


def test_a_stored_game_loads_though_todays_checks_would_refuse_it():
    entries = [*record(HORN).journal.entries * 2, Challenge(1, verdict="valid"), Challenge(0, verdict="invalid")]
    assert Game.load(record().setup, [Undo(), *entries]).seq == 5


def test_a_stored_game_keeps_its_own_tile_values_and_defaults_newer_options():
    stored = setup_to_json(record().setup)
    stored["rules"]["tiles"]["letters"][7] = ["H", 2, 9]
    del stored["rules"]["overtime_points"]
    assert Game.load(setup_from_json(stored)).enter(HORN).scores == (24, 0)


@pytest.mark.parametrize(
    "action",
    [
        {"type": "dance"},
        {"type": "play", "at": "8F"},
        {"type": "play", "at": "88", "word": "HORN"},
        {"type": "play", "at": "8F", "word": " "},
        {"type": "play", "at": "8F", "word": "[HORN"},
        {"type": "play", "at": "8F", "word": "HORN*"},
        {"type": "play", "at": "8F", "word": "HORN", "confirmed": "yes"},
        {"type": "pass", "seat": 2},
        {"type": "pass", "seat": True},
        {"type": "exchange", "count": 0},
        {"type": "points", "points": 10_001},
        {"type": "points", "points": 1.5},
        {"type": "adjust", "seat": 0, "points": 1, "note": "x" * 501},
        {"type": "adjust", "seat": 0, "points": 1, "note": "\ud800"},
        {"type": "challenge", "by": -1},
        {"type": "finish", "racks": ["A"]},
        {"type": "tiles-left", "pouch": -1, "racks": [7, 7]},
        {"type": "correct", "from": 0, "to": 1, "with": []},
        {"type": "correct", "from": 0, "to": 0, "with": [{"type": "undo"}]},
        {"type": "correct", "from": 0, "to": 0, "with": [{"type": "pass"}] * 2001},
    ],
)
def test_malformed_is_kept_apart_from_forbidden(action):
    with pytest.raises(MalformedError):
        record().enter(action)


def test_a_game_holds_two_thousand_entries():
    game = Game.load(record().setup, [Adjust(0, 1)] * 1999).enter(Adjust(0, 1))
    with pytest.raises(MalformedError, match="2,000 entries"):
        game.enter(Undo())


@pytest.mark.parametrize(("extra", "due", "mixed", "shown"), [(1, 1, False, 2), (1, 1, True, 3), (2, 4, False, 4)])
def test_after_an_overdraw_the_opponent_turns_up_two_more_unless_one_tile_was_due(extra, due, mixed, shown):
    assert overdraw_steps(extra, due, mixed=mixed)[2] == f"The opponent turns up {shown} of them."
