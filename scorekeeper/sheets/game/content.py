"""What a score sheet shows of a game: a cell for each line, the notes that the cells point to, and the board."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.core.phrases import signed
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.actions import Adjust, Exchange, Finish, Overtime, Play, Resign, Star
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine, ScoreLine, with_totals
from scorekeeper.game.equipment.tiles import Tile, read_rack, spell
from scorekeeper.game.game import Game, GameRecord
from scorekeeper.wording.game.narration import label, remarks

_LONGEST_TEAM = 60  # A team whose names run longer is listed once, and called by its number everywhere else.


class PrintedWord(NamedTuple):
    tiles: tuple[Tile, ...]
    phony: bool  # The game's word list lacks it.


@dataclass
class TurnCell:
    """One line of the game, as it is printed in its seat's column."""

    line: ScoreLine
    seat: int
    turn: int  # The seats' first turns are all number 1. A line that is no turn has the number of the turn above it.
    total: int
    label: str  # Printed if there are no words.
    score: str = ""  # With its sign if the line is no turn. Empty for a kind of line that never scores.
    square: str = ""
    words: tuple[PrintedWord, ...] = ()
    other_score: str = ""  # The one that does not stand, if the announced and the computed score differ.
    bingo: bool = False
    withdrawn: bool = False
    note_number: int | None = None


class SheetContent:
    """A game's `cells` and `notes`, both in the order of play. `turns` is the number of the last turn."""

    def __init__(self, record: GameRecord, phonies: frozenset[str], warning: str = "") -> None:
        game, self.teams = _with_short_teams(record.game)
        self.record = record
        self.game = game
        self.warning = warning
        self.names = [seat.name for seat in game.setup.seats]
        self.phonies = phonies if game.outcome else frozenset()
        has_board = game.state.board_known and (game.state.board or not game.setup.by_points)
        self.board = game.state.board if has_board else None  # None if plays were recorded by their points.
        self.cells: list[TurnCell] = []
        self.notes: list[str] = []
        self.turns = 0
        self._last_to_play = len(self.names)
        latest_play = None
        for line, total in with_totals(game.lines, game.setup.handicaps):
            let_others_run()
            cell = None
            if line.seat is not None and _has_cell(game, line, line.seat):
                cell = self._add_cell(line, line.seat, total)
            if isinstance(line, PlayLine):
                latest_play = cell
            if sentences := remarks(game.setup, line):
                self._add_note(line, latest_play if isinstance(line, ChallengeLine) else cell, " ".join(sentences))

    def running_totals(self, seat: int) -> list[int]:
        """Return a seat's total before the first turn, and after each."""
        changes = {cell.turn: cell.total for cell in self.cells if cell.seat == seat}
        totals = [changes.get(0, self.game.setup.handicaps[seat])]
        for turn in range(1, self.turns + 1):
            totals.append(changes.get(turn, totals[-1]))
        return totals

    def _add_cell(self, line: ScoreLine, seat: int, total: int) -> TurnCell:
        """Add a line's cell, under all others of its seat."""
        if line.uses_turn:
            if seat <= self._last_to_play:
                self.turns += 1
            self._last_to_play = seat
        turn = self.turns if seat <= self._last_to_play else self.turns - 1
        cell = TurnCell(line, seat, turn, total, label(line))
        if not isinstance(line.action, Overtime | Resign):
            cell.score = str(line.points) if line.uses_turn else signed(line.points)
        if isinstance(line, PlayLine):
            _describe_play(cell, line, self.phonies)
        elif isinstance(line.action, Exchange | Adjust) and line.action.tiles and self.game.outcome:
            cell.label += f": {spell(read_rack(line.action.tiles))}"
        self.cells.append(cell)
        return cell

    def _add_note(self, line: ScoreLine, cell: TurnCell | None, text: str) -> None:
        """Add a note about a line, or lengthen the one that its cell has. A challenge is noted on its play's cell."""
        if cell is None:
            where = "At the end" if isinstance(line.action, Finish) else _after_turn(self.turns)
            self.notes.append(f"{where}: {text}")
        elif cell.note_number:
            self.notes[cell.note_number - 1] += f" {text}"
        else:
            where = f"Turn {cell.turn}" if cell.line.uses_turn else _after_turn(cell.turn)
            who = f", {self.names[cell.seat]}" if cell.line is line else ""
            self.notes.append(f"{where}{who}: {text}")
            cell.note_number = len(self.notes)


def _with_short_teams(game: Game) -> tuple[Game, dict[str, str]]:
    """Return the game with each long team called by its number, and the members of each team that is so called."""
    seats = list(game.setup.seats)
    teams = {}
    for index, seat in enumerate(game.setup.seats):
        if len(seat.names) > 1 and len(seat.name) > _LONGEST_TEAM:
            short_name = f"Team {index + 1}"
            seats[index] = replace(seat, names=(short_name,))
            teams[short_name] = seat.name
    setup = replace(game.setup, seats=tuple(seats))
    return replace(game, state=replace(game.state, setup=setup)), teams


def _after_turn(number: int) -> str:
    return f"After turn {number}" if number else "Before the first turn"


def _has_cell(game: Game, line: ScoreLine, seat: int) -> bool:
    if isinstance(line.action, Overtime):
        # Overtime that was charged is shown under the subtotal instead.
        return bool(game.state.overtime[seat]) and not (game.outcome and game.outcome.tallies[seat].overtime)
    return line.uses_turn or bool(line.points) or isinstance(line.action, Adjust | Star | Resign)


def _describe_play(cell: TurnCell, line: PlayLine, phonies: frozenset[str]) -> None:
    cell.withdrawn = line.withdrawn
    spelled = [tuple(map(Tile, read_rack(word))) for word in line.words]
    if scored := line.scored:
        spelled = [tuple(each.tile for each in word.tiles) for word in scored.words]
        cell.square = scored.main.at
        cell.bingo = scored.bingo and not line.withdrawn
        if isinstance(line.action, Play) and (announced := line.action.announced) not in (None, scored.score):
            cell.other_score = f"computed {scored.score}" if line.claimed == announced else f"announced {announced}"
    cell.words = tuple(PrintedWord(tiles, word in phonies) for tiles, word in zip(spelled, line.words, strict=True))
