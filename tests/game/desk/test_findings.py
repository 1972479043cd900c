"""From papers to findings: what is wrong on a sheet, and how the game is put together."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from scorekeeper.game import Adjust, Exchange, MalformedError, Pass, Play
from scorekeeper.game.desk.findings import Mistake, SheetDifference, examine
from scorekeeper.game.desk.papers import TypedEnding
from scorekeeper.game.desk.solving import WhichPlay, solve, with_play_chosen
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.rebuild import UnexplainedError
from tests.helpers.desk import papers_for, sheet_of
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.paper_sheets import true_turns
from tests.helpers.random_games import games

FOUR_TURNS = FIVE_TURNS[:4]  # 14, 9, 25 and 16, which leave 39-25.


def findings_of(*sheets, endings=None, **rules):
    game = record(*FOUR_TURNS, **rules)
    papers = papers_for(game, *sheets, endings=endings)
    return examine(game.setup, papers, solve(game.setup, papers).game)


def test_a_right_sheet_has_no_mistakes():
    findings = findings_of(sheet_of(score=[14, 9, 25, 16], total=[14, 9, 39, 25]))
    assert (findings.mistakes, findings.scores_change, findings.totals) == ({}, False, [14, 9, 39, 25])


def test_a_miscount_is_not_also_a_wrong_addition_and_is_carried_on_without_being_one_again():
    findings = findings_of(sheet_of(score=[12, 9, 25, 16], total=[12, 9, 37, 35]))
    assert list(findings.mistakes) == [Mistake("miscount", 0, 0, 12, 14), Mistake("addition", 1, 3, 35, 25, (9, 16))]
    assert [each.scores for each in findings.on_paper] == [(37, 35)]


@pytest.mark.parametrize("last", [29, 4])
def test_with_totals_alone_a_wrong_figure_may_be_either_even_if_the_total_falls(last):
    findings = findings_of(sheet_of(total=[14, 9, 39, last]))
    assert list(findings.mistakes) == [Mistake("either", 1, 3, last - 9, 16)]


def test_sheets_that_each_have_their_own_mistakes_are_read_together():
    findings = findings_of(sheet_of(score=[15, 10, 26, 17]), sheet_of(total=[14, 9, 39, 45]))
    assert (findings.game.scores, [each.scores for each in findings.on_paper]) == ((39, 25), [(41, 27), (39, 45)])
    assert (len(findings.differences), findings.winner_changes) == (4, True)


def test_a_difference_between_totals_is_named_where_it_begins():
    scores = [14, 9, 25, 16]
    findings = findings_of(sheet_of(score=scores, total=[14, 9, 39, 25]), sheet_of(score=scores, total=[15, 9, 40, 25]))
    assert findings.differences == [SheetDifference(0, "total", 14, 15)]


def test_a_second_sheet_may_stop_early():
    findings = findings_of(sheet_of(score=[14, 9, 25, 16]), sheet_of(score=[14, 9]))
    assert (findings.mistakes, [each.scores for each in findings.on_paper]) == ({}, [(39, 25)])


def test_unplayed_tiles_and_overtime_are_counted_and_the_last_sum_is_checked():
    endings = TypedEnding(overtime="1:01", final="39"), TypedEnding("QZ", final="25")
    findings = findings_of(sheet_of(score=[14, 9, 25, 16]), endings=endings, rules="naspa")
    assert (findings.game.scores, list(findings.mistakes)) == ((59, 25), [Mistake("ending", 0, None, 39, 59, (39, 20))])


def test_a_tie_on_paper_is_broken_as_the_rules_break_it():
    endings = TypedEnding("QD"), TypedEnding("E")
    findings = findings_of(sheet_of(score=[14, 9, 22, 16]), endings=endings)
    assert (findings.on_paper[0].scores, findings.winner_changes) == ((24, 24), False)


def test_a_resignation_decides_the_winner():
    findings = findings_of(sheet_of(score=[14, 9, 25, 16]), endings=(TypedEnding(resigned=True), TypedEnding()))
    assert (findings.game.winners, findings.winner_changes) == ((1,), False)


def test_challenge_points_beside_a_score_ask_no_question():
    findings = findings_of(sheet_of(score=[14, 9, 25, 16], extra=["", "+5", "", ""]), rules="wespa")
    assert (findings.game.actions[2], findings.mistakes) == (Adjust(1, 5, kind="challenge"), {})


def test_scoreless_turns_do_not_end_the_game_early():
    sheet = sheet_of(score=[14, "-", 0, "", 0, 9, 25, 16], word=["", "", "", "x3", "PHONY", "farm", "", ""])
    assert findings_of(sheet).game.actions[1:5] == (Pass(), Exchange(1), Exchange(3), Pass())


def test_nobody_may_guess_where_the_final_scores_depend_on_the_answer():
    game = record(Play("8F", "HORN"), Play("F7", "AH"), Play("I8", "NO"))  # 14, 5 and 3.
    question = solve(game.setup, papers_for(game, sheet_of(score=[14, 4, 4]))).question
    assert (question.turn, question.may_guess) == (1, False)


def test_a_turn_that_the_rules_forbid_is_named():
    game = record(*FOUR_TURNS, rules="naspa")
    papers = papers_for(game, sheet_of(score=[14, 9, *[0] * 8, 25, 16]))
    with pytest.raises(UnexplainedError, match="break these rules") as refusal:
        solve(replace(game.setup, rules=replace(game.setup.rules, exchange_minimum=200)), papers)
    assert refusal.value.turn == 7


@pytest.mark.parametrize(
    ("parts", "field", "message"),
    [
        ({"score": [14, 9, "", 16, 3]}, "score-0-1", "Ann's turn 2 has no score and no total"),
        ({"score": [14, -9]}, "score-1-0", "cannot be below 0"),
        ({"total": [14, "99999"]}, "total-1-0", "up to 10,000"),
        ({"score": [14], "word": ["H0RN"]}, "word-0-0", "cannot spell 'H0RN'"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(parts, field, message):
    with pytest.raises(MalformedError, match=message) as refusal:
        findings_of(sheet_of(**parts))
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("ending", "message"),
    [(TypedEnding("A1"), "no '1'"), (TypedEnding("ABCDEFGH"), "holds only 7"), (TypedEnding(overtime="1:75"), "1:30")],
)
def test_an_ending_that_cannot_be_read_is_named(ending, message):
    with pytest.raises(MalformedError, match=f"Ben's .*{message}"):
        findings_of(sheet_of(score=[14, 9, 25, 16]), endings=(TypedEnding(), ending))


@pytest.mark.slow
@settings(max_examples=25, deadline=None)
@given(games(by_points=False, rules="classic", finish_line=False, power_tiles=False, stall="none", challenge="double"))
def test_a_generated_game_comes_back_once_its_players_have_answered(game):
    turns = true_turns(game)
    if not game.state.board or any(turn.squares and not turn.score for turn in turns):
        return
    sheet = sheet_of(
        len(game.setup.seats), score=[each.score for each in turns], word=[each.word or "" for each in turns]
    )
    papers = papers_for(game, sheet)
    while isinstance(question := (solution := solve(game.setup, papers)).question, WhichPlay):
        squares = [square_name(square) for square in turns[question.turn].squares]
        papers = replace(papers, answers=with_play_chosen(papers.answers, question.turn, squares, guessed=False))
    assert [turn.squares for turn in true_turns(solution.game)] == [turn.squares for turn in turns]
    assert examine(game.setup, papers, solution.game).mistakes == {}
