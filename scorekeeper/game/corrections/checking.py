"""Checking a correction: the new actions as if they had just arrived, then every later one in its new place."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.game.actions import Action, Correct, Finish, Play
from scorekeeper.game.checks import CODES
from scorekeeper.game.checks.legality import GoodWords, admit, check_legal
from scorekeeper.game.checks.tile_counts import doubt_about
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.serialization import ENTRY_TYPE_NAMES
from scorekeeper.game.setup import Setup


def unconfirmed_doubt(state: GameState, action: Action) -> RuleError | None:
    return None if getattr(action, "confirmed", False) else doubt_about(state, action)


def admit_correction(setup: Setup, actions: Sequence[Action], correct: Correct, words: GoodWords | None) -> Correct:
    """The correction with its facts filled in, unless it or what follows it breaks the rules."""
    state = reduce(apply, actions[: correct.start], GameState.start(setup))
    admitted, confirms, doubts = [], [], []
    for sent in correct.replacement:
        try:
            action = admit(state, sent, words)
        except RuleError as error:
            error.position = state.applied
            raise
        if doubt := unconfirmed_doubt(state, action):
            doubts.append(doubt)
        admitted.append(action)
        state = apply(state, action)
    for action in actions[correct.stop :]:
        try:
            check_legal(state, action)
        except RuleError as error:
            message = f"That would make {_later(action)} impossible. {error.message}"
            raise RuleError("breaks-later-turn", message, squares=error.squares, position=state.applied) from error
        if doubt := unconfirmed_doubt(state, action):
            confirms.append(state.applied)
            if not correct.confirmed:
                doubts.append(QuestionError(doubt.code, f"That upsets {_later(action)}. {doubt.message}"))
        state = apply(state, action)
    if doubts:
        raise min(doubts, key=lambda doubt: CODES.index(doubt.code))
    return replace(correct, replacement=tuple(admitted), confirms=tuple(confirms))


def corrected_actions(actions: Sequence[Action], correct: Correct) -> list[Action]:
    """The actions in force after an admitted correction."""
    spliced = [*actions[: correct.start], *correct.replacement, *actions[correct.stop :]]
    confirms = set(correct.confirms)
    return [
        replace(action, confirmed=True) if index in confirms and isinstance(action, Play | Finish) else action
        for index, action in enumerate(spliced)
    ]


def _later(action: Action) -> str:
    if isinstance(action, Play):
        return f"the later play {action.at.upper()} {action.word}"
    return "the ending" if isinstance(action, Finish) else f"a later {ENTRY_TYPE_NAMES[type(action)]} entry"
