"""What the events of a GCG file come to: the journal, the scores and the warnings."""

from itertools import permutations

import pytest

from scorekeeper.core.errors import FileError
from scorekeeper.formats.recounts import MisscoredPlay
from scorekeeper.game import Adjust, Challenge, Correct, Exchange, Finish, Pass, Play, TilesLeft
from scorekeeper.wording.game.results import explanation
from tests.formats.gcg.samples import FARM, HORN, PASTE, PLAYED_OUT, faults, read


def test_a_record_becomes_an_ordinary_game_that_can_go_on_and_be_corrected():
    imported = read(HORN, FARM)
    game = imported.record.game
    rules = game.setup.rules
    assert (game.setup.preset, game.setup.word_list) == ("Imported GCG", None)
    assert (rules.stall, rules.challenge, rules.counts) == ("none", "single", "computed")
    assert [(play.announced, play.confirmed) for play in game.actions] == [(14, None), (9, None)]
    assert imported.warnings == (
        "Line 4: The record stops with no ending, so the game is unfinished and no unplayed tiles are counted.",
    )
    assert game.enter(Play("10F", "PASTE")).enter(Correct(0, 1, (Play("8F", "CORN"),))).scores == (37, 9)


def test_seats_are_in_order_of_first_move_and_scores_in_the_order_of_the_file():
    imported = read(">Ben: HORN 8F HORN +15 15", ">Ann: FAM H6 FA.M +9 9")
    assert (imported.record.game.setup.name(0), imported.record.game.scores) == ("Ben Sample", (14, 9))
    assert (imported.names[0], imported.scores, imported.written_scores) == ("Ann Example", (9, 14), (9, 15))
    assert imported.misscored == (MisscoredPlay(line=3, seat=0, label="8F HORN", recorded=15, correct=14),)


def test_the_ending_goes_to_the_right_seat_when_the_second_player_starts():
    imported = read(">Ben: HORN 8F HORN +14 14", ">Ben: Q (Q) -10 4", ">Ann: E (E) -1 -1")
    assert (imported.scores, imported.record.game.actions[-1].racks) == ((-1, 4), ("Q", "E"))


@pytest.mark.parametrize(("recorded", "changes"), [(13, False), (14, True), (19, True), (123456789, True)])
def test_a_wrong_score_is_reported_with_whether_the_winner_changes(recorded, changes):
    imported = read(HORN, f">Ben: FAM H6 FA.M +{recorded}", tiles="english")
    assert (imported.scores, imported.written_scores, imported.winner_changes) == ((14, 9), (14, recorded), changes)
    assert imported.misscored == (MisscoredPlay(4, 1, "H6 FARM", recorded, 9),)


def test_wrong_addition_is_reported_once_and_the_scores_are_trusted():
    imported = read(">Ann: HORN 8F HORN +14 24", FARM, ">Ann: PASTE 10F PASTE +25 49")
    assert (imported.scores, imported.written_scores) == ((39, 9), (39, 9))
    assert faults(imported) == [
        "Line 3: Ann Example's total is written as 24, but the scores add up to 14. The scores are trusted."
    ]


def test_one_mistyped_total_is_reported_once():
    assert len(faults(read(">Ann: HORN 8F HORN +14 41", FARM, PASTE))) == 1


def test_a_pass_scores_nothing_whatever_is_written():
    imported = read(HORN, ">Ben: Q - +5 5")
    assert imported.scores == (14, 0)
    assert faults(imported) == ["Line 4: A turn without a play scores 0, not +5 as written."]


@pytest.mark.parametrize(("withdrawal", "warned"), [("-- -9 0", 0), ("-- +-9 0", 0), ("-- +0 0", 1), ("--", 1)])
def test_a_withdrawn_play_is_lifted_and_taken_back_whatever_the_line_says(withdrawal, warned):
    imported = read(HORN, FARM, f">Ben: AEFMMOT {withdrawal}", ">Ann: AFM H6 FA.M +9 23")
    assert (imported.scores, imported.written_scores, imported.plays) == ((23, 0), (23, 0), 3)
    assert imported.record.game.actions[2] == Challenge(by=0, ruling="invalid", verdict="invalid")
    assert len(faults(imported)) == warned


