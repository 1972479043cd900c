"""The rows behind a result, typed or recorded: writing them, and reading them back as values."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from scorekeeper.store.database import now
from scorekeeper.store.schema.club import outing, result
from scorekeeper.tournament.club.club_records import Lookup
from scorekeeper.tournament.club.ladder import Season, Tally
from scorekeeper.tournament.club.results import Outing, Play, Result, Score


def result_from(row: Row[Any]) -> Result:
    scores = tuple(Score._make([*rest, tuple(map(Play._make, plays))]) for *rest, plays in row.scores)
    return Result(row.id, row.date, scores, row.state, row.game_id, row.tiles)


def read_results(connection: Connection, *conditions: ColumnElement[bool]) -> list[Result]:
    """In the order in which they came in."""
    rows = connection.execute(select(result).where(*conditions).order_by(result.c.created_at, result.c.id))
    return [result_from(row) for row in rows]


def write_result(connection: Connection, value: Result, **more: object) -> None:
    """Store a result, in place of any with its id, and let it count or stop counting."""
    row = vars(value) | more
    created_at = connection.scalar(select(result.c.created_at).where(result.c.id == value.id))
    if created_at:
        connection.execute(update(result).where(result.c.id == value.id).values(row))
        connection.execute(delete(outing).where(outing.c.result_id == value.id))
    else:
        connection.execute(insert(result), {"history": [], "created_at": (created_at := now()), **row})
    if value.state == "counts":
        connection.execute(insert(outing), [each._asdict() | {"created_at": created_at} for each in value.outings])


def delete_result(connection: Connection, result_id: str) -> None:
    connection.execute(delete(outing).where(outing.c.result_id == result_id))
    connection.execute(delete(result).where(result.c.id == result_id))


def lookup_in(connection: Connection) -> Lookup:
    def lookup(ids: Iterable[str]) -> dict[str, Result]:
        return {each.id: each for each in read_results(connection, result.c.id.in_(list(ids)))}

    return lookup


def during(season: Season) -> list[ColumnElement[bool]]:
    bounds = (season.first_day, outing.c.date >= season.first_day), (season.last_day, outing.c.date <= season.last_day)
    return [condition for day, condition in bounds if day]


def read_outings(connection: Connection, *conditions: ColumnElement[bool]) -> list[Outing]:
    """Oldest first."""
    columns = select(*(outing.c[name] for name in Outing._fields))
    rows = connection.execute(columns.where(*conditions).order_by(outing.c.date, outing.c.created_at))
    return list(map(Outing._make, rows.all()))


def read_tallies(connection: Connection, *conditions: ColumnElement[bool]) -> Iterable[Tally]:
    sums = select(outing.c.player, outing.c.date, func.count(), func.sum(outing.c.won), func.sum(outing.c.margin))
    return connection.execute(sums.where(*conditions).group_by(outing.c.date, outing.c.player)).all()
