"""Putting one correction together from several steps, and showing the game as it would leave it.

Between steps the game may be impossible, such as a word that has moved away from a play that hangs on it. A plan says
where the first such fault lies, so that the next step can mend it. Nothing here judges a word or stores anything.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.core.errors import RuleError
from scorekeeper.core.pausing import Pause, no_pause, with_pauses
from scorekeeper.game.actions import Action, Correct, Play, Points, Turn, as_confirmed
from scorekeeper.game.checks import legality, references
from scorekeeper.game.corrections import checking, moving
from scorekeeper.game.engine.apply import apply, replay
from scorekeeper.game.engine.lines import ChallengeLine, ScoreLine, awaits_verdict
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.game import Game

MAX_STEPS = 100


@dataclass(frozen=True)
class CorrectionStep:
    change: Correct  # Its positions are in the actions as the earlier steps left them.
    alone: bool = False  # A word that it moves leaves behind the plays that hang on it.


class LineChange(NamedTuple):
    """A stored line, and what a correction makes of it. The two may be equal."""

    old: ScoreLine
    new: ScoreLine

    @property
    def respells_challenge(self) -> bool:
        old, new = self
        if isinstance(old, ChallengeLine) and isinstance(new, ChallengeLine):
            return set(old.on_board) != set(new.on_board)
        return False


@dataclass(frozen=True)
class CorrectionPlan:
    """What some steps would do to a game."""

    before: Game
    after: Game  # The game as the steps leave it, possible or not.
    line: ScoreLine | None  # The line of the last step's action, unless the step only removes.
    later: int  # The position of the first action after the last step's.
    correct: Correct | None  # The entry that saves all the steps. None if there is a fault, or if nothing changes.
    fault: RuleError | None  # About the first action that is impossible, or else the first that needs confirming.
    upset_line: ScoreLine | None  # The line that the fault is about, unless it is one of the last step's own.
    other_lines: list[LineChange]  # The lines from the first change on, apart from the last step's own.
    hanging: int  # How many later plays hang on the word that the last step moves.
    respelled: list[int]  # The positions of the challenges whose words change, which the list could judge again.


class _PlannedAction(NamedTuple):
    action: Action
    origin: int | None  # The position of the stored action whose place it has, if any.
    typed: bool = False  # One of the steps supplied it.


def plan_correction(
    game: Game,
    steps: Sequence[CorrectionStep],
    *,
    has_list: bool,
    confirmed: bool = False,
    allowed: Sequence[int] = (),
    pause: Pause = no_pause,
) -> CorrectionPlan:
    """Work out what one or more steps do to a game.

    `confirmed` overrides every doubt about the tile counts. `allowed` has the positions of plays that the table allows
    whatever the word list says. `has_list` says whether the game's word list is here to judge a challenge.
    """
    planned = [_PlannedAction(action, position) for position, action in enumerate(game.actions)]
    hanging = 0
    for step in steps:
        planned, hanging = _take_step(game, planned, step, pause)
    actions = [each.action for each in planned]
    for position in set(allowed).intersection(range(len(actions))):
        if isinstance(action := actions[position], Play | Points):
            actions[position] = replace(action, ruling="valid")
    after = Game.load(game.setup, actions, pause)

    old_lines = game.action_lines
    new_lines = after.action_lines
    origins = {position: each.origin for position, each in enumerate(planned) if each.origin is not None}
    changes = {position: LineChange(old_lines[origin], new_lines[position]) for position, origin in origins.items()}
    # The lines that no step supplied, by their new positions.
    carried = {position: change for position, change in changes.items() if not planned[position].typed}
    after = _with_true_verdicts(after, carried)

    last = steps[-1].change
    last_step = range(last.start, last.start + len(last.replacement))
    # Only the stored actions `[start:old_stop]` have changed. They have become the planned `[start:new_stop]`.
    start = _same_at_the_start(game.actions, actions)
    same_at_the_end = _same_at_the_start(game.actions[start:][::-1], actions[start:][::-1])
    old_stop = len(game.actions) - same_at_the_end
    new_stop = len(actions) - same_at_the_end

    at_start = replay(game.setup, with_pauses(actions[:start], pause))
    faults = checking.faults_of(at_start, with_pauses(actions[start:], pause))
    for position, fault in faults.items():
        fault.position = position
        if not fault.confirmable and position not in last_step:
            fault.code = "breaks-later-turn"
    impossible = [position for position, fault in faults.items() if not fault.confirmable]
    blocking = impossible if impossible or confirmed else list(faults)
    fault_at = min(blocking, default=None)
    correct = None
    if not blocking and (start < old_stop or start < new_stop):
        sent = _to_send(after, at_start, with_pauses(range(start, new_stop), pause), doubted=faults, has_list=has_list)
        correct = Correct(start, old_stop, sent, confirmed=confirmed or None)
    return CorrectionPlan(
        before=game,
        after=after,
        line=new_lines[last.start] if last_step else None,
        later=last_step.stop,
        correct=correct,
        fault=None if fault_at is None else faults[fault_at],
        upset_line=None if fault_at is None or fault_at in last_step else after.action_lines[fault_at],
        other_lines=[change for at, change in changes.items() if at >= start and at not in last_step],
        hanging=hanging,
        respelled=[at for at, change in carried.items() if has_list and change.respells_challenge],
    )


def _take_step(
    game: Game, planned: list[_PlannedAction], step: CorrectionStep, pause: Pause
) -> tuple[list[_PlannedAction], int]:
    """Return the planned actions after a step, and how many plays hang on the word that it moves."""
    change = step.change
    references.check_references(game.setup, len(planned), change)
    earlier = planned[: change.start]
    replaced = planned[change.start : change.stop]
    later = planned[change.stop :]
    before = state = replay(game.setup, (each.action for each in with_pauses(earlier, pause)))
    typed = []
    for sent in with_pauses(change.replacement, pause):
        typed.append(_with_facts(state, sent))
        state = apply(state, typed[-1])
    if len(replaced) != 1 or len(typed) != 1:
        return [*earlier, *(_PlannedAction(action, None, typed=True) for action in typed), *later], 0

    old = replaced[0].action
    new = typed[0]
    hanging = 0
    if isinstance(old, Play) and isinstance(new, Play):
        if (old.laid, old.announced, old.rack) == (new.laid, new.announced, new.rack) and not new.ruling:
            return planned, 0
        followed = moving.follow_move(before, old, new, (each.action for each in with_pauses(later, pause)))
        hanging = sum(action is not each.action for action, each in zip(followed, later, strict=True))
        if not step.alone:
            later = [each._replace(action=action) for action, each in zip(followed, later, strict=True)]
    return [*earlier, _PlannedAction(new, replaced[0].origin, typed=True), *later], hanging


def _with_facts(state: GameState, action: Action) -> Action:
    """Fill in a typed action's facts. A play need not join the board yet, since a later step may see to that."""
    if not isinstance(action, Play):
        return legality.admit(state, action, legality.EVERY_WORD)
    play = replace(action, laid=legality.new_tiles(state, action))
    legality.check_alphabet(state, play)
    return play


