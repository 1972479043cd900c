"""A game's lines set out in rows, with a column for each seat, and the notes that they point to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.game.actions import Adjust, Exchange, Finish, Overtime, Play, Resign, Star
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine, ScoreLine, with_totals
from scorekeeper.game.equipment.tiles import Tile, read_rack, spell
from scorekeeper.game.game import Game
from scorekeeper.wording.game.narration import label, remarks


class PrintedWord(NamedTuple):
    """A word of a play. `phony` says that the game's list lacks it."""

    tiles: tuple[Tile, ...]
    phony: bool


@dataclass
class TurnCell:
    """One line in its seat's column. `label` is printed when there are no words, and `aside` beside either."""

    line: ScoreLine
    total: int
    label: str
    square: str = ""
    words: tuple[PrintedWord, ...] = ()
    aside: str = ""
    bingo: bool = False
    withdrawn: bool = False
    note: int | None = None


class TurnRow(NamedTuple):
    """A turn of each seat; or, with no number, what else happened to them before their next."""

    number: int | None
    cells: tuple[TurnCell | None, ...]


@dataclass
class _Round:
    turns: list[TurnCell | None]
    others: list[list[TurnCell]]


@dataclass
class _Ledger:
    """Round 0 holds what came before the first turn. `last` is the seat that took the latest turn."""

    seats: int
    last: int
    rounds: list[_Round] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def begin_round(self) -> None:
        self.rounds.append(_Round([None] * self.seats, [[] for _ in range(self.seats)]))

    def place(self, seat: int, cell: TurnCell) -> str:
        """Put a cell under all others of its seat, and say where that is."""
        if not cell.line.uses_turn:
            number = len(self.rounds) - (1 if seat <= self.last else 2)
            self.rounds[number].others[seat].append(cell)
            return _after(number)
        if seat <= self.last:
            self.begin_round()
        self.rounds[-1].turns[seat], self.last = cell, seat
        return f"Turn {len(self.rounds) - 1}"

    def note(self, cell: TurnCell | None, where: str, said: str) -> None:
        if cell and cell.note:
            self.notes[cell.note - 1] += f" {said}"
        else:
            self.notes.append(f"{where}: {said}")
            if cell:
                cell.note = len(self.notes)

    def rows(self) -> Iterator[TurnRow]:
        for number, each in enumerate(self.rounds):
            if number:
                yield TurnRow(number, tuple(each.turns))
            yield from (TurnRow(None, cells) for cells in zip_longest(*each.others))


def rows_and_notes(game: Game, phonies: frozenset[str]) -> tuple[list[TurnRow], list[str]]:
    """A challenge is noted on its play. Notes are in the order of the game, and numbered from 1."""
    ledger = _Ledger(len(game.setup.seats), last=len(game.setup.seats))
    ledger.begin_round()
    play: tuple[TurnCell, str] | None = None
    for line, total in with_totals(game.lines):
        cell, where = None, "At the end" if isinstance(line.action, Finish) else _after(len(ledger.rounds) - 1)
        if line.seat is not None and _has_cell(game, line, line.seat):
            cell = _cell(game, line, total, phonies)
            where = ledger.place(line.seat, cell)
            play = (cell, where) if isinstance(line, PlayLine) else play
            where += f", {game.setup.name(line.seat)}"
        if isinstance(line, ChallengeLine) and play:
            cell, where = play
        if said := remarks(game.setup, line):
            ledger.note(cell, where, " ".join(said))
    return list(ledger.rows()), ledger.notes


def _after(number: int) -> str:
    return f"After turn {number}" if number else "Before the first turn"


def _has_cell(game: Game, line: ScoreLine, seat: int) -> bool:
    if isinstance(line.action, Overtime):
        # Overtime that was charged is a line of the ending.
        return bool(game.state.overtime[seat]) and not (game.outcome and game.outcome.tallies[seat].overtime)
    return line.uses_turn or bool(line.points) or isinstance(line.action, Adjust | Star | Resign)


def _cell(game: Game, line: ScoreLine, total: int, phonies: frozenset[str]) -> TurnCell:
    cell, action = TurnCell(line, total, label(line)), line.action
    if isinstance(action, Exchange | Adjust) and action.tiles and game.outcome:
        cell.label += f": {spell(read_rack(action.tiles))}"
    if not isinstance(line, PlayLine):
        return cell
    cell.withdrawn = line.withdrawn
    spelled = [tuple(map(Tile, read_rack(word))) for word in line.words]
    if line.scored:
        spelled = [tuple(each.tile for each in word.tiles) for word in line.scored.words]
        cell.square, cell.bingo = line.scored.main.at, line.scored.bingo and not line.withdrawn
        if isinstance(action, Play) and action.announced not in (None, line.scored.score):
            stands = line.claimed == action.announced
            cell.aside = f"computed {line.scored.score}" if stands else f"announced {action.announced}"
    cell.words = tuple(PrintedWord(tiles, word in phonies) for tiles, word in zip(spelled, line.words, strict=True))
    return cell