def test_a_misscored_play_is_reported_even_if_it_is_withdrawn():
    imported = read(">Ann: HORN 8F HORN +15 15", ">Ann: HORN -- -15 0")
    assert (imported.scores, imported.written_scores, imported.misscored[0].line) == ((0, 0), (0, 0), 3)


def test_bonuses_and_time_penalties_count_as_written():
    imported = read(HORN, ">Ann: UNKNOWN (challenge) +10 24", FARM, ">Ben: DIT (time) -10 -1")
    game = imported.record.game
    assert (imported.scores, game.status, faults(imported)) == ((24, -1), "playing", [])
    assert game.actions[1::2] == (Adjust(0, 10, kind="challenge"), Adjust(1, -10, kind="time"))


def test_a_player_who_moves_twice_has_a_pass_entered_for_the_other():
    imported = read(HORN, ">Ann: AFM H6 FA.M +9 23")
    assert (imported.scores, imported.record.game.actions[1]) == ((23, 0), Pass())
    assert faults(imported) == ["Line 4: Ann Example moves twice in a row, so a pass was entered for Ben Sample."]


def test_a_second_z_is_confirmed_and_scored_as_written():
    imported = read(">Ann: ZAZ 8H ZAZ +42 42")
    assert (imported.scores, imported.record.game.actions[0].confirmed) == ((42, 0), True)
    assert faults(imported) == [
        "Line 3: J8: The set has only 1 Z tile, and this makes 1 too many. The play is scored as it lies."
    ]


def test_going_out_counts_the_other_rack_twice():
    imported = read(*PLAYED_OUT, ">Ben:  (EQ) +22 697")
    game = imported.record.game
    assert (imported.scores, imported.warnings, game.winners) == ((810, 697), (), (0,))
    assert (game.actions[-1], game.setup.rules.ending) == (Finish(("EQ", "")), "doubled")


@pytest.mark.parametrize("lines", list(permutations([">Ben: (QE) +11", ">Ann: EQ (EQ) -11"])))
def test_with_the_other_penalty_going_out_counts_once(lines):
    imported = read(*PLAYED_OUT, *lines)
    assert (imported.scores, imported.warnings) == ((799, 686), ())
    assert "their holders lose it" in explanation(imported.record.game)[0]


def test_bonuses_and_penalties_may_follow_the_out_play_in_any_order():
    for lines in permutations([">Ben:  (challenge) +5", ">Ben: (EQ) +22", ">Ann: EQ (time) -10", ">Ben: (time) -20"]):
        imported = read(*PLAYED_OUT, *lines)
        assert (imported.scores, imported.warnings, imported.record.game.status) == ((800, 682), (), "finished")


def test_without_an_ending_line_no_tiles_are_counted_even_if_a_play_went_out():
    imported = read(*PLAYED_OUT, ">Ann: EQ (time) -10 800")
    assert (imported.scores, imported.record.game.status, faults(imported)) == ((800, 675), "ending", [])
    assert imported.record.game.enter(Finish(("EQ", ""))).scores == (800, 697)


def test_play_goes_on_after_the_out_play_is_withdrawn():
    imported = read(*PLAYED_OUT, ">Ben: NEIUYEU -- -144 531", ">Ann: EQ - +0 810", PLAYED_OUT[-1], ">Ben: (EQ) +22 697")
    assert (imported.scores, imported.plays, imported.warnings) == ((810, 697), 15, ())


@pytest.mark.parametrize("lines", list(permutations([">Ann: EQ - +0", ">Ben: (EQ) +22"])))
def test_a_pass_after_the_out_play_does_not_reopen_the_game(lines):
    imported = read(*PLAYED_OUT, *lines)
    assert (imported.scores, imported.record.game.actions[14:]) == ((810, 697), (Finish(("EQ", "")),))


def test_play_may_go_on_after_the_counts_say_that_someone_went_out():
    imported = read(
        *PLAYED_OUT, ">Ann: Q - +0 810", ">Ben: E 8G .......E +11 686", ">Ben: (Q) +20 706", tiles="english"
    )
    game = imported.record.game
    assert (game.actions[14], game.outcome.seat) == (TilesLeft(0, (2, 1)), 1)
    assert imported.scores == (810, 675 + game.lines[16].points + 20)
    assert faults(imported)[0].startswith("Line 17: By the count Ben Sample has gone out, but play goes on.")


