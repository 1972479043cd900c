"""From the papers to a game: finding the plays, and asking the players what the papers leave open."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.errors import RuleError
from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.game.actions import Play
from scorekeeper.game.checks.legality import GoodWords
from scorekeeper.game.desk.assembling import assemble
from scorekeeper.game.desk.ending import racks_match_board, read_endings
from scorekeeper.game.desk.figures import SheetTurn, SheetTurns, read_sheets
from scorekeeper.game.desk.final_board import read_board
from scorekeeper.game.desk.papers import DeskAnswers, Papers
from scorekeeper.game.engine.scoring import ScoredPlay, score_play
from scorekeeper.game.equipment.board import Square, read_position, square_name
from scorekeeper.game.game import Game
from scorekeeper.game.rebuild import (
    Reading,
    Rebuilt,
    RebuiltTurn,
    UnexplainedError,
    WrittenTurn,
    open_question,
    rebuild,
)
from scorekeeper.game.setup import Setup


@dataclass(frozen=True)
class PlayChoice:
    """What a turn may have been. With no `scored` play, it left no tile on the board."""

    squares: tuple[str, ...]
    scored: ScoredPlay | None

    @property
    def laid(self) -> set[Square]:
        return {read_position(name)[0] for name in self.squares}


@dataclass(frozen=True)
class WhichPlay:
    """A question: which play was this turn's? `may_guess` says that no answer would change a final score."""

    turn: int
    written: int
    choices: Sequence[PlayChoice]  # The likeliest first.
    previous: ScoredPlay | None  # The play before it, to jog the memory.
    may_guess: bool

    @property
    def squares(self) -> set[Square]:
        """The squares that any of the choices lays a tile on."""
        return {square for choice in self.choices for square in choice.laid}


@dataclass(frozen=True)
class WasItChallenged:
    """A question: has this turn's score got a challenge's `points` in it, or was it miscounted by as many?"""

    turn: int
    written: int
    choice: PlayChoice
    points: int


@dataclass(frozen=True)
class Solution:
    """The next question, or else the game. If the search was not `complete`, the papers may fit other games too."""

    complete: bool
    question: WhichPlay | WasItChallenged | None = None
    game: Game | None = None


def solve(setup: Setup, papers: Papers, words: GoodWords | None = None, pause: Pause = no_pause) -> Solution:
    """Rebuild the game. If the papers fit none, the refusal is an `UnexplainedError`."""
    sheets = read_sheets(setup, papers)
    board = read_board(setup.rules, papers.board)
    endings = read_endings(setup, papers)
    racks = [len(ending.rack) for ending in endings] if racks_match_board(setup, board, endings) else None
    known = {
        turn: frozenset(read_position(name)[0] for name in names) for turn, names in papers.answers.squares.items()
    }

    def search(turns: Sequence[SheetTurn]) -> Rebuilt:
        written = [WrittenTurn(turn.score, turn.word) for turn in turns]
        return rebuild(
            setup.rules, board, written, words, seats=len(setup.seats), known=known, racks=racks, pause=pause
        )

    written, rebuilt = _best_fit(sheets, search)
    best = rebuilt.readings[0]
    if question := _which_play(setup, written, rebuilt.readings) or _was_it_challenged(setup, written, best, papers):
        return Solution(rebuilt.complete, question=question)
    found = [
        turn if papers.answers.challenged.get(index) else replace(turn, challenge_points=0)
        for index, turn in enumerate(best.turns)
    ]
    try:
        return Solution(rebuilt.complete, game=assemble(papers.seated(setup), written, found, endings, pause))
    except RuleError as error:
        message = f"The plays that fit the board break these rules here. {error.message}"
        raise UnexplainedError(message, error.position) from error


def with_play_chosen(answers: DeskAnswers, turn: int, squares: Sequence[str], *, guessed: bool) -> DeskAnswers:
    others = tuple(each for each in answers.guessed if each != turn)
    chosen = answers.squares | {turn: tuple(squares)}
    return replace(answers, squares=chosen, guessed=(*others, turn) if guessed else others)


