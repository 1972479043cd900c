"""A recorded game at the desk: its turns as a sheet would have them, and completing one that was scored by points."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from scorekeeper.core.errors import RuleError
from scorekeeper.game.actions import Action, Correct, Exchange, Finish, Pass, Play, Verdict, as_confirmed
from scorekeeper.game.checks.legality import EVERY_WORD
from scorekeeper.game.desk.final_board import typed_squares
from scorekeeper.game.desk.papers import Papers, TypedBoard, TypedEnding, TypedTurn
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine, ScoreLine
from scorekeeper.game.equipment.tiles import plain_word, spell, word_normalizer
from scorekeeper.game.game import Game


@dataclass(frozen=True)
class CountedTurn:
    """A seat's turn, with any points that the seat gained or lost in other ways before its next."""

    line: ScoreLine | None  # None where the seat was passed over, as after another's extra turn.
    extra: int = 0

    @property
    def score(self) -> int:
        return self.line.points if self.line else 0

    @property
    def points(self) -> int:
        return self.score + self.extra

    @property
    def play(self) -> PlayLine | None:
        """The play that this turn left on the board, if any."""
        return self.line if isinstance(self.line, PlayLine) and not self.line.withdrawn else None


def counted_turns(game: Game) -> list[CountedTurn]:
    """Return a game's turns in strict rotation, so that a turn's seat follows from its index."""
    seats = len(game.setup.seats)
    turns: list[CountedTurn] = []
    early = [0] * seats  # Points that a seat had before its first turn.
    for line in game.lines:
        if line.seat is None:
            continue
        if line.uses_turn:
            turns += [CountedTurn(None)] * ((line.seat - len(turns)) % seats)
            turns.append(CountedTurn(line, early[line.seat]))
            early[line.seat] = 0
        elif len(turns) > line.seat:
            latest = len(turns) - 1 - (len(turns) - 1 - line.seat) % seats
            turns[latest] = replace(turns[latest], extra=turns[latest].extra + line.points)
        else:
            early[line.seat] += line.points
    return turns


def papers_of(game: Game) -> Papers:
    """Return the papers of a game that was scored by points, filled in with all that it recorded."""
    seats = range(len(game.setup.seats))
    turns = counted_turns(game)
    sheet = tuple(tuple(_typed_turn(game, turn) for turn in turns[seat :: len(seats)]) for seat in seats)
    papers = Papers(board=TypedBoard(typed_squares(game.state.board)), endings=tuple(_typed_endings(game)))
    return papers.with_sheet(0, sheet, first=0)


def _typed_turn(game: Game, turn: CountedTurn) -> TypedTurn:
    word = ""
    if turn.play and turn.play.words and word_normalizer(game.setup.rules.tiles)(turn.play.words[0]):
        word = plain_word(turn.play.words[0])
    elif turn.line and isinstance(turn.line.action, Exchange):
        word = f"x{turn.line.action.count}"
    return TypedTurn(word, str(turn.score), f"{turn.extra:+}" if turn.extra else "")


def _typed_endings(game: Game) -> Iterator[TypedEnding]:
    for seat, tally in enumerate(game.outcome.tallies if game.outcome else ()):
        minutes, seconds = divmod(game.state.overtime[seat], 60)
        overtime = f"{minutes}:{seconds:02}" if minutes or seconds else ""
        yield TypedEnding(spell(tally.rack), overtime, str(tally.final), seat in game.state.resigned)


def has_same_plays(game: Game, other: Game) -> bool:
    """Return whether two games have the same tiles laid in the same order, and the same result."""
    laid = [
        [turn.play.action.laid for turn in counted_turns(each) if turn.play and isinstance(turn.play.action, Play)]
        for each in (game, other)
    ]
    return laid[0] == laid[1] and (game.scores, game.winners) == (other.scores, other.winners)


def completion(game: Game, recounted: Game) -> Correct:
    """Return the correction that gives an unsigned game the recount's plays and result.

    The game keeps its own exchanges, challenges and notes if that gives the same result. If not, as when a turn was
    added at the desk, it takes every action from the recount.
    """
    actions = list(recounted.actions)
    if game.setup.rules.counts == "announced":  # The written scores would go on counting.
        actions = [replace(each, announced=None) if isinstance(each, Play) else each for each in actions]
    plays = [action for action in actions if isinstance(action, Play)]
    standing = [turn.play.index for turn in counted_turns(game) if turn.play]
    if len(plays) == len(standing):
        with_plays = tuple(_with_plays(game, dict(zip(standing, plays, strict=True))))
        kept = Correct(0, len(game.actions), with_plays, confirmed=True)
        with suppress(RuleError):
            after = game.enter(kept, EVERY_WORD)
            if (after.scores, after.winners) == (recounted.scores, recounted.winners):
                return kept
    return Correct(0, len(game.actions), tuple(actions), confirmed=True)


def _with_plays(game: Game, plays: dict[int, Play]) -> Iterator[Action]:
    """Yield the game's actions with these plays put in by position. Each verdict stands, and is not judged again.

    The board cannot show a withdrawn play's tiles, and GCG cannot hold one without them, so that becomes a pass.
    """
    became_a_pass = False
    for line, action in zip(game.action_lines, game.actions, strict=True):
        if isinstance(line, ChallengeLine):
            if not became_a_pass:
                yield replace(line.action, ruling=line.action.verdict)
        elif isinstance(line, PlayLine):
            became_a_pass = line.withdrawn and line.scored is None
            ruling: Verdict | None = "valid" if game.setup.rules.challenge == "void" else None
            yield Pass() if became_a_pass else replace(plays.get(line.index, line.action), ruling=ruling)
        else:
            # With a board, the tiles are counted for the first time, and may not match the racks at the finish.
            yield as_confirmed(action) if isinstance(action, Finish) else action