def test_an_exchange_that_the_counted_pouch_forbids_is_kept_and_leaves_the_counts_as_they_were():
    imported = read(*PLAYED_OUT[:13], ">Ben: NEIUYEU -UU +0 531", ">Ann: EQ - +0 810", PLAYED_OUT[13], ">Ben: (EQ) +22")
    game = imported.record.game
    assert (imported.scores, game.actions[14]) == ((810, 697), Exchange(2, "UU", "NEIUYEU"))
    assert (game.actions[-1], len(faults(imported))) == (Finish(("EQ", "")), 1)


def test_an_exchange_of_more_than_a_rack_is_cut_down():
    imported = read(">Ann: A -999 +0 0")
    assert (imported.record.game.actions, len(faults(imported))) == ((Exchange(7, rack="A"),), 1)


@pytest.mark.parametrize(
    ("lines", "scores", "warning"),
    [
        ([">Ben: (EZ) +22"], (810, 697), "Line 17: The tiles EZ are counted as named, but the set has EQ left over."),
        ([">Ben: (Q) +20"], (810, 695), "the set has EQ left over"),
        ([">Ben: (EQ) +11"], (810, 697), "Line 17: The tiles EQ count +22 here, not +11 as written."),
        ([">Ben: (EQ) +22", ">Ann: EQ (EQ) -11"], (799, 686), "count +11 here, not +22"),
        ([">Ann: (EQ) +22"], (832, 675), "By the count it is Ben Sample who went out"),
        ([">Ben: (UNKNOWN) +22"], (810, 697), "cannot be read, so their points count as written"),
        ([">Ben: (E_) +22"], (810, 697), "cannot be read"),
        ([">Ben: () +0"], (810, 675), "cannot be read"),
        ([">Ben: (EQ) +11", ">Ann: Q (Q) -10"], (800, 686), "do not make one ending"),
        ([">Ben: (EQ) +22", ">Ben: (EQ) +22"], (810, 719), "do not make one ending"),
        ([">Ben: (EQ) +22", ">Ann: (A) +2"], (812, 697), "do not make one ending"),
        ([">Ben: (EQ) +22", ">Ben: A (A) -1"], (810, 696), "do not make one ending"),
    ],
)
def test_a_faulty_ending_is_counted_by_the_tiles_named_and_warned_of(lines, scores, warning):
    imported = read(*PLAYED_OUT, *lines)
    assert (imported.scores, imported.record.game.scores, imported.record.game.status) == (scores, scores, "finished")
    assert warning in " ".join(imported.warnings)


def test_a_record_that_has_someone_out_too_soon_still_tells_it_so():
    imported = read(HORN, ">Ann: (QZ) +40 54")
    game = imported.record.game
    assert (imported.scores, game.outcome.reason, [line.doubt for line in game.lines]) == ((54, 0), "out", [None] * 3)
    assert imported.warnings == ("Line 4: The tiles QZ are counted as named, but the set has 96 tiles left over.",)


def test_play_after_a_rack_line_leaves_the_game_unfinished():
    imported = read(HORN, ">Ann: (Q) +20 34", FARM)
    assert (imported.scores, imported.record.game.status) == ((34, 9), "playing")


SIX_PASSES = [">Ann: A - +0", ">Ben: A - +0"] * 3


def test_six_scoreless_turns_with_both_penalties():
    imported = read(HORN, FARM, *SIX_PASSES, ">Ben: DDGLNST (DDGLNST) +-10 -1", ">Ann: AEIOUQZ (AEIOUQZ) -25 -11")
    assert (imported.scores, imported.warnings) == ((-11, -1), ())
    assert imported.record.game.actions[-1].racks == ("AEIOUQZ", "DDGLNST")


