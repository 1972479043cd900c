"""Reading events and their logs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.fields import Json
from scorekeeper.store.db.database import reading
from scorekeeper.store.schema.access import link
from scorekeeper.store.schema.tournament import event as event_table
from scorekeeper.store.schema.tournament import event_log
from scorekeeper.store.words.lists import WordList, list_by_id
from scorekeeper.tournament.event import Event, event_from_json

NO_EVENT = "There is no such tournament."


@dataclass(frozen=True)
class StoredEvent:
    """An event as of one `tag`, with the version of the word list that it chose."""

    id: str
    event: Event
    tag: str
    word_list: WordList | None
    notes: tuple[str, ...] = ()
    put_away: bool = False


@dataclass(frozen=True)
class EventSummary:
    """An event in one line. Its next `step` is for the director."""

    id: str
    tag: str
    name: str
    date: str | None
    step: str
    finished: bool
    put_away: bool


@dataclass(frozen=True)
class LoggedChange:
    """One change. `aftermath` has the ranks that `moved` and the pages gone `stale`, where it changed either."""

    revision: int
    command: Json
    match_id: int | None
    words: str
    aftermath: Json
    time: str
    role: str
    link_id: str | None
    label: str | None


def read_event(connection: Connection, event_id: str) -> StoredEvent:
    row = connection.execute(select(event_table).where(event_table.c.id == event_id)).first()
    if row is None:
        raise NotFoundError(NO_EVENT)
    word_list = list_by_id(connection, row.word_list_id)
    return StoredEvent(row.id, event_from_json(row.state), row.tag, word_list, tuple(row.notes), row.put_away)


def get_event(event_id: str) -> StoredEvent:
    with reading() as connection:
        return read_event(connection, event_id)


def tag_of(event_id: str) -> str:
    """What changes whenever the event does. Asking loads nothing else."""
    with reading() as connection:
        tag: str | None = connection.scalar(select(event_table.c.tag).where(event_table.c.id == event_id))
    if tag is None:
        raise NotFoundError(NO_EVENT)
    return tag


def list_events(*conditions: ColumnElement[bool], most: int | None = None) -> list[EventSummary]:
    """Newest first."""
    columns = (event_table.c[name] for name in EventSummary.__annotations__)
    query = select(*columns).where(*conditions).order_by(event_table.c.created_at.desc()).limit(most)
    with reading() as connection:
        return [EventSummary(*row) for row in connection.execute(query)]


def running_events() -> list[EventSummary]:
    return list_events(~event_table.c.finished, ~event_table.c.put_away, most=10)


def events_to_watch() -> list[EventSummary]:
    """Those that viewers are offered: the latest few, finished or not."""
    return list_events(~event_table.c.put_away, most=5)


def read_log(connection: Connection, event_id: str, *conditions: Any, most: int | None = None) -> list[LoggedChange]:
    columns = (link.c.label if name == "label" else event_log.c[name] for name in LoggedChange.__annotations__)
    query = (
        select(*columns)
        .outerjoin_from(event_log, link, link.c.id == event_log.c.link_id)
        .where(event_log.c.event_id == event_id, *conditions)
    )
    return [LoggedChange(*row) for row in connection.execute(query.order_by(event_log.c.revision.desc()).limit(most))]


def log_of(
    event_id: str, *, after: int = -1, before: int = 2**31 - 1, match: int | None = None, most: int | None = None
) -> list[LoggedChange]:
    """The changes between two revisions, latest first."""
    after, before = (max(-1, min(each, 2**31 - 1)) for each in (after, before))
    about = [] if match is None else [event_log.c.match_id == match]
    with reading() as connection:
        between = event_log.c.revision > after, event_log.c.revision < before
        return read_log(connection, event_id, *between, *about, most=most)


def logged_by(event_id: str, request_id: str) -> Sequence[LoggedChange]:
    """What one request changed, in order. Nothing, if it was never stored."""
    with reading() as connection:
        return read_log(connection, event_id, event_log.c.request_id == request_id)[::-1]
