"""Putting one correction together from several steps, and showing the game as it would leave it.

Between steps the game may be impossible, such as a word that has moved away from a play that hangs on it. A plan says
where the first such fault lies, so that the next step can mend it. Nothing here judges a word or stores anything.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.game.actions import Action, Challenge, Correct, Finish, Play, Points, Turn
from scorekeeper.game.checks.legality import EVERY_WORD, admit, check_alphabet, check_legal
from scorekeeper.game.checks.placement import new_tiles
from scorekeeper.game.checks.references import check_references
from scorekeeper.game.corrections.checking import unconfirmed_doubt
from scorekeeper.game.corrections.moving import follow_move, retyped, with_only_its_tiles
from scorekeeper.game.corrections.verdicts import challenge_again
from scorekeeper.game.engine.apply import apply
from scorekeeper.game.engine.lines import ChallengeLine, ScoreLine
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.game import Game
from scorekeeper.wording.game.corrections import line_effect
from scorekeeper.wording.game.narration import label
from scorekeeper.wording.game.results import headline

MAX_STEPS = 100


@dataclass(frozen=True)
class CorrectionStep:
    """One change, at positions in the actions as the earlier steps left them.

    A word that it moves takes the plays that hang on it along, unless `alone`.
    """

    change: Correct
    alone: bool = False


class _Row(NamedTuple):
    """An action of the planned game. `origin` is the position of the stored action whose place it has, if any."""

    action: Action
    origin: int | None
    typed: bool = False


@dataclass(frozen=True)
class CorrectionPlan:
    """What some steps come to."""

    after: Game  # The game as they leave it, possible or not.
    line: ScoreLine | None  # That of the last step's action, unless the step only removes.
    later: int  # The position of the first action after the last step's.
    correct: Correct | None  # The entry that saves them all. None if there is a fault, or if nothing changes.
    fault: RuleError | None  # The first action that is impossible, else the first that needs confirming.
    effects: list[str]  # What happens to the other turns.
    hanging: int  # How many later plays hang on the word that the last step moves.
    respelled: list[int]  # The positions of the challenges whose words change, which the list could judge again.


def plan_correction(
    game: Game,
    steps: Sequence[CorrectionStep],
    *,
    has_list: bool,
    confirmed: bool = False,
    allowed: Collection[int] = (),
) -> CorrectionPlan:
    """Work out what one or more steps do to a game.

    `confirmed` overrides every doubt about the tile counts. `allowed` has the positions of plays that the table allows
    whatever the word list says. `has_list` says whether the game's word list is here to judge a challenge.
    """
    rows, hanging = [_Row(action, index) for index, action in enumerate(game.actions)], 0
    for step in steps:
        rows, hanging = _take_step(game, rows, step)
    rows = [_allowed(row) if index in allowed else row for index, row in enumerate(rows)]
    after = Game.load(game.setup, [row.action for row in rows])
    last = steps[-1].change
    in_hand = range(last.start, last.start + len(last.replacement))
    start, stop, end = _changed_range(game.actions, rows)

    # Each stored line beside what it becomes, by its new position.
    old, new = game.action_lines, after.action_lines
    pairs = {at: (old[row.origin], new[at]) for at, row in enumerate(rows) if row.origin is not None}
    carried = {at: pair for at, pair in pairs.items() if not rows[at].typed}
    respelled = [at for at, pair in carried.items() if _words_differ(*pair)]
    after = _with_true_verdicts(
        after,
        kept={*respelled, *(at for at, (line, _) in carried.items() if isinstance(line, ChallengeLine) and line.kept)},
        unjudged={at for at, row in enumerate(rows) if row.typed and _asks_the_list(row.action)},
    )

    faults = _faults(after, start, in_hand)
    impossible = [each for each in faults if not each.confirmable]
    fault = next(iter(impossible if impossible or confirmed else faults), None)
    correct = None
    if fault is None and (start < stop or start < end):
        sent = _to_send(after, range(start, end), doubted={each.position for each in faults}, has_list=has_list)
        correct = Correct(start, stop, sent, confirmed=confirmed or None)
    return CorrectionPlan(
        after=after,
        line=new[last.start] if in_hand else None,
        later=in_hand.stop,
        correct=correct,
        fault=fault,
        effects=_effects(game, after, [pair for at, pair in pairs.items() if at >= start and at not in in_hand]),
        hanging=hanging,
        respelled=respelled if has_list else [],
    )


def _effects(before: Game, after: Game, pairs: Sequence[tuple[ScoreLine, ScoreLine]]) -> list[str]:
    said = [effect for pair in pairs if (effect := line_effect(before.setup, *pair))]
    if before.outcome and before.winners != after.winners:
        said.append(f"The result changes. {headline(after)}.")
    if said and any(map(_is_unjudged, after.lines)):
        said.insert(0, "The word list judges the challenge when you save. If the play stands:")
    return said


def _take_step(game: Game, rows: list[_Row], step: CorrectionStep) -> tuple[list[_Row], int]:
    """Return the rows after a step, and how many plays hang on the word that it moves."""
    change = step.change
    check_references(game.setup, len(rows), change)
    earlier, replaced, later = rows[: change.start], rows[change.start : change.stop], rows[change.stop :]
    before = state = reduce(apply, (row.action for row in earlier), GameState.start(game.setup))
    typed = []
    for sent in change.replacement:
        typed.append(_with_facts(state, sent))
        state = apply(state, typed[-1])
    if len(replaced) != 1 or len(typed) != 1:
        return [*earlier, *(_Row(action, None, typed=True) for action in typed), *later], 0
    old, new = replaced[0].action, typed[0]
    hanging = 0
    if isinstance(old, Play) and isinstance(new, Play):
        if (old.laid, old.announced, old.rack) == (new.laid, new.announced, new.rack) and not new.ruling:
            return rows, 0
        followed = follow_move(before, old, new, [row.action for row in later])
        hanging = sum(action is not row.action for action, row in zip(followed, later, strict=True))
        if not step.alone:
            later = [row._replace(action=action) for action, row in zip(followed, later, strict=True)]
    return [*earlier, _Row(new, replaced[0].origin, typed=True), *later], hanging


def _with_facts(state: GameState, action: Action) -> Action:
    """Fill in a typed action's facts. A play need not join the board yet, since a later step may see to that."""
    if not isinstance(action, Play):
        return admit(state, action, EVERY_WORD)
    play = replace(action, laid=new_tiles(state.rules.board, state.board, action.at, action.word))
    check_alphabet(state, play)
    return play