def with_challenge_answered(answers: DeskAnswers, turn: int, *, challenged: bool) -> DeskAnswers:
    return replace(answers, challenged=answers.challenged | {turn: challenged})


def _best_fit(
    sheets: Sequence[SheetTurns], search: Callable[[Sequence[SheetTurn]], Rebuilt]
) -> tuple[Sequence[SheetTurn], Rebuilt]:
    """Search by each sheet's figures, and return those that leave the fewest scores that neither sheet has."""
    fits = []
    refusals = []
    for turns in _versions(sheets):
        try:
            rebuilt = search(turns)
        except UnexplainedError as error:
            refusals.append(error)
            continue
        scores = [turn.score for turn in rebuilt.readings[0].turns]
        on_neither = sum(
            all(sheet[at].score != score for sheet in sheets if at in sheet) for at, score in enumerate(scores)
        )
        miscounts = sum(turn.score != score for turn, score in zip(turns, scores, strict=True))
        fits.append(((on_neither, miscounts), turns, rebuilt))
        if not miscounts:
            break
    if not fits:  # The sheet that went further names the turn.
        raise max(refusals, key=lambda error: float("inf") if error.turn is None else error.turn)
    return min(fits, key=lambda fit: fit[0])[1:]


def _versions(sheets: Sequence[SheetTurns]) -> Iterator[Sequence[SheetTurn]]:
    """Yield the turns by the first sheet, and by the second if they differ. Each has its gaps filled from the other."""
    count = 1 + max(index for sheet in sheets for index in sheet)
    seen = set()
    for preferred in (sheets, sheets[::-1]):
        turns = [_merged([sheet[index] for sheet in preferred if index in sheet]) for index in range(count)]
        if (figures := tuple((turn.score, turn.word) for turn in turns)) not in seen:
            seen.add(figures)
            yield turns


def _merged(lines: Sequence[SheetTurn]) -> SheetTurn:
    """Return the first of the sheets' lines for a turn, with any word or exchange that only the other has."""
    return replace(
        lines[0],
        word=next((line.word for line in lines if line.word), None),
        exchanged=next((line.exchanged for line in lines if line.exchanged), None),
    )


def _which_play(setup: Setup, written: Sequence[SheetTurn], readings: Sequence[Reading]) -> WhichPlay | None:
    question = open_question(readings)
    if question is None:
        return None
    index = question.turn
    earlier = readings[0].turns[:index]
    totals_by_answer = {
        frozenset(_totals(setup, reading) for reading in readings if reading.turns[index] == turn)
        for turn in question.plays
    }
    last = max((at for at, turn in enumerate(earlier) if turn.play), default=None)
    previous = None if last is None else _choice(setup, earlier[:last], earlier[last]).scored
    choices = [_choice(setup, earlier, turn) for turn in question.plays]
    return WhichPlay(index, written[index].score, choices, previous, may_guess=len(totals_by_answer) == 1)


def _totals(setup: Setup, reading: Reading) -> tuple[int, ...]:
    seats = len(setup.seats)
    return tuple(sum(turn.score for turn in reading.turns[seat::seats]) for seat in range(seats))


def _was_it_challenged(
    setup: Setup, written: Sequence[SheetTurn], reading: Reading, papers: Papers
) -> WasItChallenged | None:
    for index, turn in enumerate(reading.turns):
        if turn.challenge_points and index not in papers.answers.challenged:
            choice = _choice(setup, reading.turns[:index], turn)
            return WasItChallenged(index, written[index].score, choice, turn.challenge_points)
    return None


def _choice(setup: Setup, earlier: Sequence[RebuiltTurn], turn: RebuiltTurn) -> PlayChoice:
    """Return a turn as the players saw it, on the board of its time."""
    if turn.play is None:
        return PlayChoice((), None)
    plays: list[Play] = [each.play for each in (*earlier, turn) if each.play]
    board = {square: tile for play in plays for square, tile in play.laid}
    return PlayChoice(tuple(map(square_name, turn.squares)), score_play(setup.rules, board, turn.play))
