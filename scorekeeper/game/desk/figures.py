"""Reading the figures on a typed sheet, and putting the turns of one or both sheets in playing order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_POINTS
from scorekeeper.core.phrases import counted
from scorekeeper.game.desk.papers import Papers, TypedColumn, TypedTurn
from scorekeeper.game.equipment.tiles import word_normalizer
from scorekeeper.game.rebuild import MAX_TURNS
from scorekeeper.game.setup import Setup

_DASHES = ("-", "–", "—", "−")
_EXCHANGE = re.compile(r"(?:x|ex|exch|exchanged?|-)\.?\s*([1-9])", re.IGNORECASE)


@dataclass(frozen=True)
class SheetTurn:
    """A turn as one sheet has it."""

    score: int  # Without `extra`.
    extra: int
    word: str | None  # Spelled as a word list holds it.
    exchanged: int | None  # How many tiles, if the sheet says that this turn was an exchange.
    from_totals: bool  # The sheet gives no score, so this one is the difference between two running totals.
    before: int  # The player's running total before this turn, as the sheet has it.
    total: int  # The same after it. Where the sheet has none, this is the right sum.

    @property
    def points(self) -> int:
        return self.score + self.extra


# One sheet's turns by their index in playing order. A second sheet may have only some of them.
SheetTurns = dict[int, SheetTurn]


def read_points(text: str, what: str, field: str) -> int | None:
    """Return a typed figure, or None if there is none. A dash alone is 0. `what` begins the message of a refusal."""
    text = text.strip().replace("−", "-")
    if not text:
        return None
    if text in _DASHES:
        return 0
    if not re.fullmatch(r"[-+]?[0-9]{1,5}", text) or abs(int(text)) > MAX_POINTS:
        raise MalformedError(f"{what} must be a whole number up to {MAX_POINTS:,}, not '{text}'.", field=field)
    return int(text)


def read_sheet(setup: Setup, papers: Papers, number: int) -> SheetTurns:
    """Return the turns of one sheet. A refusal's `field` is the part, the player and the line, as `score-0-12`."""
    sheet = papers.sheets[number]
    seats = len(setup.seats)
    starts = (0,) * seats if number in papers.from_zero else setup.handicaps
    return {
        line * seats + seat: turn
        for seat, player in enumerate(papers.players_by_seat(seats))
        for line, turn in enumerate(_read_column(setup, player, sheet[player] if sheet else (), starts[player]))
    }


def read_sheets(setup: Setup, papers: Papers) -> list[SheetTurns]:
    """Return the turns of each sheet, or refuse sheets that between them leave out a turn."""
    sheets = [read_sheet(setup, papers, number) for number in range(len(papers.sheets))]
    indexes = {index for sheet in sheets for index in sheet}
    if not indexes:
        raise MalformedError("Type each turn's score, or its running total, or both.")
    if len(indexes) <= max(indexes):
        raise _uneven(setup, papers, indexes)
    if len(indexes) > MAX_TURNS:
        raise MalformedError(f"A game can have at most {MAX_TURNS} turns, and this has {len(indexes)}.")
    return sheets


def _uneven(setup: Setup, papers: Papers, indexes: set[int]) -> MalformedError:
    seats = len(setup.seats)
    seated = papers.seated(setup)
    lengths = [sum(index % seats == seat for index in indexes) for seat in range(seats)]
    short, long = min(set(range(max(indexes))) - indexes) % seats, max(indexes) % seats
    counts = f"{seated.name(short)} has {counted(lengths[short], 'turn')} and {seated.name(long)} has {lengths[long]}"
    advice = "Check who went first, and that each turn that scored nothing has its 0."
    return MalformedError(f"{counts}, which cannot be if {seated.name(0)} went first. {advice}")


def _read_column(setup: Setup, player: int, column: TypedColumn, start: int) -> Iterator[SheetTurn]:
    total = start
    for line, typed in enumerate(column):
        turn = _read_turn(setup, typed, total, f"{setup.name(player)}'s turn {line + 1}", f"{player}-{line}")
        total = turn.total
        yield turn


def _read_turn(setup: Setup, typed: TypedTurn, before: int, where: str, place: str) -> SheetTurn:
    score = read_points(typed.score, f"{where}: the score", f"score-{place}")
    extra = read_points(typed.extra, f"{where}: the challenge points", f"extra-{place}") or 0
    total = None if typed.total in _DASHES else read_points(typed.total, f"{where}: the total", f"total-{place}")
    exchange = _EXCHANGE.fullmatch(typed.word)
    from_totals = score is None and total is not None
    if score is None and total is not None:
        score = total - before - extra
    elif score is None:
        if not exchange and typed.total not in _DASHES:
            message = f"{where} has no score and no total. Type 0 for a turn that scored nothing."
            raise MalformedError(message, field=f"score-{place}")
        score = 0
    elif score < 0:
        message = f"{where}: a score cannot be below 0. Type 0 for a play that was withdrawn."
        raise MalformedError(message, field=f"score-{place}")
    word = None
    if score and typed.word:
        # On paper, brackets go round a blank or round the letters that were on the board already.
        word = word_normalizer(setup.rules.tiles)(re.sub(r"[()*!\s]", "", typed.word))
        if word is None:
            message = f"{where}: the {setup.rules.tiles.title} tiles cannot spell '{typed.word}'."
            raise MalformedError(f"{message} Type the whole word, or leave it out.", field=f"word-{place}")
    exchanged = int(exchange[1]) if exchange and not score else None
    total = before + score + extra if total is None else total
    return SheetTurn(score, extra, word, exchanged, from_totals, before, total)
