"""Making an event and changing it. Every change is a command, stored in the log with the event that it leaves."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, insert, update

from scorekeeper.core.codec import to_json
from scorekeeper.core.errors import MalformedError, NotFoundError
from scorekeeper.core.fields import Json
from scorekeeper.store.access.links import Link
from scorekeeper.store.db.database import new_id, now, writing
from scorekeeper.store.db.repeats import find_repeat
from scorekeeper.store.schema.access import link
from scorekeeper.store.schema.tournament import event as event_table
from scorekeeper.store.schema.tournament import event_log
from scorekeeper.store.tournament.events import NO_EVENT, StoredEvent, read_event
from scorekeeper.store.tournament.setup import chosen_list, with_house_rules, with_linked_players
from scorekeeper.tournament.commands import base as c
from scorekeeper.tournament.commands.attendance import ArriveLate, CheckIn, Return, Withdraw
from scorekeeper.tournament.commands.dispatch import apply_command, command_to_json
from scorekeeper.tournament.commands.pairings import Publish, StoreDraft, TypeRound
from scorekeeper.tournament.commands.results import Forfeit, LinkGame, RecordGame, ScoresCommand
from scorekeeper.tournament.commands.roster import AddEntrants, EditEntrant
from scorekeeper.tournament.commands.setup import AddDivision, AddRound, ChangeSettings, new_event
from scorekeeper.tournament.event import Event, event_to_json
from scorekeeper.tournament.reports.aftermath import aftermath_of
from scorekeeper.tournament.settings import Settings
from scorekeeper.wording.tournament.guidance import next_step_notice
from scorekeeper.wording.tournament.log import log_sentence

# A command, or how to make one from the event as it is at the moment of writing.
Step = c.Command | Callable[[Event], c.Command]

# These only add to an event, so they put no paper out of date.
_ROUTINE = (StoreDraft, Publish, TypeRound, AddDivision, AddRound, CheckIn)


@dataclass(frozen=True)
class Sender:
    """Who asks for a change. `fingerprint` tells a request sent again from another that reuses its id."""

    request_id: str
    role: str
    link_id: str | None
    fingerprint: str = ""

    @classmethod
    def of(cls, by: Link, request_id: str | None = None, fingerprint: str = "") -> "Sender":
        return cls(request_id or new_id(), by.role, by.id, fingerprint)


def create_event(
    settings: Settings | Json, by: Link, steps: Iterable[Step] = (), request_id: str | None = None
) -> tuple[str, bool]:
    """Make an event, and give its id and whether it is new. The same request again gives the same event."""
    event = new_event(with_house_rules(to_json(settings)))
    return add_event(event, f"Made {event.settings.name}.", by, steps, request_id=request_id)


def add_event(
    event: Event,
    words: str,
    by: Link,
    steps: Iterable[Step] = (),
    *,
    notes: Sequence[str] = (),
    request_id: str | None = None,
) -> tuple[str, bool]:
    """Store an event as it stands, with `words` as the first line of its log, and then apply `steps`."""
    with writing() as connection:
        if earlier := find_repeat(connection, event_table, request_id):
            return earlier.id, False
        event = with_linked_players(connection, event)
        stored = StoredEvent(new_id(), event, new_id(), chosen_list(connection, event.settings), tuple(notes))
        made = {"id": stored.id, "request_id": request_id, "created_at": now(), "notes": notes, "put_away": False}
        connection.execute(insert(event_table).values(**made, **_summary(stored)))
        _log(connection, stored, Sender.of(by), 0, words=words, command={}, aftermath={})
        append(connection, stored, steps, Sender.of(by))
        return stored.id, True


def change_event(
    event_id: str, steps: Step | Sequence[Step], by: Link, request_id: str | None = None, fingerprint: str = ""
) -> tuple[StoredEvent, bool]:
    """Apply all the steps or none, and give the event and whether it changed. The same request again does nothing."""
    steps = steps if isinstance(steps, Sequence) else [steps]
    if any(isinstance(step, RecordGame) or (isinstance(step, LinkGame) and step.game) for step in steps):
        raise MalformedError("Only a game that is started at its table can give a recorded result.", field="type")
    with writing() as connection:
        stored = read_event(connection, event_id)
        in_event = event_log.c.event_id == event_id
        if find_repeat(connection, event_log, request_id, in_event, is_same=lambda row: row.fingerprint == fingerprint):
            return stored, False
        return append(connection, stored, steps, Sender.of(by, request_id, fingerprint)), bool(steps)


def append(connection: Connection, stored: StoredEvent, steps: Iterable[Step], sender: Sender) -> StoredEvent:
    """Apply steps to an event that was read in this transaction."""
    for part, step in enumerate(steps):
        before = stored.event
        command = step if isinstance(step, c.Command) else step(before)
        if isinstance(command, ChangeSettings):
            command = replace(command, changes=with_house_rules(command.changes, connection))
        after = apply_command(before, command)
        stored = _followed(connection, replace(stored, event=after, tag=new_id()), before, command)
        _log(
            connection,
            stored,
            sender,
            part,
            words=log_sentence(before, command),
            command=command_to_json(command),
            match_id=command.match if isinstance(command, c.MatchCommand) else None,
            aftermath=_aftermath(before, after, command),
        )
    connection.execute(update(event_table).where(event_table.c.id == stored.id).values(**_summary(stored)))
    return stored


def _followed(connection: Connection, stored: StoredEvent, before: Event, command: c.Command) -> StoredEvent:
    """Keep in line with a command what lies outside the event: its word list, its players and its tables' links."""
    if isinstance(command, ChangeSettings):
        kept = None if "word_list" in command.changes else stored.word_list
        return replace(stored, word_list=chosen_list(connection, stored.event.settings, kept))
    if isinstance(command, AddEntrants | ArriveLate | EditEntrant):
        return replace(stored, event=with_linked_players(connection, stored.event, before))
    if isinstance(command, LinkGame):
        table = link.c.event_id == stored.id, link.c.match_id == command.match
        connection.execute(update(link).where(*table).values(game_id=command.game))
    return stored


