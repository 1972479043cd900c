"""A game that is full takes no more turns, but can always be finished and signed."""

import pytest

from scorekeeper.formats.game_file import write_game_file
from scorekeeper.formats.games import read_game
from scorekeeper.game import (
    Adjust,
    Correct,
    Finish,
    Game,
    MalformedError,
    Overtime,
    Pass,
    Redo,
    Reopen,
    Resign,
    Sign,
    Undo,
)
from scorekeeper.game.checks.room import MAX_WITH_ENDING
from scorekeeper.game.clock import with_overtime
from scorekeeper.game.game import GameRecord
from scorekeeper.wording.game.narration import room_note
from tests.helpers.games import record

POINT = Adjust(0, 1)
FINISH = Finish(confirmed=True)
WAYS_TO_FILL = {
    "entries and actions": [POINT] * 2000,
    "entries": [POINT] * 2 + [Undo(), Redo()] * 999,
    "actions": [Correct(0, 0, (POINT,) * 2000)],
}


@pytest.fixture(params=WAYS_TO_FILL)
def filling(request):
    return WAYS_TO_FILL[request.param]


def full_game(filling, **set_up):
    return Game.load(record(**set_up).setup, filling)


@pytest.mark.parametrize("entry", [Pass(), POINT, Correct(0, 0, (POINT,)), Correct(0, 0, (Pass(), FINISH))])
def test_a_full_game_takes_no_more_turns(filling, entry):
    with pytest.raises(MalformedError, match=r"limit of 2,000 entries.*can still be ended"):
        full_game(filling).enter(entry)


@pytest.mark.parametrize(
    ("ending", "reason"),
    [
        (Finish(("", "Q"), confirmed=True), "out"),
        (FINISH, "stopped"),
        (Resign(1), "resignation"),
        (Overtime(1, 601), "forfeit"),
    ],
)
def test_a_full_game_ends_in_every_way_with_its_overtime_and_reads_back_signed(filling, ending, reason):
    game = full_game(filling, rules="naspa")
    game = game.enter(with_overtime(game, ending, seconds_over=(61, 0))).enter(Sign())
    assert (game.outcome.reason, game.outcome.tallies[0].overtime, game.signed) == (reason, -20, True)
    assert read_game(write_game_file(GameRecord(game))).record.game == game


def test_a_slip_in_the_ending_of_a_full_game_is_undone_or_corrected(filling):
    game = full_game(filling).enter(Resign(0)).enter(Undo()).enter(Finish(("", "Q"), confirmed=True))
    last = len(game.actions) - 1
    game = game.enter(Sign()).enter(Reopen()).enter(Correct(last, last + 1, (Finish(("", "K"), confirmed=True),)))
    assert (game.winners, game.scores[1]) == ((0,), -5)


def test_the_last_turn_of_a_full_game_can_be_undone():
    assert full_game([POINT] * 1999).enter(Adjust(1, 50)).enter(Undo()).scores == (1999, 0)


def test_a_game_with_all_its_actions_can_still_be_corrected():
    game = full_game(WAYS_TO_FILL["actions"]).enter(FINISH).enter(Correct(0, 1, (Adjust(1, 7),)))
    assert game.scores == (1999, 7)


@pytest.mark.parametrize("seats", [2, 4])
def test_second_thoughts_never_use_up_the_room_to_finish_and_sign(filling, seats):
    game = full_game(filling, seats=seats)
    with pytest.raises(MalformedError, match="only room left to finish"):  # noqa: PT012
        for _ in range(MAX_WITH_ENDING):
            game = game.enter(Overtime(0, 1))
    for seat in range(2, seats):
        game = game.enter(Resign(seat))
    game = game.enter(with_overtime(game, Resign(1), seconds_over=(5,) * seats)).enter(Sign())
    assert (game.signed, max(game.seq, len(game.actions))) == (True, MAX_WITH_ENDING)
    assert read_game(write_game_file(GameRecord(game))).record.game == game


@pytest.mark.parametrize(("entries", "said"), [(1949, ""), (1999, "room for 1 more turn."), (2000, "no more turns")])
def test_the_scorekeeper_is_told_when_a_game_is_full_or_nearly(entries, said):
    game = full_game([POINT] * entries)
    assert said in room_note(game) if said else room_note(game) == ""
    assert room_note(game.enter(FINISH)) == ""
