"""Checking a correction: the new actions as if they had just arrived, then every later one in its new place."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.game.actions import Action, Correct, Finish, Play
from scorekeeper.game.checks import CODES
from scorekeeper.game.checks.legality import GoodWords, admit, check_legal
from scorekeeper.game.checks.tile_counts import unconfirmed_doubt
from scorekeeper.game.engine.apply import apply, replay
from scorekeeper.game.serialization import ENTRY_TYPE_NAMES
from scorekeeper.game.setup import Setup


def admit_correction(setup: Setup, actions: Sequence[Action], correct: Correct, words: GoodWords | None) -> Correct:
    """Return the correction with its facts filled in, or refuse it if it or a later action breaks the rules."""
    state = replay(setup, actions[: correct.start])
    admitted = []
    doubts = []
    for sent in correct.replacement:
        try:
            action = admit(state, sent, words)
        except RuleError as error:
            error.position = state.actions_applied
            raise
        if doubt := unconfirmed_doubt(state, action):
            doubts.append(doubt)
        admitted.append(action)
        state = apply(state, action)

    confirms = []
    for action in actions[correct.stop :]:
        position = state.actions_applied
        try:
            check_legal(state, action)
        except RuleError as error:
            message = f"That would make {_later_action(action)} impossible. {error.message}"
            raise RuleError("breaks-later-turn", message, squares=error.squares, position=position) from error
        if doubt := unconfirmed_doubt(state, action):
            confirms.append(position)
            if not correct.confirmed:
                doubts.append(QuestionError(doubt.code, f"That upsets {_later_action(action)}. {doubt.message}"))
        state = apply(state, action)

    if doubts:
        raise min(doubts, key=lambda doubt: CODES.index(doubt.code))
    return replace(correct, replacement=tuple(admitted), confirms=tuple(confirms))


def _later_action(action: Action) -> str:
    if isinstance(action, Play):
        return f"the later play {action.at.upper()} {action.word}"
    return "the ending" if isinstance(action, Finish) else f"a later {ENTRY_TYPE_NAMES[type(action)]} entry"
