"""A game's lines, result and rules in words."""

import pytest

from scorekeeper.core.errors import QuestionError
from scorekeeper.game import (
    Challenge,
    Finish,
    Pass,
    Play,
    Seat,
    TilesLeft,
)
from scorekeeper.game.actions import as_confirmed
from scorekeeper.game.checks.tile_counts import doubt_sentence
from scorekeeper.game.rules import CHOICES, Rules
from scorekeeper.wording.game.narration import remarks, with_minus
from scorekeeper.wording.game.results import explanation, headline
from scorekeeper.wording.game.rules import OPTION_WORDING, overdraw_steps
from tests.helpers.games import FIVE_TURNS, record

HORN, FARM, PASTE, *_ = FIVE_TURNS


def test_every_option_and_every_choice_has_its_words():
    assert OPTION_WORDING.keys() == Rules().options.keys()
    for name, choices in CHOICES.items():
        assert set(OPTION_WORDING[name].values) == set(choices)


@pytest.mark.parametrize(
    ("earlier", "action", "sentence", "question"),
    [
        (
            [],
            Play("8G", "ZZZ"),
            "I8: The set has only 1 Z tile, and this makes 2 too many.",
            " Is one of them a blank?",
        ),
        (
            [],
            Play("8G", "cat"),
            "I8: The set has only 2 blanks, and this makes 1 too many.",
            " Is one of them a plain tile?",
        ),
        (
            [TilesLeft(9, (3, 7))],
            HORN,
            "By the count Ann holds 3 tiles, and this play lays 4.",
            " Did someone draw too many or too few?",
        ),
        ([], Finish(), "By these rules play could go on.", ""),
        ([], Finish(("A", "B")), "By these rules play could go on. By the count Ann holds 7 tiles, not 1.", ""),
        (
            [TilesLeft(0, (0, 2))],
            Finish(("", "QQ")),
            "The set has only 1 Q tile, and this makes 1 too many.",
            " Was a blank entered as a plain tile?",
        ),
    ],
)
def test_a_confirmed_doubt_is_noted_as_it_was_asked_but_without_the_question(earlier, action, sentence, question):
    game = record(*earlier)
    with pytest.raises(QuestionError) as refusal:
        game.enter(action)
    assert refusal.value.message == sentence + question
    assert doubt_sentence(game.setup, game.enter(as_confirmed(action)).lines[-1].doubt) == sentence


def test_the_result_explains_its_tiebreak():
    game = record(HORN, FARM, Pass(), PASTE, Pass(), Pass(), Finish(("AEILNRT", "QZDEIOG")))
    assert headline(game) == "Ben wins 7-7 on the tiebreak"
    assert explanation(game) == [
        "Everyone passed. Each loses the value of their own tiles.",
        "Level on 7, so the higher score before unplayed tiles wins: Ann 14, Ben 34.",
    ]


def test_a_winning_team_is_called_a_team():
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


@pytest.mark.parametrize(("extra", "due", "mixed", "shown"), [(1, 1, False, 2), (1, 1, True, 3), (2, 4, False, 4)])
def test_after_an_overdraw_the_opponent_turns_up_two_more_unless_one_tile_was_due(extra, due, mixed, shown):
    assert overdraw_steps(extra, due, mixed=mixed)[2] == f"The opponent turns up {shown} of them."


def test_only_a_hyphen_that_stands_for_a_minus_sign_becomes_one():
    assert [with_minus(figure) for figure in (-25, 25, "Jo-Ann wins 34-9 (+25)", "Ann wins 34 to -25")] == [
        "−25",
        "25",
        "Jo-Ann wins 34-9 (+25)",
        "Ann wins 34 to −25",
    ]
