"""Checking that the stored data is whole, and that each result is what its journal gives."""

import hashlib
from base64 import b64decode
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from sqlalchemy import JSON, Boolean, Connection, Float, Integer, Row, Table, bindparam, func, literal, select
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.club.results import PlayerScore
from scorekeeper.core.codec import from_stored_json
from scorekeeper.core.errors import DamagedError, DatabaseError, MalformedError, cause_of
from scorekeeper.store.db.database import metadata, reading
from scorekeeper.store.desk.recounts import read_recount
from scorekeeper.store.games.loading import replay_game
from scorekeeper.store.schema.club import club_result
from scorekeeper.store.schema.desk import recount, recount_photo
from scorekeeper.store.schema.games import entry, game
from scorekeeper.store.schema.tournament import event, event_log, rating_list
from scorekeeper.store.schema.words import source, word
from scorekeeper.tournament.event import event_from_json
from scorekeeper.tournament.rating_lists import ListedPlayer

# What SQLite's `typeof` may say of a value in each type of column. The other columns hold text.
_STORED_AS = {Boolean: ["integer"], Integer: ["integer"], Float: ["real", "integer"], JSON: ["text", "integer", "real"]}


class DataProblem(NamedTuple):
    text: str  # A whole sentence.
    game_id: str | None = None  # The game that it is about, if any.


class Verification(NamedTuple):
    games: int  # How many were checked.
    problems: list[DataProblem]


def verify() -> Verification:
    """Check everything, in one snapshot. Nothing is changed."""
    try:
        with reading() as connection:
            damage = list(_damage(connection))
            if not damage:
                checks = (
                    _game_problems,
                    _event_problems,
                    _club_problems,
                    _recount_problems,
                    _rating_list_problems,
                    _word_list_problems,
                )
                problems = [problem for check in checks for problem in check(connection)]
                return Verification(connection.execute(select(func.count(game.c.id))).scalar_one(), problems)
    except DamagedError as error:
        damage = [error.cause]
    return Verification(0, [DataProblem(f"The database is damaged: {cause}.") for cause in damage])


def _damage(connection: Connection) -> Iterator[str]:
    """Yield what is wrong with the database's pages, the types of its values, and its foreign keys."""
    if connection.dialect.name == "sqlite":
        verdicts = connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars().all()
        if verdicts != ["ok"]:
            yield from (verdict.splitlines()[-1] for verdict in verdicts)
            return
        yield from wrongly_typed_columns(connection, metadata.sorted_tables)
    for table in metadata.sorted_tables:
        # Counting each column reads every row, which is all that PostgreSQL lets its users check.
        connection.execute(select(*map(func.count, table.c)))
        for key in table.foreign_key_constraints:
            referred = key.referred_table.alias()
            parent = select(referred).where(*(referred.c[part.column.name] == part.parent for part in key.elements))
            if _has_row(connection, table, ~parent.exists(), *(column.is_not(None) for column in key.columns)):
                yield f"a row of '{table.name}' refers to one that '{key.referred_table.name}' lacks"


def wrongly_typed_columns(connection: Connection, tables: Iterable[Table]) -> Iterator[str]:
    """Yield a phrase for each column that holds a value of another type, which SQLite allows."""
    for table in tables:
        for column in table.c:
            allowed = next((names for kind, names in _STORED_AS.items() if isinstance(column.type, kind)), ["text"])
            is_wrong: Any = func.typeof(column).not_in(allowed)
            if isinstance(column.type, JSON):
                is_wrong |= func.json_valid(column) == 0
            if _has_row(connection, table, func.typeof(column) != "null", is_wrong):
                yield f"'{table.name}.{column.name}' holds a value of the wrong kind"


def _has_row(connection: Connection, table: Table, *conditions: Any) -> bool:
    return bool(connection.scalar(select(literal(1)).select_from(table).where(*conditions).limit(1)))


def _gaps(numbers: Iterable[int]) -> Iterator[str]:
    """Yield a phrase for each place where the rising numbers of some entries skip."""
    for before, after in pairwise(numbers):
        if after == before + 2:
            yield f"entry {before + 1} is missing"
        elif after > before + 2:
            yield f"entries {before + 1} to {after - 1} are missing"


def _game_problems(connection: Connection) -> Iterator[DataProblem]:
    summaries = select(game.c.id, game.c.revision, game.c.status, game.c.to_move).order_by(game.c.created_at)
    journal = select(entry.c.seq, entry.c.id).where(entry.c.game_id == bindparam("game_id")).order_by(entry.c.seq)
    for row in connection.execute(summaries).all():
        entries = connection.execute(journal, {"game_id": row.id}).all()
        gaps = list(_gaps([0, *(each.seq for each in entries)]))
        if entries and entries[-1].id != row.revision:
            gaps.append("its last entry is missing")
        for gap in gaps:
            yield DataProblem(f"Game {row.id} has a gap in its journal: {gap}.", row.id)
        if not gaps and (fault := _game_fault(connection, row)):
            yield DataProblem(f"Game {row.id} {fault}.", row.id)