def _allowed(row: _Row) -> _Row:
    return row._replace(action=replace(row.action, ruling="valid")) if isinstance(row.action, Play | Points) else row


def _words_differ(old: ScoreLine, new: ScoreLine) -> bool:
    return isinstance(old, ChallengeLine) and isinstance(new, ChallengeLine) and set(old.on_board) != set(new.on_board)


def _is_unjudged(line: ScoreLine) -> bool:
    return isinstance(line, ChallengeLine) and line.action.verdict is None


def _asks_the_list(action: Action) -> bool:
    return isinstance(action, Challenge) and not action.ruling


def _with_true_verdicts(game: Game, kept: Collection[int], unjudged: Collection[int]) -> Game:
    """Return the planned game with no line that credits the word list with a verdict which it has not given."""

    def marked(line: ScoreLine) -> ScoreLine:
        if not isinstance(line, ChallengeLine) or line.action.ruling:
            return line
        if line.index in unjudged:
            return replace(line, action=replace(line.action, verdict=None))
        return replace(line, kept=line.index in kept)

    return Game(game.journal, replace(game.state, lines=tuple(map(marked, game.lines))))


def _changed_range(stored: Sequence[Action], rows: Sequence[_Row]) -> tuple[int, int, int]:
    """Return `start`, `stop` and `end`, such that only `stored[start:stop]` has changed, to `rows[start:end]`."""
    start, stop, end = 0, len(stored), len(rows)
    while start < min(stop, end) and rows[start].action is stored[start]:
        start += 1
    while start < min(stop, end) and rows[end - 1].action is stored[stop - 1]:
        stop, end = stop - 1, end - 1
    return start, stop, end


def _faults(game: Game, start: int, in_hand: range) -> list[RuleError]:
    """Return what needs confirming from the position `start` on, up to and with the first impossible action.

    A fault says which action it is about, unless that is one of the last step's own, which are `in_hand`.
    """
    state, lines = game.state_after(start), game.action_lines
    found: list[RuleError] = []
    for position, action in enumerate(game.actions[start:], start):
        try:
            check_legal(state, action)
            error = unconfirmed_doubt(state, action)
        except RuleError as refusal:
            error = refusal
        if error:
            code, message = error.code, error.message
            if position not in in_hand and error.confirmable:
                message = f"That upsets {_named(lines[position])}. {message}"
            elif position not in in_hand:
                code, message = "breaks-later-turn", f"That leaves {_named(lines[position])} impossible. {message}"
            kind = QuestionError if error.confirmable else RuleError
            found.append(kind(code, message, squares=error.squares, position=position))
            if not error.confirmable:
                break
        state = apply(state, action)
    return found


def _named(line: ScoreLine) -> str:
    if isinstance(line.action, Play):
        return f"the play at {label(line).partition(' ')[0]}"
    return "the ending" if isinstance(line.action, Finish) else f"“{label(line)}”"


def _to_send(game: Game, positions: range, *, doubted: Collection[int | None], has_list: bool) -> tuple[Action, ...]:
    """Write some actions of the planned game so that they give the same facts when they arrive inside a correction."""
    state, lines, sent = game.state_after(positions.start), game.action_lines, []
    board_is_sure = True  # Not after a challenge whose play may yet come off.
    for position in positions:
        action, line = game.actions[position], lines[position]
        if isinstance(action, Play):
            action = retyped(action, state) if board_is_sure else with_only_its_tiles(action)
        if isinstance(action, Turn):
            action = replace(action, seat=None)
        if isinstance(action, Play | Finish) and position in doubted:
            action = replace(action, confirmed=True)
        if _is_unjudged(line):
            board_is_sure = False
        elif isinstance(line, ChallengeLine):
            # A challenge that arrives is judged afresh, which gives the same verdict only for the same words and list.
            action = replace(
                challenge_again(line), ruling=None if line.by_word_list and has_list else line.action.verdict
            )
        sent.append(action)
        state = apply(state, game.actions[position])
    return tuple(sent)
