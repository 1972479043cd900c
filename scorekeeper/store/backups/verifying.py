"""Checking that the stored data is whole, and that each result is what its journal gives."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import JSON, Boolean, Column, Connection, Float, Integer, Row, Table, asc, desc, func, literal, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from scorekeeper.club.results import PlayerScore
from scorekeeper.core.errors import cause_of
from scorekeeper.store.db.connecting import is_damage
from scorekeeper.store.db.database import metadata, reading
from scorekeeper.store.games import loading as games
from scorekeeper.store.schema.club import club_result
from scorekeeper.store.schema.games import entry, game
from scorekeeper.store.schema.tournament import event, event_log
from scorekeeper.store.schema.words import source, word
from scorekeeper.tournament.event_json import event_from_json

_STORED_AS = {Boolean: ["integer"], Integer: ["integer"], Float: ["real", "integer"], JSON: ["text", "integer", "real"]}


@dataclass(frozen=True)
class DataProblem:
    """One line, and the game that it is about, if any."""

    text: str
    game_id: str | None = None


@dataclass(frozen=True)
class Verification:
    """How many games there are, and what is wrong."""

    games: int
    problems: list[DataProblem]


def verify() -> Verification:
    """Check everything, in one snapshot. Nothing is changed."""
    try:
        with reading() as connection:
            if damage := list(_damage(connection)):
                return _damaged(damage)
            checks = _game_problems, _event_problems, _club_problems, _list_problems
            problems = [problem for check in checks for problem in check(connection)]
            return Verification(connection.scalar(select(func.count(game.c.id))) or 0, problems)
    except DBAPIError as error:
        if is_damage(error):
            return _damaged([cause_of(error)])
        raise


def _damaged(causes: list[str]) -> Verification:
    return Verification(0, [DataProblem(f"The database is damaged: {cause}.") for cause in causes])


def _damage(connection: Connection) -> Iterator[str]:
    if connection.dialect.name == "sqlite":
        verdicts = connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars().all()
        if verdicts != ["ok"]:
            yield from (verdict.splitlines()[-1] for verdict in verdicts)
            return
        yield from wrong_values(connection, metadata.sorted_tables)
    for table in metadata.sorted_tables:
        # Counting each column reads every row, which is all that PostgreSQL lets its users check.
        connection.execute(select(*map(func.count, table.c)))
        for key in table.foreign_key_constraints:
            other = key.referred_table.alias()
            found = select(other).where(*(other.c[each.column.name] == each.parent for each in key.elements))
            if _any_row(connection, table, ~found.exists(), *(column.is_not(None) for column in key.columns)):
                yield f"a row of '{table.name}' refers to one that '{key.referred_table.name}' lacks"


def _any_row(connection: Connection, table: Table, *conditions: Any) -> bool:
    return bool(connection.scalar(select(literal(1)).select_from(table).where(*conditions).limit(1)))


def wrong_values(connection: Connection, tables: Iterable[Table]) -> Iterator[str]:
    """SQLite lets any column hold any kind of value."""
    for table in tables:
        for column in table.c:
            kinds = next((kinds for kind, kinds in _STORED_AS.items() if isinstance(column.type, kind)), ["text"])
            wrong: Any = func.typeof(column).not_in(kinds)
            if isinstance(column.type, JSON):
                wrong = wrong | (func.json_valid(column) == 0)
            if _any_row(connection, table, func.typeof(column) != "null", wrong):
                yield f"'{table.name}.{column.name}' holds a value of the wrong kind"


def _gaps(
    connection: Connection, owner: Column[Any], number: Column[Any], first: int | None
) -> Iterator[tuple[str, str]]:
    """Each owner whose rows' numbers skip, with what is missing. Without `first`, they may begin anywhere."""
    before = func.lag(number, 1, None if first is None else first - 1).over(partition_by=owner, order_by=number)
    steps = select(owner, before.label("before"), number.label("after")).subquery()
    for owner_id, low, high in connection.execute(select(steps).where(steps.c.after > steps.c.before + 1)).all():
        yield owner_id, f"entry {low + 1} is" if high == low + 2 else f"entries {low + 1} to {high - 1} are"


