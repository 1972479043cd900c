"""A challenge keeps its verdict when a correction changes the words that were challenged.

The word list never saw the new words, so such a verdict counts as the table's own until it is judged again.
"""

from dataclasses import replace

from scorekeeper.game.actions import Challenge
from scorekeeper.game.engine.apply import replay
from scorekeeper.game.engine.lines import ChallengeLine, ScoreLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.journal import Journal


def mark_kept_verdicts(state: GameState, journal: Journal) -> GameState:
    """Return the state with `kept` set on each challenge that the word list judged on other words.

    It takes the journal's edits back one by one, and follows each challenge to the game in which it was entered.
    """
    words_now = _judged_words(state)
    words_when_judged = dict(words_now)
    actions = journal.actions
    positions = {index: index for index in words_now}  # From a challenge's position today to its position in `actions`.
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

    def marked(line: ScoreLine) -> ScoreLine:
        if isinstance(line, ChallengeLine) and words_when_judged.get(line.index) != words_now.get(line.index):
            return replace(line, kept=True)
        return line

    return state if words_when_judged == words_now else replace(state, lines=tuple(map(marked, state.lines)))


def _judged_words(state: GameState) -> dict[int, frozenset[str]]:
    """Return the words of each challenge that went to the word list, by the challenge's position."""
    challenges = (line for line in state.lines if isinstance(line, ChallengeLine) and not line.action.ruling)
    return {line.index: frozenset(line.on_board) for line in challenges}


def challenge_again(line: ChallengeLine) -> Challenge:
    """Return a new challenge of the same play, for the word list to judge."""
    named = tuple(map(plain_word, line.on_board)) if line.action.words else ()
    return Challenge(line.action.by, named or None)
