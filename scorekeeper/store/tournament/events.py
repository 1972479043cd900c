"""Reading events and their logs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, select

from scorekeeper.core.errors import MalformedError, NotFoundError
from scorekeeper.core.fields import Json
from scorekeeper.core.once import OncePerVersion
from scorekeeper.store.db.checksums import as_stored, checksum_of
from scorekeeper.store.db.database import quick_read, reading
from scorekeeper.store.schema.access import link
from scorekeeper.store.schema.tournament import event as event_table
from scorekeeper.store.schema.tournament import event_log
from scorekeeper.store.words.lists import WordList, list_by_id
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.importing import awaits_takeover
from scorekeeper.tournament.serialization import event_from_json

NO_EVENT = "There is no such tournament."
_MAX_REVISION = 2**31 - 1  # The most that the column holds.
_CACHED_EVENTS = 3

_TAG = select(event_table.c.tag).where(event_table.c.id == bindparam("event_id"))
_EVENT = select(*map(as_stored, event_table.c)).where(event_table.c.id == bindparam("event_id"))


@dataclass(frozen=True)
class StoredEvent:
    """An event with what the store keeps beside it."""

    id: str
    event: Event
    tag: str  # New with every change.
    word_list: WordList | None  # The version that the event chose.
    notes: tuple[str, ...] = ()  # What the director should check in a file that the event was read from.
    put_away: bool = False
    fails_checksum: bool = False  # It has changed on the disk. It opens all the same, and `verify` names it.


@dataclass(frozen=True)
class EventSummary:
    """An event as a list shows it. `step` is the sentence that tells the director what to do next."""

    id: str
    tag: str
    name: str
    date: str | None
    step: str
    finished: bool
    put_away: bool


@dataclass(frozen=True)
class LoggedChange:
    """A line of an event's log, with the field names of the API."""

    revision: int
    command: Json
    match_id: int | None
    words: str
    aftermath: Json  # The ranks that `moved` and the printouts gone `stale`. Empty for a routine change.
    time: str
    role: str
    link_id: str | None
    label: str | None  # That of the sender's link.


_event_cache = OncePerVersion[StoredEvent](_CACHED_EVENTS)


def read_event(connection: Connection, event_id: str) -> StoredEvent:
    """Return an event as this transaction sees it. Each version of it is parsed only once."""

    def load() -> StoredEvent:
        row = connection.execute(_EVENT, {"event_id": event_id}).one()
        word_list = list_by_id(connection, row.word_list_id)
        event, notes = event_from_json(json.loads(row.state)), tuple(json.loads(row.notes))
        fails_checksum = row.row_checksum not in (None, checksum_of(row.state))
        return StoredEvent(row.id, event, row.tag, word_list, notes, row.put_away, fails_checksum)

    return _event_cache.get(event_id, _tag_in(connection.execute(_TAG, {"event_id": event_id}).all()), load)


def keep_event(stored: StoredEvent) -> None:
    """Spare the next reader the parsing of an event that is being stored. If the write fails, nobody has its tag."""
    _event_cache.keep(stored.id, stored.tag, stored)


def get_event(event_id: str) -> StoredEvent:
    with reading() as connection:
        return read_event(connection, event_id)


def tag_of(event_id: str) -> str:
    """Return the event's `tag`, without loading the event."""
    return _tag_in(quick_read(_TAG, event_id=event_id))


def _tag_in(rows: Sequence[Row[Any]]) -> str:
    if not rows:
        raise NotFoundError(NO_EVENT)
    return str(rows[0].tag)


def list_events(*conditions: ColumnElement[bool], most: int | None = None) -> list[EventSummary]:
    """Return the events that meet the conditions, newest first."""
    columns = (event_table.c[name] for name in EventSummary.__annotations__)
    query = select(*columns).where(*conditions).order_by(event_table.c.created_at.desc()).limit(most)
    with reading() as connection:
        return [EventSummary(*row) for row in connection.execute(query)]


def events_under_way(*conditions: ColumnElement[bool], most: int | None = None) -> list[EventSummary]:
    """Return the events that meet the conditions, newest first, without those that are still being set up."""
    return list(islice((each for each in list_events(*conditions) if _is_under_way(each.id, each.tag)), most))


@lru_cache(maxsize=4096)
def _is_under_way(event_id: str, _tag: str) -> bool:
    """Return whether an event is set up and has a published round. It is loaded once for each tag."""
    try:
        event = get_event(event_id).event
    except MalformedError:  # One damaged event must not take the list of the others with it.
        return False
    return event.rounds_published > 0 and not awaits_takeover(event)


def running_events(*, under_way_only: bool = False) -> list[EventSummary]:
    find = events_under_way if under_way_only else list_events
    return find(~event_table.c.finished, ~event_table.c.put_away, most=10)


def events_to_watch() -> list[EventSummary]:
    """Return the events that viewers are offered: the latest few that are under way, finished or not."""
    return events_under_way(~event_table.c.put_away, most=5)


def log_of(
    event_id: str, *, after: int = -1, before: int = _MAX_REVISION, match: int | None = None, most: int | None = None
) -> list[LoggedChange]:
    """Return the changes between two revisions, latest first, and only those to one `match` if that is given."""
    after, before = (max(-1, min(revision, _MAX_REVISION)) for revision in (after, before))
    of_match = [] if match is None else [event_log.c.match_id == match]
    return _read_log(event_id, event_log.c.revision > after, event_log.c.revision < before, *of_match, most=most)


def logged_by(event_id: str, request_id: str) -> list[LoggedChange]:
    """Return what one request changed, in order. It is empty if the request was never stored."""
    return _read_log(event_id, event_log.c.request_id == request_id)[::-1]


def _read_log(event_id: str, *conditions: ColumnElement[bool], most: int | None = None) -> list[LoggedChange]:
    columns = (link.c.label if name == "label" else event_log.c[name] for name in LoggedChange.__annotations__)
    lines = select(*columns).outerjoin_from(event_log, link, link.c.id == event_log.c.link_id)
    query = lines.where(event_log.c.event_id == event_id, *conditions).order_by(event_log.c.revision.desc()).limit(most)
    with reading() as connection:
        return [LoggedChange(*row) for row in connection.execute(query)]
