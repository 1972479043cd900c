"""Checking a correction: the new actions as if they had just arrived, then every later one in its new place."""

from collections.abc import Iterable, Sequence

from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.core.pausing import Pause, with_pauses
from scorekeeper.game.actions import Action, Challenge, Correct, Finish, Play
from scorekeeper.game.checks import CODES, tile_counts
from scorekeeper.game.checks.legality import GoodWords, admit, check_legal
from scorekeeper.game.engine.apply import apply, replay
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.lines import ChallengeLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.serialization import ENTRY_TYPE_NAMES
from scorekeeper.game.setup import Setup


def admit_correction(
    setup: Setup, actions: Sequence[Action], correct: Correct, words: GoodWords | None, pause: Pause
) -> Correct:
    """Return the correction with its facts filled in, or refuse it if it or a later action breaks the rules."""
    state = replay(setup, with_pauses(actions[: correct.start], pause))
    admitted = []
    doubts = []
    for sent in with_pauses(correct.replacement, pause):
        try:
            action = admit(state, sent, words)
        except RuleError as error:
            error.position = state.actions_applied
            raise
        if doubt := tile_counts.unconfirmed_doubt(state, action):
            doubts.append(doubt)
        admitted.append(action)
        state = apply(state, action)

    later = dict(enumerate(actions[correct.stop :], state.actions_applied))
    faults = faults_of(state, with_pauses(later.values(), pause))
    for position, fault in faults.items():
        if not fault.confirmable:
            message = f"That would make {_later_action(later[position])} impossible. {fault.message}"
            raise RuleError("breaks-later-turn", message, squares=fault.squares, position=position) from fault
        if not correct.confirmed:
            doubts.append(QuestionError(fault.code, f"That upsets {_later_action(later[position])}. {fault.message}"))
    if doubts:
        raise min(doubts, key=lambda doubt: CODES.index(doubt.code))
    return replace(correct, replacement=tuple(admitted), confirms=tuple(faults))


def faults_of(state: GameState, actions: Iterable[Action]) -> dict[int, RuleError]:
    """Return, by position, what needs confirming if these actions come next, as far as the first impossible one."""
    faults: dict[int, RuleError] = {}
    for action in actions:
        try:
            check_legal(state, action)
        except RuleError as error:
            return faults | {state.actions_applied: error}
        if doubt := tile_counts.unconfirmed_doubt(state, action):
            faults[state.actions_applied] = doubt
        state = apply(state, action)
    return faults


def _later_action(action: Action) -> str:
    if isinstance(action, Play):
        return f"the later play {action.at.upper()} {action.word}"
    return "the ending" if isinstance(action, Finish) else f"a later {ENTRY_TYPE_NAMES[type(action)]} entry"


def challenge_again(line: ChallengeLine) -> Challenge:
    """Return a new challenge of the same play, for the word list to judge."""
    named = tuple(map(plain_word, line.on_board)) if line.action.words else ()
    return Challenge(line.action.by, named or None)
