"""Checking a correction: the new actions as if they had just arrived, then every later one in its new place."""

from collections.abc import Iterable, Sequence

from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.game.actions import Action, Challenge, Correct, Finish, Play
from scorekeeper.game.checks import CODES, tile_counts
from scorekeeper.game.checks.legality import GoodWords, admit, check_legal
from scorekeeper.game.engine.apply import apply, replay
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.lines import ChallengeLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.journal import Journal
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
        if doubt := tile_counts.unconfirmed_doubt(state, action):
            doubts.append(doubt)
        admitted.append(action)
        state = apply(state, action)

    later = dict(enumerate(actions[correct.stop :], state.actions_applied))
    faults = faults_of(state, later.values())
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


def mark_kept_verdicts(state: GameState, journal: Journal) -> GameState:
    """Return the state with `kept` set on each challenge that the word list judged on other words."""
    words_now = _judged_words(state)
    words_when_judged = dict(words_now)
    actions = journal.actions
    positions = {index: index for index in words_now}  # From a challenge's position today to its position in `actions`.
    # Take the edits back one by one, and follow each challenge to the game in which it was entered.
    for edit in reversed(journal.done):
        if not positions:
            break
        actions = actions[: edit.start] + edit.before
        growth = len(edit.after) - len(edit.before)
        # The challenges that stood after what this edit entered, and were only carried along by it.
        carried = {index: at - growth for index, at in positions.items() if at >= edit.start + edit.entered}
        if carried:
            words_then = _judged_words(replay(state.setup, actions))
            words_when_judged |= {index: words_then.get(at, frozenset()) for index, at in carried.items()}
        positions = {index: at for index, at in positions.items() if at < edit.start} | carried
    lines = list(state.lines)
    for at, line in enumerate(lines):
        if isinstance(line, ChallengeLine) and words_when_judged.get(line.index) != words_now.get(line.index):
            lines[at] = replace(line, kept=True)
    return replace(state, lines=tuple(lines))


def _judged_words(state: GameState) -> dict[int, frozenset[str]]:
    """Return the words of each challenge that went to the word list, by the challenge's position."""
    challenges = (line for line in state.lines if isinstance(line, ChallengeLine) and not line.action.ruling)
    return {line.index: frozenset(line.on_board) for line in challenges}


def challenge_again(line: ChallengeLine) -> Challenge:
    """Return a new challenge of the same play, for the word list to judge."""
    named = tuple(map(plain_word, line.on_board)) if line.action.words else ()
    return Challenge(line.action.by, named or None)
