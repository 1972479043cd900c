"""The rows behind a result, typed or recorded: writing them, and reading them back as values."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, delete, func, insert, literal, select, update

from scorekeeper.club.ladder import Rung, Season, ladder
from scorekeeper.club.people import Roll
from scorekeeper.club.records import Lookup
from scorekeeper.club.results import Outing, Play, Result, Score
from scorekeeper.store.db.database import now
from scorekeeper.store.schema.club import outing, result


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


def read_ladder(connection: Connection, roll: Roll, season: Season, *conditions: ColumnElement[bool]) -> list[Rung]:
    """The database adds up all that it can: each person's season, or each of their nights."""
    merged = {card.id: person.id for person in roll.everyone for card in person.merged}
    who = case(merged, value=outing.c.player, else_=outing.c.player) if merged else outing.c.player
    own = select(who.label("player"), outing.c.date, outing.c.won, outing.c.margin)
    games = own.where(*during(season), *conditions).subquery().c
    nights = literal(1) if season.by_night else func.count(games.date.distinct())
    sums = select(games.player, nights, func.count(), func.sum(games.won), func.sum(games.margin))
    rows = connection.execute(sums.group_by(*([games.date] if season.by_night else []), games.player))
    return ladder(chain.from_iterable(rows.partitions(200)), roll, season)