def _game_fault(connection: Connection, row: Row[*tuple[Any, ...]]) -> str | None:
    """Return how a game's stored summary differs from its journal, or None if they agree."""
    try:
        stored = replay_game(connection, row.id)
    except (SQLAlchemyError, DatabaseError):
        raise
    except Exception as error:  # A journal that was changed from outside can break the engine in any way.
        return f"cannot be replayed: {cause_of(error)}"
    stored_result = _result_phrase(stored.scores, stored.winners)
    replayed_result = _result_phrase(stored.game.scores, stored.game.winners)
    names = " v ".join(seat.name for seat in stored.game.setup.seats)
    if stored_result != replayed_result:
        return f"({names}) is stored as {stored_result}, but its journal replays as {replayed_result}"
    if (row.status, row.to_move) != (stored.game.status, stored.game.to_move):
        return f"({names}) is stored at another turn than its journal replays to"
    return None


def _event_problems(connection: Connection) -> Iterator[DataProblem]:
    for event_id, name in connection.execute(select(event.c.id, event.c.name)).all():
        try:
            state = event_from_json(connection.scalar(select(event.c.state).where(event.c.id == event_id)))
        except SQLAlchemyError:
            raise
        except Exception as error:  # An event that was changed from outside can break its reader in any way.
            yield DataProblem(f"The event '{name}' cannot be read: {cause_of(error)}.")
            continue
        if gap := _gap_in_log(connection, event_id, state.revision):
            yield DataProblem(f"The event '{name}' has a gap in its log: {gap}.")
        for match in (fixture.match for fixture in state.fixtures()):
            if match.game and match.recorded and match.recorded.scores:
                yield from _score_problems(connection, match.game, match.recorded.scores, f"the event '{name}'")


def _gap_in_log(connection: Connection, event_id: str, revision: int) -> str | None:
    query = select(event_log.c.revision, event_log.c.command).where(event_log.c.event_id == event_id)
    log = connection.execute(query.order_by(event_log.c.revision)).all()
    if not log or log[0].command:  # The first entry is the event's making, which has no command.
        return "its first entry is missing"
    if log[-1].revision != revision:
        return "its last entry is missing"
    return next(_gaps(row.revision for row in log), None)


def _club_problems(connection: Connection) -> Iterator[DataProblem]:
    recorded = select(club_result.c.game_id, club_result.c.scores).where(club_result.c.game_id.is_not(None))
    for game_id, players in connection.execute(recorded).all():
        scores = [PlayerScore(*player).score for player in players]
        yield from _score_problems(connection, game_id, scores, "the club's results")


def _recount_problems(connection: Connection) -> Iterator[DataProblem]:
    for recount_id in connection.scalars(select(recount.c.id).order_by(recount.c.created_at)).all():
        try:
            read_recount(connection, recount_id)
            b64decode(
                connection.scalar(select(recount_photo.c.jpeg).filter_by(recount_id=recount_id)) or "", validate=True
            )
        except SQLAlchemyError:
            raise
        except Exception as error:  # A recount that was changed from outside can break its reader in any way.
            yield DataProblem(f"Recount {recount_id} cannot be read: {cause_of(error)}.")


def _rating_list_problems(connection: Connection) -> Iterator[DataProblem]:
    for row in connection.execute(select(rating_list.c.federation, rating_list.c.players)).all():
        try:
            from_stored_json(list[ListedPlayer], row.players, "players")
        except MalformedError:
            yield DataProblem(f"The rating list of {row.federation} cannot be read. Remove it, or load it again.")


def _score_problems(connection: Connection, game_id: str, counted: Sequence[int], where: str) -> Iterator[DataProblem]:
    """Compare a game's scores with those that an event or the club counts, which may be in another order."""
    own = connection.scalar(select(game.c.scores).where(game.c.id == game_id)) or []
    if sorted(own) != sorted(counted):
        text = f"Game {game_id} is stored as {_scores_phrase(own)}, but as {_scores_phrase(counted)} in {where}."
        yield DataProblem(text, game_id)


def _word_list_problems(connection: Connection) -> Iterator[DataProblem]:
    for row in connection.execute(select(source).where(source.c.state == "saved")).all():
        query = select(word.c.spelling).where(word.c.source_id == row.id).order_by(word.c.spelling)
        digest = hashlib.sha256()
        for spellings in connection.scalars(query, execution_options={"yield_per": 5_000}).partitions():
            digest.update("".join(f"{spelling}\n" for spelling in spellings).encode())
        if digest.hexdigest() != row.checksum:
            yield DataProblem(f"The word list '{row.name}' no longer holds the words that were imported.")


def _scores_phrase(scores: Iterable[int]) -> str:
    return " to ".join(map(str, scores))


def _result_phrase(scores: Iterable[int], winners: Iterable[int]) -> str:
    seats = " and ".join(f"seat {seat + 1}" for seat in winners)
    return _scores_phrase(scores) + (f", won by {seats}" if seats else ", unfinished")