def _with_true_verdicts(game: Game, carried: dict[int, LineChange]) -> Game:
    """Return the planned game with no line that credits the word list with a verdict which it has not given."""

    def marked(line: ScoreLine) -> ScoreLine:
        if not isinstance(line, ChallengeLine) or line.action.ruling:
            return line
        if line.index not in carried:
            return replace(line, action=replace(line.action, verdict=None))
        change = carried[line.index]
        was_kept = isinstance(change.old, ChallengeLine) and change.old.kept
        return replace(line, kept=was_kept or change.respells_challenge)

    return Game(game.journal, replace(game.state, lines=tuple(map(marked, game.lines))))


def _same_at_the_start(stored: Sequence[Action], planned: Sequence[Action]) -> int:
    """Return how many of the first planned actions are the stored ones themselves, which no step has touched."""
    differing = (count for count, (old, new) in enumerate(zip(stored, planned, strict=False)) if old is not new)
    return next(differing, min(len(stored), len(planned)))


def _to_send(
    game: Game, state: GameState, positions: Iterable[int], *, doubted: Container[int], has_list: bool
) -> tuple[Action, ...]:
    """Write some actions of the planned game so that they give the same facts when they arrive inside a correction.

    `state` is the table before the first of them.
    """
    lines = game.action_lines
    sent = []
    board_is_sure = True  # Not after a challenge whose play may yet come off.
    for position in positions:
        action = game.actions[position]
        line = lines[position]
        if isinstance(action, Play):
            action = moving.retyped(action, state) if board_is_sure else moving.written_out(action, {})
        if isinstance(action, Turn):
            action = replace(action, seat=None)
        if position in doubted:
            action = as_confirmed(action)
        if awaits_verdict(line):
            board_is_sure = False
        elif isinstance(line, ChallengeLine):
            # A challenge that arrives is judged afresh, which gives the same verdict only for the same words and list.
            ruling = None if line.by_word_list and has_list else line.action.verdict
            action = replace(checking.challenge_again(line), ruling=ruling)
        sent.append(action)
        state = apply(state, game.actions[position])
    return tuple(sent)
