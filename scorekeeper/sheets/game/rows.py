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
    """One line of the game, in its seat's column."""

    line: ScoreLine
    total: int
    label: str  # Printed if there are no words.
    square: str = ""
    words: tuple[PrintedWord, ...] = ()
    aside: str = ""  # The other score, if the announced and the computed differ.
    bingo: bool = False
    withdrawn: bool = False
    note: int | None = None  # The number of its note.


class TurnRow(NamedTuple):
    """A turn of each seat. A row with no number holds what else happened to them before their next turn."""

    number: int | None
    cells: tuple[TurnCell | None, ...]


@dataclass
class _Round:
    """Each seat's turn in one round, and the other lines that follow it in that seat's column."""

    turns: list[TurnCell | None]
    others: list[list[TurnCell]]


@dataclass
class _Ledger:
    """The cells and notes placed so far. Round 0 holds what came before the first turn."""

    seats: int
    last_to_play: int
    rounds: list[_Round] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def latest_round(self) -> int:
        return len(self.rounds) - 1

    def begin_round(self) -> None:
        self.rounds.append(_Round([None] * self.seats, [[] for _ in range(self.seats)]))

    def place(self, seat: int, cell: TurnCell) -> str:
        """Put a cell under all others of its seat, and return where that is in words."""
        has_had_turn = seat <= self.last_to_play
        if not cell.line.uses_turn:
            number = self.latest_round if has_had_turn else self.latest_round - 1
            self.rounds[number].others[seat].append(cell)
            return _after_turn(number)
        if has_had_turn:
            self.begin_round()
        self.rounds[-1].turns[seat] = cell
        self.last_to_play = seat
        return f"Turn {self.latest_round}"

    def add_note(self, cell: TurnCell | None, where: str, text: str) -> None:
        """Add a note, or add to the one that the cell already has."""
        if cell and cell.note:
            self.notes[cell.note - 1] += f" {text}"
        else:
            self.notes.append(f"{where}: {text}")
            if cell:
                cell.note = len(self.notes)

    def rows(self) -> Iterator[TurnRow]:
        for number, each in enumerate(self.rounds):
            if number:
                yield TurnRow(number, tuple(each.turns))
            yield from (TurnRow(None, cells) for cells in zip_longest(*each.others))


def rows_and_notes(game: Game, phonies: frozenset[str]) -> tuple[list[TurnRow], list[str]]:
    """Return the rows, and the notes in the order of the game. A challenge is noted on its play."""
    ledger = _Ledger(len(game.setup.seats), last_to_play=len(game.setup.seats))
    ledger.begin_round()
    latest_play = None
    for line, total in with_totals(game.lines):
        cell = None
        where = "At the end" if isinstance(line.action, Finish) else _after_turn(ledger.latest_round)
        if line.seat is not None and _has_cell(game, line, line.seat):
            cell = _cell(game, line, total, phonies)
            where = ledger.place(line.seat, cell)
            if isinstance(line, PlayLine):
                latest_play = cell, where
            where += f", {game.setup.name(line.seat)}"
        if isinstance(line, ChallengeLine) and latest_play:
            cell, where = latest_play
        if sentences := remarks(game.setup, line):
            ledger.add_note(cell, where, " ".join(sentences))
    return list(ledger.rows()), ledger.notes


def _after_turn(number: int) -> str:
    return f"After turn {number}" if number else "Before the first turn"


def _has_cell(game: Game, line: ScoreLine, seat: int) -> bool:
    if isinstance(line.action, Overtime):
        # Overtime that was charged is a line of the ending.
        return bool(game.state.overtime[seat]) and not (game.outcome and game.outcome.tallies[seat].overtime)
    return line.uses_turn or bool(line.points) or isinstance(line.action, Adjust | Star | Resign)


def _cell(game: Game, line: ScoreLine, total: int, phonies: frozenset[str]) -> TurnCell:
    cell = TurnCell(line, total, label(line))
    action = line.action
    if isinstance(action, Exchange | Adjust) and action.tiles and game.outcome:
        cell.label += f": {spell(read_rack(action.tiles))}"
    if not isinstance(line, PlayLine):
        return cell
    cell.withdrawn = line.withdrawn
    spelled = [tuple(map(Tile, read_rack(word))) for word in line.words]
    if line.scored:
        spelled = [tuple(each.tile for each in word.tiles) for word in line.scored.words]
        cell.square = line.scored.main.at
        cell.bingo = line.scored.bingo and not line.withdrawn
        if isinstance(action, Play) and action.announced not in (None, line.scored.score):
            announced_stands = line.claimed == action.announced
            cell.aside = f"computed {line.scored.score}" if announced_stands else f"announced {action.announced}"
    cell.words = tuple(PrintedWord(tiles, word in phonies) for tiles, word in zip(spelled, line.words, strict=True))
    return cell
