"""Finding the challenges whose words a correction has changed since the word list judged them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from scorekeeper.core.pausing import Pause, with_pauses
from scorekeeper.game.actions import Action, Challenge, Play, Points
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.lines import ChallengeLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import Square
from scorekeeper.game.equipment.tiles import Tile
from scorekeeper.game.journal import Journal
from scorekeeper.game.setup import Setup


class _EarlierGame(NamedTuple):
    """The actions in force before a correction, and the challenges among them that no earlier one had touched."""

    actions: Sequence[Action]
    challenges: dict[int, int]  # From each one's position in `actions` to its position today.


def mark_kept_verdicts(state: GameState, journal: Journal, pause: Pause) -> GameState:
    """Return the state with `kept` set on each challenge that the word list judged on other words."""
    judged = (line for line in state.lines if isinstance(line, ChallengeLine) and not line.action.ruling)
    words_now = {line.index: set(line.on_board) for line in judged}
    kept = set()
    for actions, challenges in _games_as_judged(journal, words_now, pause):
        words_then = dict(with_pauses(_challenged_words(state.setup, actions, challenges), pause))
        kept |= {today for then, today in challenges.items() if words_then.get(then) != words_now[today]}
    lines = (
        replace(line, kept=True) if isinstance(line, ChallengeLine) and line.index in kept else line
        for line in state.lines
    )
    return replace(state, lines=tuple(lines))


def _games_as_judged(journal: Journal, challenges: Collection[int], pause: Pause) -> list[_EarlierGame]:
    """Take the edits back one by one, and follow each challenge to before the first correction of an earlier action."""
    actions = journal.actions
    positions = {today: today for today in challenges}  # Where each is in `actions`.
    before_correction = {}  # The actions, by the correction's entry.
    first_touched: dict[int, tuple[int, int]] = {}  # For each challenge, that entry and its position before it.
    for edit in with_pauses(reversed(journal.done), pause):
        if not positions:
            break
        actions = actions[: edit.start] + edit.before
        growth = len(edit.after) - len(edit.before)
        # The challenges that stood after what this edit entered, and were only carried along by it.
        carried = {today: at - growth for today, at in positions.items() if at >= edit.start + edit.entered}
        if carried:
            before_correction[edit.seq] = actions
            first_touched |= {today: (edit.seq, at) for today, at in carried.items()}
        positions = {today: at for today, at in positions.items() if at < edit.start} | carried
    by_correction: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for today, (seq, at) in first_touched.items():
        by_correction[seq][at] = today
    return [_EarlierGame(before_correction[seq], found) for seq, found in by_correction.items()]


def _challenged_words(
    setup: Setup, actions: Sequence[Action], positions: Collection[int]
) -> Iterator[tuple[int, set[str]]]:
    """Yield the position and the words of each of these challenges. No other play than theirs is scored."""
    start = GameState.start(setup)
    board: dict[Square, Tile] = {}  # As it was before `play`.
    play: Play | Points | None = None  # The latest, unless it was withdrawn.
    for at, action in enumerate(actions):
        if isinstance(action, (Play, Points)):
            board.update(play.laid if isinstance(play, Play) else ())
            play = action
        elif play and isinstance(action, Challenge):
            if at in positions:
                lines = reduce(apply, (play, action), replace(start, board=board)).lines
                yield at, next(set(line.on_board) for line in lines if isinstance(line, ChallengeLine))
            if action.verdict == "invalid":
                play = None
