"""Everything that one game's sheet says, with nothing of where it goes on the page."""

from dataclasses import dataclass, replace
from datetime import datetime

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
LONGEST_TEAM = 60
_PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
_POINTS = "Plays were recorded by their points, so there is no board."
_STARS = "What a star does was the table's own choice."


@dataclass(frozen=True)
class SeatColumn:
    """One seat. `ending` takes its `subtotal` to its `final` score.

    `totals` are its own at the start and after each turn, and `best` is its highest play with that turn's number.
    """

    name: str
    goal: str
    subtotal: int
    ending: list[tuple[str, int]]
    final: int
    place: str
    won: bool
    totals: list[int]
    best: tuple[int, TurnCell] | None


@dataclass(frozen=True)
class SheetContent:
    """`board` is None when turns were scored by their points. `ranking` is in order of place."""

    event: str | None
    occasion: list[str]
    rules: list[str]
    rule_sentences: list[str]
    headline: str
    explanation: list[str]
    ranking: list[SeatColumn]
    teams: dict[str, str]
    finished: bool
    columns: list[SeatColumn]
    rows: list[TurnRow]
    notes: list[str]
    layout: BoardLayout
    board: Board | None
    foot: tuple[str, ...]

    @property
    def cells(self) -> list[TurnCell]:
        return [cell for row in self.rows for cell in row.cells if cell]


def content_of(record: GameRecord, phonies: frozenset[str], printed: datetime) -> SheetContent:
    game, teams = _with_short_teams(record.game)
    setup, state, details, outcome = game.setup, game.state, record.details, game.outcome
    rows, notes = rows_and_notes(game, phonies if outcome else frozenset())
    columns = [_column(game, rows, seat) for seat in range(len(setup.seats))]
    occasion = [day(details.date or ""), details.round and f"Round {details.round}"]
    board = state.board if state.board_known and (state.board or not setup.by_points) else None
    foot = [record.id and f"Game {record.id}", f"Revision {game.seq}{', signed' if game.signed else ''}"]
    return SheetContent(
        event=details.event,
        occasion=list(filter(None, [*occasion, details.table and f"Table {details.table}"])),
        rules=[rules_title(setup), word_list_title(setup.word_list)],
        rule_sentences=rule_sentences(setup.rules) + [_STARS] * setup.rules.power_tiles + [_POINTS] * (board is None),
        headline=headline(game),
        explanation=_start(game) + ([why_ending(state)] if game.status == "ending" else explanation(game)),
        ranking=sorted(columns, key=lambda column: column.place) if outcome and len(columns) > 2 else [],
        teams=teams,
        finished=outcome is not None,
        columns=columns,
        rows=rows,
        notes=notes + [f"{said} ({_source(record, seq, printed)})" for seq, said in correction_notes(game)],
        layout=setup.rules.board,
        board=board,
        foot=(*filter(None, foot), f"Printed {time_with_zone(printed)}"),
    )


def _with_short_teams(game: Game) -> tuple[Game, dict[str, str]]:
    """The game with each long team under its number, and who is in those teams."""
    seats, teams = list(game.setup.seats), {}
    for number, seat in enumerate(game.setup.seats):
        if len(seat.names) > 1 and len(seat.name) > LONGEST_TEAM:
            seats[number] = replace(seat, names=(f"Team {number + 1}",))
            teams[seats[number].name] = seat.name
    return replace(game, state=replace(game.state, setup=replace(game.setup, seats=tuple(seats)))), teams


def _start(game: Game) -> list[str]:
    first = next((line.seat for line in game.lines if line.uses_turn), None)
    if first is not None:
        return [f"{game.setup.name(first)} started."]
    return ["No turn was played."] if game.to_move is None else [f"{game.setup.name(game.to_move)} to start."]


def _column(game: Game, rows: list[TurnRow], number: int) -> SeatColumn:
    seat, totals, plays = game.setup.seats[number], [0], []
    for row in rows:
        if row.number:
            totals.append(totals[-1])
        if cell := row.cells[number]:
            totals[-1] = cell.total
            plays += [(len(totals) - 1, cell)] if isinstance(cell.line, PlayLine) and not cell.withdrawn else []
    return SeatColumn(
        name=seat.name,
        goal="" if seat.target is None else f"{seat.level.title()}, target {seat.target}",
        subtotal=game.state.points[number],
        ending=tally_lines(game, number),
        final=game.scores[number],
        place=_PLACES[game.outcome.places[number]] if game.outcome else "",
        won=number in game.winners,
        totals=totals,
        best=max(plays, key=lambda play: play[1].line.points, default=None),
    )


def _source(record: GameRecord, seq: int, printed: datetime) -> str:
    if seq > len(record.stamps):
        return f"Revision {seq}."
    stamp = record.stamps[seq - 1]
    return f"Revision {seq}, by {stamp.role}, {stamped(stamp.time, printed.tzinfo)}."
