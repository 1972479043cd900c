"""Everything that one game's sheet says, with nothing of where it goes on the page."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.equipment.board import Board, BoardLayout
from scorekeeper.game.game import Game
from scorekeeper.game.record import GameRecord
from scorekeeper.sheets.game.rows import TurnCell, TurnRow, rows_and_notes
from scorekeeper.wording.dates import day, stamped, time_with_zone
from scorekeeper.wording.game.narration import correction_notes
from scorekeeper.wording.game.results import explanation, headline, tally_lines, why_ending
from scorekeeper.wording.game.rules import rule_sentences, rules_title, word_list_title

# A team whose names run longer than this is listed once, and called by its number everywhere else.
_LONGEST_TEAM = 60
_PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}


class BestPlay(NamedTuple):
    turn: int
    cell: TurnCell


@dataclass(frozen=True)
class SeatColumn:
    """What a sheet says about one seat."""

    name: str
    goal: str  # Its level and target, in a Finish Line game.
    subtotal: int
    ending: list[tuple[str, int]]  # The labels and points that take the subtotal to the final score.
    final: int
    place: str
    won: bool
    totals: list[int]  # Its total at the start and after each turn.
    best: BestPlay | None


@dataclass(frozen=True)
class SheetContent:
    """What one game's sheet says."""

    event: str | None
    occasion: list[str]  # The date, the round and the table, where they are known.
    rules: list[str]  # The titles of the rules and of the word list.
    rule_sentences: list[str]
    headline: str
    explanation: list[str]
    ranking: list[SeatColumn]  # In order of place. Only a finished game of three or four has one.
    teams: dict[str, str]  # The members of each team that is called by its number.
    finished: bool
    columns: list[SeatColumn]
    rows: list[TurnRow]
    notes: list[str]
    layout: BoardLayout
    board: Board | None  # None if turns were recorded by their points.
    foot: tuple[str, ...]

    @property
    def cells(self) -> list[TurnCell]:
        return [cell for row in self.rows for cell in row.cells if cell]


def content_of(record: GameRecord, phonies: frozenset[str], printed: datetime) -> SheetContent:
    game, teams = _with_short_teams(record.game)
    setup = game.setup
    state = game.state
    details = record.details
    finished = game.outcome is not None
    rows, notes = rows_and_notes(game, phonies if finished else frozenset())
    columns = [_column(game, rows, seat) for seat in range(len(setup.seats))]
    board = state.board if state.board_known and (state.board or not setup.by_points) else None
    sentences = rule_sentences(setup.rules)
    if setup.rules.power_tiles:
        sentences.append("What a star does was the table's own choice.")
    if board is None:
        sentences.append("Plays were recorded by their points, so there is no board.")
    occasion = [
        day(details.date or ""),
        details.round and f"Round {details.round}",
        details.table and f"Table {details.table}",
    ]
    foot = [
        record.id and f"Game {record.id}",
        f"Revision {game.seq}, signed" if game.signed else f"Revision {game.seq}",
        f"Printed {time_with_zone(printed)}",
    ]
    return SheetContent(
        event=details.event,
        occasion=list(filter(None, occasion)),
        rules=[rules_title(setup), word_list_title(setup.word_list)],
        rule_sentences=sentences,
        headline=headline(game),
        explanation=[_who_started(game), *([why_ending(state)] if game.status == "ending" else explanation(game))],
        ranking=sorted(columns, key=lambda column: column.place) if finished and len(columns) > 2 else [],
        teams=teams,
        finished=finished,
        columns=columns,
        rows=rows,
        notes=notes
        + [f"{note.sentence} ({_who_and_when(record, note.seq, printed)})" for note in correction_notes(game)],
        layout=setup.rules.board,
        board=board,
        foot=tuple(filter(None, foot)),
    )


def _with_short_teams(game: Game) -> tuple[Game, dict[str, str]]:
    """Return the game with each long team called by its number, and the members of those teams."""
    seats = list(game.setup.seats)
    teams = {}
    for index, seat in enumerate(game.setup.seats):
        if len(seat.names) > 1 and len(seat.name) > _LONGEST_TEAM:
            short_name = f"Team {index + 1}"
            seats[index] = replace(seat, names=(short_name,))
            teams[short_name] = seat.name
    setup = replace(game.setup, seats=tuple(seats))
    return replace(game, state=replace(game.state, setup=setup)), teams


def _who_started(game: Game) -> str:
    first = next((line.seat for line in game.lines if line.uses_turn), None)
    if first is not None:
        return f"{game.setup.name(first)} started."
    return "No turn was played." if game.to_move is None else f"{game.setup.name(game.to_move)} to start."


def _column(game: Game, rows: list[TurnRow], index: int) -> SeatColumn:
    seat = game.setup.seats[index]
    totals = [0]
    plays = []
    for row in rows:
        if row.number:
            totals.append(totals[-1])
        if cell := row.cells[index]:
            totals[-1] = cell.total
            if isinstance(cell.line, PlayLine) and not cell.withdrawn:
                plays.append(BestPlay(len(totals) - 1, cell))
    return SeatColumn(
        name=seat.name,
        goal="" if seat.target is None else f"{seat.level.title()}, target {seat.target}",
        subtotal=game.state.points[index],
        ending=tally_lines(game, index),
        final=game.scores[index],
        place=_PLACES[game.outcome.places[index]] if game.outcome else "",
        won=index in game.winners,
        totals=totals,
        best=max(plays, key=lambda play: play.cell.line.points, default=None),
    )


def _who_and_when(record: GameRecord, seq: int, printed: datetime) -> str:
    if seq > len(record.stamps):
        return f"Revision {seq}."
    stamp = record.stamps[seq - 1]
    return f"Revision {seq}, by {stamp.role}, {stamped(stamp.time, printed.tzinfo)}."
