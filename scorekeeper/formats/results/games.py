"""From the rows of one table to its games, checked and in the order of play."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.club.imports.found import FoundGame, RowLog, RowPlace
from scorekeeper.club.imports.matching import Identify
from scorekeeper.club.results import LIKELY_SCORES
from scorekeeper.club.slips import check_day_played
from scorekeeper.core.errors import FileError, ScorekeeperError
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.results.cells import number_in
from scorekeeper.formats.results.dates import ORDER_WORDS, DateOrder
from scorekeeper.formats.results.grouping import DatedEntry, join_players
from scorekeeper.formats.results.meanings import ColumnLayout
from scorekeeper.formats.results.mirrored import join_mirrored
from scorekeeper.formats.results.rows import RowEntry
from scorekeeper.formats.results.seats import quoted
from scorekeeper.wording.dates import day as day_in_words

_IMPOSSIBLE_SCORE = 2_000  # No game on any board comes near it, so it is a slip of the finger, or a total.


def table_games(
    entries: Sequence[RowEntry], layout: ColumnLayout, order: DateOrder, identify: Identify, today: str, log: RowLog
) -> Iterator[tuple[RowPlace, FoundGame]]:
    dated: Sequence[DatedEntry] = list(_with_days(entries, order, today, log))
    is_export = layout.is_our_export
    if layout.has_row_for_each_player:
        dated = list(join_players(dated, layout, identify, log))
    if not is_export and (not layout.has_row_for_each_player or "spread" in layout.columns):
        dated = join_mirrored(dated, identify, log)
    for day, entry in _in_order_of_play(dated, is_export=is_export):
        let_others_run()
        try:
            _check_people(entry, identify)
            if not is_export:
                _check_scores(entry, log)
        except FileError as error:
            log.doubtful.add(entry.place, error.cause)
        else:
            yield entry.place, FoundGame(day, entry.seats, entry.state, entry.game if is_export else "")


def _with_days(entries: Sequence[RowEntry], order: DateOrder, today: str, log: RowLog) -> Iterator[DatedEntry]:
    for entry in entries:
        let_others_run()
        day = entry.date.day(order)
        if day is None:
            log.doubtful.add(entry.place, f"{quoted(entry.date_text)} is not a date with {ORDER_WORDS[order]}.")
            continue
        try:
            if not entry.not_played:
                check_day_played(day, today)
        except ScorekeeperError as error:
            log.doubtful.add(entry.place, f"{quoted(entry.date_text)} is {day_in_words(day)}. {error.message}")
        else:
            yield day, entry


def _in_order_of_play(dated: Sequence[DatedEntry], *, is_export: bool) -> list[DatedEntry]:
    """Sort by day. Within one, go by the times or numbers if every game has one, or else by the way the table runs."""
    falls = sum((one > other) - (one < other) for (one, _), (other, _) in pairwise(dated))
    games = list(reversed(dated) if falls > 0 or (is_export and falls == 0) else dated)
    if all(entry.seconds is not None for _, entry in games):
        games.sort(key=lambda game: game[1].seconds or 0)
    elif all(number_in(entry.round) is not None for _, entry in games):
        games.sort(key=lambda game: number_in(game[1].round) or 0)
    elif not is_export and all(number_in(entry.game) is not None for _, entry in games):
        games.sort(key=lambda game: number_in(game[1].game) or 0)
    return sorted(games, key=lambda game: game[0])


def _check_people(entry: RowEntry, identify: Identify) -> None:
    seen: dict[str, str] = {}
    for seat in entry.seats:
        if other := seen.get(person := identify(seat.name)):
            if other == seat.name:
                raise FileError(f"{other} is in this game twice.")
            raise FileError(f"{other} and {seat.name} are the same person.")
        seen[person] = seat.name


def _check_scores(entry: RowEntry, log: RowLog) -> None:
    for seat in entry.seats:
        if abs(seat.score) >= _IMPOSSIBLE_SCORE:
            raise FileError(f"{seat.name} cannot have scored {seat.score:,}.")
    for seat in entry.seats:
        if not seat.score:
            log.unusual.add(entry.place, f"{seat.name} scored 0. If this was a bye or a forfeit, write that instead.")
        elif seat.score - seat.details.handicap not in LIKELY_SCORES:
            log.unusual.add(entry.place, f"{seat.name} scored {seat.score:,}.")