def test_a_lone_penalty_counts_and_the_other_is_said_to_be_missing():
    imported = read(HORN, FARM, *SIX_PASSES, ">Ben: ?DG (DG?) +-4 5")
    game = imported.record.game
    assert (imported.scores, game.status, game.actions[-2]) == ((14, 5), "finished", Adjust(1, -4, None, "rack", "DG?"))
    assert imported.warnings == ("Line 11: The rack penalty of Ann Example is missing, and is not counted.",)


@pytest.mark.parametrize("zero", ["+0", "-0", "+-0"])
def test_a_penalty_for_a_blank_is_not_taken_for_going_out(zero):
    game = read(HORN, f">Ann: ? (?) {zero} 14", ">Ben: Q (Q) -10 -10").record.game
    assert (game.scores, game.actions[-1].racks) == ((14, -10), ("?", "Q"))


def test_play_may_go_on_after_six_scoreless_turns():
    assert read(*SIX_PASSES, *SIX_PASSES, HORN).scores == (14, 0)


@pytest.mark.parametrize(
    ("lines", "tiles", "score", "said"),
    [
        ([HORN], "english", 14, False),
        ([">Ann: HORN 8F HORN +15"], "english", 14, True),
        ([">Ann: ĆĘIKPST 8G STĘPIĆ +46"], "polish", 46, True),
        ([">Ann: KIW 8G KIWI +44"], "french", 44, True),
        ([">Ann: [CH]APA 8G [CH]APA +20"], "spanish", 20, True),
        ([">Ann: ?APA 8G [ch]APA +10"], "spanish", 10, True),
        ([">Ann: COL·LA 8G COL·LA +28"], "catalan", 28, True),
        (["#tile-distribution catalan", ">Ann: QUE? 8G [QU]Eny +18"], "catalan", 18, False),
        (["#tile-distribution spanish", ">Ann: CHAPA 8G CHAPA +24"], "spanish", 24, False),
        (["#tile-distribution French", ">Ann: KIW 8G KIWI +22"], "french", 44, False),
        (["#tile-set dutch", HORN], "dutch", 16, False),
        (["#lexicon FRA20", HORN], "french", 14, True),
        (["#lexicon CSW21", ">Ann: KIW 8G KIWI +44"], "english", 22, False),
        (["#lexicon NWL18", ">Ann: ĆĘIKPST 8G STĘPIĆ +46"], "polish", 46, True),
        (["#lexicon Frank's list", HORN], "english", 14, False),
    ],
)
def test_the_tile_set_is_the_one_named_or_else_the_one_that_fits(lines, tiles, score, said):
    imported = read(*lines)
    assert (imported.record.game.setup.rules.tiles.name, imported.scores[0]) == (tiles, score)
    assert any(f"The {tiles.title()} tile set was taken" in warning for warning in imported.warnings) == said


def test_the_tiles_that_the_user_names_come_before_those_of_the_file():
    assert read("#tile-distribution french", ">Ann: KIW 8G KIWI +44", tiles="english").scores == (22, 0)
    with pytest.raises(FileError, match="line 3: I8: There is no 'Ę' in the English tiles"):
        read(">Ann: ĆĘIKPST 8G STĘPIĆ +46", tiles="english")
    with pytest.raises(FileError, match="no tile set called 'klingon'"):
        read(HORN, tiles="klingon")


def test_a_fault_in_a_polish_game_is_not_blamed_on_its_letters():
    with pytest.raises(FileError, match=r"line 4: .* touches no tile"):
        read(">Ann: ĆĘIKPST 8G STĘPIĆ +46", ">Ben: AU 1A AU +4")


def test_equipment_that_is_not_known_is_warned_of():
    assert faults(read("#tile-distribution elvish", "#board-layout Hexagon", HORN)) == [
        "Line 3: The tile set 'elvish' is not known.",
        "Line 4: The board 'Hexagon' is not known.",
    ]


@pytest.mark.parametrize("pragma", ["#board-layout SuperCrosswordGame", "#game-type classic_super", "#incomplete"])
def test_the_super_board(pragma):
    imported = read(pragma, ">Ann: HORN 11I HORN +14", ">Ben: FAM K9 FA.M +9")
    rules = imported.record.game.setup.rules
    assert (imported.scores, rules.board.name, rules.tiles.name) == ((14, 9), "super", "english-super")
    assert len(faults(imported)) == (pragma == "#incomplete")