def _event_problems(connection: Connection) -> Iterator[DataProblem]:
    gaps = dict(_gaps(connection, event_log.c.event_id, event_log.c.revision, None))
    for event_id, name in connection.execute(select(event.c.id, event.c.name)).all():
        log = select(event_log.c.revision, event_log.c.command).where(event_log.c.event_id == event_id).limit(1)
        first, last = (connection.execute(log.order_by(way(event_log.c.revision))).first() for way in (asc, desc))
        try:
            state = event_from_json(connection.scalar(select(event.c.state).where(event.c.id == event_id)))
        except SQLAlchemyError:
            raise
        except Exception as error:  # As with a journal that was changed from outside.
            yield DataProblem(f"The event '{name}' cannot be read: {cause_of(error)}.")
            continue
        if first is None or first.command:
            gaps[event_id] = "its first entry is"
        elif last is None or last.revision != state.revision:
            gaps[event_id] = "its last entry is"
        if event_id in gaps:
            yield DataProblem(f"The event '{name}' has a gap in its log: {gaps[event_id]} missing.")
        for match in (fixture.match for fixture in state.fixtures()):
            if match.game and match.recorded and match.recorded.scores:
                yield from _differing(connection, match.game, match.recorded.scores, f"the event '{name}'")


def _club_problems(connection: Connection) -> Iterator[DataProblem]:
    recorded = select(club_result.c.game_id, club_result.c.scores).where(club_result.c.game_id.is_not(None))
    for game_id, parts in connection.execute(recorded).all():
        yield from _differing(connection, game_id, [PlayerScore(*part).score for part in parts], "the club's results")


def _differing(connection: Connection, game_id: str, counted: Sequence[int], where: str) -> Iterator[DataProblem]:
    """A game hands its result on, in whichever order of players."""
    own = connection.scalar(select(game.c.scores).where(game.c.id == game_id)) or []
    if sorted(own) != sorted(counted):
        yield DataProblem(f"Game {game_id} is stored as {_scores(own)}, but as {_scores(counted)} in {where}.", game_id)


def _scores(scores: Iterable[int]) -> str:
    return " to ".join(map(str, scores))


def _game_problems(connection: Connection) -> Iterator[DataProblem]:
    for game_id, lost in _gaps(connection, entry.c.game_id, entry.c.seq, 1):
        yield DataProblem(f"Game {game_id} has a gap in its journal: {lost} missing.", game_id)
    own = entry.c.game_id == game.c.id
    last = select(entry.c.id).where(own).order_by(entry.c.seq.desc()).limit(1).scalar_subquery()
    whole = select(func.count() == func.coalesce(func.max(entry.c.seq), 0)).where(own).scalar_subquery()
    summary = (game.c[name] for name in ("id", "revision", "status", "to_move", "scores", "winners"))
    for row in connection.execute(select(*summary, last.label("last")).where(whole).order_by(game.c.created_at)).all():
        if fault := _game_fault(connection, row):
            yield DataProblem(f"Game {row.id} {fault}.", row.id)


def _game_fault(connection: Connection, row: Row[*tuple[Any, ...]]) -> str | None:
    if row.last not in (None, row.revision):
        return "has a gap in its journal: its last entry is missing"
    try:
        stored = games.replay_game(connection, row.id)
    except SQLAlchemyError:
        raise
    except Exception as error:  # A journal that was changed from outside can break the engine in any way.
        return f"cannot be replayed: {cause_of(error)}"
    kept, replayed = _standing(stored.scores, stored.winners), _standing(stored.game.scores, stored.game.winners)
    names = " v ".join(seat.name for seat in stored.game.setup.seats)
    if kept != replayed:
        return f"({names}) is stored as {kept}, but its journal replays as {replayed}"
    if (row.status, row.to_move) != (stored.game.status, stored.game.to_move):
        return f"({names}) is stored at another turn than its journal replays to"
    return None


def _standing(scores: Iterable[int], winners: Iterable[int]) -> str:
    won = " and ".join(f"seat {seat + 1}" for seat in winners)
    return _scores(scores) + (f", won by {won}" if won else ", unfinished")


def _list_problems(connection: Connection) -> Iterator[DataProblem]:
    for row in connection.execute(select(source).where(source.c.state == "saved")).all():
        digest, query = hashlib.sha256(), select(word.c.spelling).where(word.c.source_id == row.id)
        found = connection.scalars(query.order_by(word.c.spelling), execution_options={"yield_per": 5_000})
        for spellings in found.partitions():
            digest.update("".join(f"{spelling}\n" for spelling in spellings).encode())
        if digest.hexdigest() != row.checksum:
            yield DataProblem(f"The word list '{row.name}' no longer holds the words that were imported.")
