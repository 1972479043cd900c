"""A recount's row: reading it, and keeping what is typed."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, select, update

from scorekeeper.core.codec import from_stored_json, to_json
from scorekeeper.core.errors import ConflictError, NotFoundError, RuleError
from scorekeeper.game.desk.papers import Papers
from scorekeeper.game.game import GameDetails
from scorekeeper.game.serialization import setup_from_json, setup_to_json
from scorekeeper.game.setup import Setup
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.desk import recount, recount_photo

_HAS_PHOTO = select(recount_photo.c.recount_id).where(recount_photo.c.recount_id == recount.c.id).exists()
_RECOUNTS = select(recount, _HAS_PHOTO.label("has_photo"))


@dataclass(frozen=True)
class RecountSubject:
    """What a recount is attached to: a match, a typed club result, or a game scored by points, perhaps a match's."""

    event_id: str | None = None
    match_id: int | None = None
    entrants: tuple[int, ...] = ()  # The match's entrant for each of the recount's players.
    result_id: str | None = None
    points_game_id: str | None = None

    @property
    def is_attached(self) -> bool:
        return self != RecountSubject()


@dataclass(frozen=True)
class StoredRecount:
    """A recount at any stage. Its `setup` has the players in the order of their names, and not of play."""

    id: str
    setup: Setup
    details: GameDetails
    papers: Papers
    subject: RecountSubject
    game_id: str | None
    game_seq: int | None
    has_photo: bool

    @property
    def is_saved(self) -> bool:
        """Whether its game is as the papers have it. One that has been opened again has a game, but is not saved."""
        return self.game_seq is not None

    @property
    def seated(self) -> Setup:
        return self.papers.seated(self.setup)

    @property
    def setup_is_fixed(self) -> bool:
        """Whether the players and the rules are those of a stored game or a match, and so cannot be changed."""
        return bool(self.game_id or self.subject.event_id or self.subject.points_game_id)


def recount_from(row: Row[Any]) -> StoredRecount:
    subject = RecountSubject(row.event_id, row.match_id, tuple(row.entrants), row.result_id, row.points_game_id)
    papers = from_stored_json(Papers, row.papers, "papers")
    setup, details = setup_from_json(row.setup), GameDetails(**row.details)
    return StoredRecount(row.id, setup, details, papers, subject, row.game_id, row.game_seq, bool(row.has_photo))


def read_recount(connection: Connection, recount_id: str) -> StoredRecount:
    row = connection.execute(_RECOUNTS.where(recount.c.id == recount_id)).first()
    if row is None:
        raise NotFoundError("There is no such recount.")
    return recount_from(row)


def get_recount(recount_id: str) -> StoredRecount:
    with reading() as connection:
        return read_recount(connection, recount_id)


def latest_recounts(most: int, *, of_events: bool) -> list[StoredRecount]:
    """Return the recounts that were begun last. Without `of_events`, those of tournaments' matches are left out."""
    query = _RECOUNTS if of_events else _RECOUNTS.where(recount.c.event_id.is_(None))
    with reading() as connection:
        return list(map(recount_from, connection.execute(query.order_by(recount.c.created_at.desc()).limit(most))))


def recount_of_match(event_id: str, match_id: int) -> str | None:
    return _find((recount.c.event_id == event_id) & (recount.c.match_id == match_id))


def recount_of_result(result_id: str) -> str | None:
    return _find(recount.c.result_id == result_id)


def recount_of_game(game_id: str) -> str | None:
    """Return the id of the recount that made this game, or that completes it."""
    return _find((recount.c.game_id == game_id) | (recount.c.points_game_id == game_id))


def _find(condition: ColumnElement[bool]) -> str | None:
    with reading() as connection:
        found: str | None = connection.scalar(select(recount.c.id).where(condition))
        return found


def write_columns(connection: Connection, recount_id: str, **columns: object) -> None:
    connection.execute(update(recount).where(recount.c.id == recount_id).values(**columns))


def change_papers(recount_id: str, change: Callable[[Papers], Papers]) -> StoredRecount:
    """Change what is typed, as it stands at the moment of writing. A saved recount that changes is saved no longer."""
    with writing() as connection:
        stored = read_recount(connection, recount_id)
        papers = change(stored.papers)
        if stored.game_id and papers.first != stored.papers.first:
            raise ConflictError("stale", "This recount has been saved as a game, so who went first cannot change.")
        if papers != stored.papers:
            write_columns(connection, recount_id, papers=to_json(papers), game_seq=None)
        return read_recount(connection, recount_id)


def change_setup(recount_id: str, setup: Setup, details: GameDetails) -> None:
    """Give a recount other names, handicaps, rules or day. What is typed stays, though questions are asked again."""
    with writing() as connection:
        stored = read_recount(connection, recount_id)
        if stored.setup_is_fixed:
            raise RuleError("bad-setup", "The players and the rules of this recount can no longer be changed.")
        same_count = (setup.rules, setup.handicaps) == (stored.setup.rules, stored.setup.handicaps)
        papers = stored.papers if same_count else stored.papers.without_answers()
        papers = papers.for_players(len(setup.seats))
        write_columns(
            connection, recount_id, setup=setup_to_json(setup), details=asdict(details), papers=to_json(papers)
        )


def discard_recount(recount_id: str) -> None:
    """Delete a recount that was never saved, with its photograph. Doing so twice changes nothing."""
    with writing() as connection:
        if connection.scalar(select(recount.c.game_id).where(recount.c.id == recount_id)):
            raise RuleError("recorded", "This recount has been saved as a game, so it is kept.")
        connection.execute(delete(recount_photo).where(recount_photo.c.recount_id == recount_id))
        connection.execute(delete(recount).where(recount.c.id == recount_id))
