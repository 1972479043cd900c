"""Any slip can be mended: a word moves with the plays that hang on it, and several steps make one correction."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.core.phrases import the_list
from scorekeeper.game import Adjust, Challenge, Correct, Finish, Overtime, Pass, Play, RuleError, Undo, new_game
from scorekeeper.game.corrections.planning import CorrectionStep, plan_correction
from scorekeeper.game.equipment.board import moved, neighbours, position_name, read_position
from scorekeeper.wording.game.corrections import plan_effects
from scorekeeper.wording.game.narration import correction_notes, remarks
from tests.helpers.games import FIVE_TURNS, ONE_SQUARE_OFF, record
from tests.helpers.random_games import MostWords, some_action

HORN, FARM, PASTE, MOB, BIT = FIVE_TURNS
WORDS = {"HORN", "FARM", "FARMS", "PASTE"}
# PASTE is one square to the right of its place, and PIG hangs on its P.
PASTE_OFF = [HORN, FARM, Play("10G", "PASTE"), Play("6H", "FIN"), Play("G10", "PIG")]


def step(position, *actions, alone=False):
    return CorrectionStep(Correct(position, position + 1, actions), alone)


def plan(game, *steps, **options):
    return plan_correction(game, steps, has_list=game.setup.word_list is not None, **options)


def laid(game):
    return [getattr(action, "laid", None) for action in game.actions]


def test_horn_moves_with_the_four_plays_built_on_it_and_one_undo_takes_it_back():
    wrong = record(*ONE_SQUARE_OFF)
    planned = plan(wrong, step(0, HORN))
    assert (planned.hanging, planned.after.scores) == (4, (55, 25))
    assert plan_effects(planned)[0] == "G6 FARM moves to H6 and scores 9, not 13."
    mended = wrong.enter(planned.correct)
    assert (laid(mended), mended.scores) == (laid(record(*FIVE_TURNS)), (55, 25))
    assert mended.enter(Undo()).actions == wrong.actions


def test_pig_moves_with_paste_and_a_play_elsewhere_stays():
    wrong = record(*PASTE_OFF)
    mended = wrong.enter(plan(wrong, step(2, PASTE)).correct)
    assert laid(mended) == laid(record(HORN, FARM, PASTE, Play("6H", "FIN"), Play("F10", "PIG")))
    assert correction_notes(mended) == [(6, "Corrected: “10G PASTE” and “G10 PIG” became “10F PASTE” and “F10 PIG”.")]


def test_a_word_typed_the_wrong_way_turns_with_its_plays():
    wrong = record(Play("H6", "HORN"), Play("8F", "FARM"), Play("J6", "PASTE"))
    assert laid(wrong.enter(plan(wrong, step(0, HORN)).correct)) == laid(record(HORN, FARM, PASTE))


@pytest.mark.parametrize("word", [Play("8F", "CORN"), Play("8E", "THORN"), Play("8F", "WARM"), Play("8F", "NORH")])
def test_a_word_that_is_only_respelled_moves_nothing(word):
    planned = plan(record(HORN, FARM), step(0, word))
    assert (planned.hanging, planned.correct.stop) == (0, 1)


def test_a_fault_names_the_turn_to_mend_next_and_the_steps_are_saved_together():
    wrong = record(*PASTE_OFF)
    apart = step(2, Play("10H", "SO"))
    stuck = plan(wrong, apart)
    assert (stuck.correct, stuck.fault.code, stuck.fault.position) == (None, "breaks-later-turn", 4)
    mended = wrong.enter(plan(wrong, apart, step(4, Play("I10", "OIL"))).correct)
    assert (mended.seq, mended.lines[-1].words) == (6, ("OIL",))


def test_a_later_turn_may_be_mended_before_the_one_that_it_hangs_on():
    wrong = record(*PASTE_OFF)
    first = step(4, Play("F11", "IG"))
    assert plan(wrong, first).fault.code == "not-connected"
    assert plan(wrong, first, step(2, PASTE)).after.lines[-1].words == ("PIG",)


def test_a_play_that_would_leave_the_board_stays_and_is_reported():
    wrong = record(Play("8G", "PLANETS"), Play("N8", "OAT"), Play("10N", "TO"))
    planned = plan(wrong, step(0, Play("8H", "PLANETS")))
    assert (planned.hanging, planned.fault.position) == (1, 2)


def test_a_word_can_move_alone():
    planned = plan(record(*PASTE_OFF), step(2, PASTE, alone=True))
    assert (planned.hanging, planned.after.lines[-1].words) == (1, ("AIG",))


def test_a_step_that_changes_nothing_saves_nothing():
    assert plan(record(HORN, FARM), step(1, Play("H6", "FA.M"))).correct is None


def test_a_doubt_about_a_later_turn_goes_through_once_confirmed():
    game = record(Play("8G", "BOO"), Play("G8", "BIZ"), Finish(confirmed=True))
    assert plan(game, step(0, Play("8G", "ZOO"))).fault.position == 1
    assert game.enter(plan(game, step(0, Play("8G", "ZOO")), confirmed=True).correct).actions[1].confirmed


def test_only_the_play_that_the_table_allows_is_marked_as_allowed():
    game = record(Play("8E", "HORN"), Play("G6", "FARM"), rules="family", words=WORDS)
    steps = step(0, HORN), step(1, Play("H6", "FIRM"))
    with pytest.raises(RuleError) as refusal:
        game.enter(plan(game, *steps).correct, WORDS)
    mended = game.enter(plan(game, *steps, allowed=[refusal.value.position]).correct, WORDS)
    assert [action.ruling for action in mended.actions] == [None, "valid"]


def test_a_challenge_between_moved_plays_keeps_its_verdict_and_its_list():
    wrong = record(Play("8E", "HORN"), Play("G6", "FARN"), Challenge(0), Play("G6", "FARM"), words=WORDS)
    mended = wrong.enter(plan(wrong, step(0, HORN)).correct, WORDS)
    assert mended.scores == (23, 0)
    assert "not acceptable, by the club list" in remarks(mended.setup, mended.lines[2])[0]


def test_a_later_play_never_lays_the_tile_of_a_word_that_a_new_verdict_takes_off():
    game = record(HORN, Challenge(1), FARM, words=WORDS)
    planned = plan(game, step(0, Play("H6", "HQRN")), step(1, Challenge(1)))
    with pytest.raises(RuleError, match="leaves a gap"):
        game.enter(planned.correct, WORDS)


def test_an_adjustment_inserted_with_overtime_in_mid_game_is_listed_as_a_correction():
    assert len(correction_notes(record(HORN, FARM, Correct(1, 1, (Adjust(0, 50), Overtime(0, 0)))))) == 1


@pytest.mark.parametrize("named", [None, ("FARN",)])
def test_a_verdict_kept_through_a_change_of_its_word_is_the_tables_until_judged_again(named):
    game = record(HORN, Play("H6", "FARN"), Challenge(0, named), words=WORDS, challenge_words="chosen")
    planned = plan(game, step(1, FARM))
    assert planned.respelled == [2]
    kept = game.enter(planned.correct, WORDS).enter(Pass()).enter(Pass()).enter(Undo())
    said = "Ann challenged FARM: not acceptable, by the table's ruling, kept from before a correction."
    assert remarks(kept.setup, kept.lines[2])[0].startswith(said)
    assert kept.up_to(3).lines[2].kept
    assert kept.enter(Correct(1, 2, (Play("H6", "FARN"),))).lines[2].by_word_list
    assert remarks(game.setup, planned.after.lines[2])[0].startswith(said)
    again = plan(game, step(1, FARM), step(2, Challenge(0)))
    assert remarks(game.setup, again.after.lines[2]) == ["Ann challenges FARM, which is still to be judged."]
    judged = game.enter(again.correct, WORDS)
    assert (judged.scores, judged.lines[2].by_word_list) == ((14, 9), True)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("CSW24", "the CSW24 list"),
        ("Club list", "the Club list"),
        ("The Tuesday Dictionary",) * 2,
        ("Listed", "the Listed list"),
    ],
)
def test_a_word_list_is_called_a_list_once(name, said):
    assert the_list(name) == said


def random_game(random):
    game = new_game(random.choice(["classic", "wespa", "nine-tile"]), ["Ann", "Ben"], word_list="club")
    for _ in range(random.randint(8, 30)):
        with suppress(RuleError):
            game = game.enter(some_action(game.state, random, by_points=False), MostWords())
    return game


def misplaced(true, position, way):
    """The game as it is typed when one word, and each later play that touches it or them, is a square off."""
    game, group = new_game(true.setup.preset, ["Ann", "Ben"], word_list="club"), set()
    for index, action in enumerate(true.actions):
        if isinstance(action, Play):
            squares, board = {square for square, _ in action.laid}, true.state_after(index).board
            touched = {beside for square in squares for beside in neighbours(square) if beside in board}
            if index == position or touched & group:
                group |= squares
                start, direction = read_position(action.at)
                action = replace(action, at=position_name(moved(start, way), direction))
            else:
                group -= squares
        if isinstance(action, Challenge):
            action = replace(action, ruling=action.verdict)
        game = game.enter(action, MostWords())
    return game


def misplaced_games(seed):
    """For each legal way to misplace one of a game's first three words: both games, and that word's position."""
    true = random_game(Random(seed))
    for position in [index for index, action in enumerate(true.actions) if isinstance(action, Play)][:3]:
        for way in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            # A square beyond the left or top edge has no name, which is a ValueError.
            with suppress(RuleError, ValueError):
                yield true, misplaced(true, position, way), position


@pytest.mark.slow
def test_one_correction_restores_random_games_with_an_early_word_misplaced():
    tried = in_one_step = with_plays_hanging = 0
    for seed in range(150):
        for true, wrong, position in misplaced_games(seed):
            steps = [step(position, true.actions[position])]
            planned = plan(wrong, *steps)
            with_plays_hanging += planned.hanging > 0
            # Where the guess about a later play is wrong, the scorekeeper puts that one right too.
            while differing := [at for at, tiles in enumerate(laid(planned.after)) if tiles != laid(true)[at]]:
                steps.append(step(differing[0], true.actions[differing[0]]))
                planned = plan(wrong, *steps)
            mended = wrong.enter(plan(wrong, *steps, confirmed=True).correct, MostWords())
            assert (laid(mended), mended.scores, mended.to_move) == (laid(true), true.scores, true.to_move), seed
            assert mended.enter(Undo()).actions == wrong.actions
            tried, in_one_step = tried + 1, in_one_step + (len(steps) == 1)
    assert with_plays_hanging > 150
    assert in_one_step > 0.9 * tried