def _aftermath(before: Event, after: Event, command: c.Command) -> Json:
    if isinstance(command, _ROUTINE) or not any(division.published for division in before.divisions):
        return {}
    if isinstance(command, ScoresCommand | LinkGame | Forfeit) and not before.fixture(command.match).match.result:
        return {}
    found = aftermath_of(before, after)
    moved = [{**move._asdict(), "entrant": move.entrant.id, "name": move.entrant.name} for move in found.moved]
    stale = {"stale": [page._asdict() for page in found.stale]}
    # Coming or going shifts half the field by a place, which is news to nobody.
    return stale if isinstance(command, ArriveLate | Withdraw | Return) else stale | {"moved": moved}


def _summary(stored: StoredEvent) -> dict[str, Any]:
    event, step = stored.event, next_step_notice(stored.event)
    return {
        "tag": stored.tag,
        "word_list_id": stored.word_list.id if stored.word_list else None,
        "name": event.settings.name,
        "date": event.settings.date,
        "step": step.message,
        "finished": step.code == "finished",
        "state": event_to_json(event),
    }


def _log(connection: Connection, stored: StoredEvent, sender: Sender, part: int, **values: Any) -> None:
    place = {"event_id": stored.id, "revision": stored.event.revision, "part": part, "time": now()}
    connection.execute(insert(event_log).values(**place, **vars(sender), **values))


def put_away(event_id: str, away: bool = True) -> None:
    """Take an event off the home page and the viewers' list, or bring it back. Nothing in it changes."""
    with writing() as connection:
        changed = update(event_table).where(event_table.c.id == event_id).values(put_away=away, tag=new_id())
        if not connection.execute(changed).rowcount:
            raise NotFoundError(NO_EVENT)
