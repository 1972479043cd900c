"""Checking the club's results, which are stored three times over, and the figures that are kept from them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, select

from scorekeeper.club.results import ClubResult, PlayerGame, details_of
from scorekeeper.club.slips import ResultVersion
from scorekeeper.core.codec import from_stored_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.progress import OnProgress, part_of
from scorekeeper.store.backups.checks.problems import DataProblem, score_problems, scores_phrase
from scorekeeper.store.backups.reading_rows import count_rows
from scorekeeper.store.club.ratings.working_out import first_wrongly_kept_day
from scorekeeper.store.club.records import wrongly_kept_months
from scorekeeper.store.club.result_rows import result_from
from scorekeeper.store.schema.club import club_result, player_game

_RESULTS_AT_ONCE = 200


def result_problems(connection: Connection, on_progress: OnProgress) -> Iterator[DataProblem]:
    """Compare each result with its game or its last version, and with the rows that the ladder adds up."""
    in_order = select(club_result).order_by(club_result.c.id).limit(_RESULTS_AT_ONCE)
    count, done, last_id = count_rows(connection, club_result), 0, ""
    while rows := connection.execute(in_order.where(club_result.c.id > last_id)).all():
        counted = _player_games(connection, rows)
        for row in rows:
            done += 1
            yield from _problems_of(connection, row, counted[row.id])
            on_progress(done / count)
        last_id = rows[-1].id


def _player_games(connection: Connection, results: Sequence[Row[Any]]) -> dict[str, set[PlayerGame]]:
    of_these = player_game.c.result_id.in_([row.id for row in results])
    found = defaultdict(set)
    for each in map(PlayerGame._make, connection.execute(select(*player_game.c[PlayerGame._fields]).where(of_these))):
        found[each.result_id].add(each)
    return found


def _problems_of(connection: Connection, row: Row[Any], counted: set[PlayerGame]) -> Iterator[DataProblem]:
    try:
        result = result_from(row)
        versions = from_stored_json(list[ResultVersion], row.history, "history")
    except MalformedError:
        yield DataProblem(f"The club's result {row.id}, of {row.date}, cannot be read.", row.game_id)
        return
    scores = [each.score for each in result.scores]
    if result.game_id and (found := list(score_problems(connection, result.game_id, scores, "the club's results"))):
        yield from found
    elif versions and not _is_as_entered(result, last := versions[-1]):
        other = f"as {scores_phrase(last.scores)}" if last.scores != scores else "with other details"
        yield DataProblem(f"{_name(result)} was entered {other}.")
    elif counted != set(result.player_games if result.state == "counts" else ()):
        yield DataProblem(f"{_name(result)} is counted otherwise on the ladder.", result.game_id)


def _is_as_entered(result: ClubResult, version: ResultVersion) -> bool:
    entered = version.date, version.state, version.names, version.scores, version.details
    names, scores = [each.name for each in result.scores], [each.score for each in result.scores]
    return entered == (result.date, result.state, names, scores, details_of(result.scores))


def _name(result: ClubResult) -> str:
    return f"The club's result of {result.date} ({', '.join(f'{each.name} {each.score}' for each in result.scores)})"


def kept_figure_problems(connection: Connection, on_progress: OnProgress) -> Iterator[DataProblem]:
    """Work out the ratings and the records again, and compare them with those that are kept."""
    if (day := first_wrongly_kept_day(connection, part_of(on_progress, 0, 0.6))) is not None:
        yield DataProblem(f"The club's ratings {f'from {day} on ' if day else ''}are not what its results give.")
    for month in wrongly_kept_months(connection, part_of(on_progress, 0.6, 1)):
        yield DataProblem(f"The club's records for {month} are not what its results give.")
