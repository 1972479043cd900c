"""Past games as the rows of a spreadsheet, which the import of results reads back to the same ladder."""

from collections.abc import Iterable, Iterator

from scorekeeper.formats.spreadsheet.writing import CellValue
from scorekeeper.store.games.past_games import PastGame
from scorekeeper.wording.club.results import REASONS_OFF_THE_LADDER

_SEATS = 4
_SCORE_COLUMNS = ("Player", "Score")
_GAME_COLUMNS = ("Winner", "Status", "Rules", "Word list", "Event", "Game", "Ladder", "Source")
_DETAIL_COLUMNS = ("Place", "Handicap", "Bingos", "Best word", "Best word points")


def games_table(games: Iterable[PastGame]) -> Iterator[list[CellValue]]:
    """Yield the headings, and then a row for each game."""
    yield ["Date", *_for_each_seat(_SCORE_COLUMNS), *_GAME_COLUMNS, *_for_each_seat(_DETAIL_COLUMNS)]
    for game in games:
        yield [game.date or None, *_score_cells(game), *_game_cells(game), *_detail_cells(game)]


def _for_each_seat(columns: tuple[str, ...]) -> list[str]:
    return [f"{column} {seat + 1}" for seat in range(_SEATS) for column in columns]


def _filled_out(cells: list[CellValue], columns: tuple[str, ...]) -> list[CellValue]:
    return cells + [None] * (_SEATS * len(columns) - len(cells))


def _score_cells(game: PastGame) -> list[CellValue]:
    return _filled_out([cell for seat in game.seats for cell in (seat.name, seat.score)], _SCORE_COLUMNS)


def _game_cells(game: PastGame) -> list[CellValue]:
    winners = ", ".join(seat.name for seat in game.winners)
    ladder = game.effect if game.effect in ("counts", "friendly") else f"no: {REASONS_OFF_THE_LADDER[game.effect]}"
    recorded = game.recorded
    if game.result_id or recorded is None:
        status = "taken back" if game.effect == "taken-back" else "finished"
        return [winners, status, None, None, None, game.result_id, ladder, game.source]
    status = "signed" if recorded.signed else "finished" if game.winners else "unfinished"
    about = [recorded.rules, recorded.word_list, recorded.details.event, recorded.id]
    return [winners, status, *about, ladder, game.source]


def _detail_cells(game: PastGame) -> list[CellValue]:
    cells: list[CellValue] = []
    for seat in game.seats:
        own = seat.details
        cells += [seat.place, own.handicap or None, own.bingos, own.best_word or None, own.best_word_points or None]
    return _filled_out(cells, _DETAIL_COLUMNS)
