"""Making an event and changing it. Every change is a command, which is logged as the changed event is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, insert, update

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import MalformedError, NotFoundError
from scorekeeper.core.priority import let_others_run
from scorekeeper.store.access.links import Link
from scorekeeper.store.db.database import new_id, now, reading, writing
from scorekeeper.store.db.repeats import find_repeat
from scorekeeper.store.schema.access import link
from scorekeeper.store.schema.games import game
from scorekeeper.store.schema.tournament import event as event_table
from scorekeeper.store.schema.tournament import event_log
from scorekeeper.store.tournament.events import NO_EVENT, StoredEvent, keep_event, read_event
from scorekeeper.store.tournament.from_club import chosen_word_list, with_house_rules, with_linked_players
from scorekeeper.store.tournament.planning import Change, PlannedChanges, changing_columns, plan_changes
from scorekeeper.tournament.commands import attendance, results, roster, setup
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.event import Event, changed_meanwhile
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round
from scorekeeper.tournament.phrases import round_name
from scorekeeper.tournament.settings import Settings
from scorekeeper.tournament.tables import fixture_at_table
from scorekeeper.wording.tournament.log import made_sentence

_TRIES_AHEAD = 3
# These can bring a name that is new.
_NAMING = (roster.AddEntrants, roster.EditEntrant, roster.EditEntrants, attendance.ArriveLate)


@dataclass(frozen=True)
class Sender:
    """Who asked for a change, as the log keeps it."""

    role: str
    link_id: str | None
    request_id: str = field(default_factory=new_id)
    fingerprint: str = ""  # It tells a request that is sent again from another that reuses its id.


def create_event(
    settings: Settings | fields.Json, by: Link, changes: Iterable[Change] = (), request_id: str | None = None
) -> tuple[str, bool]:
    """Make an event from its settings, and return what `add_event` does."""
    with reading() as connection:
        event = setup.new_event(with_house_rules(connection, codec.to_json(settings)))
    return add_event(event, made_sentence(event), by, changes, request_id=request_id)


def add_event(
    event: Event,
    first_log_line: str,
    by: Link,
    changes: Iterable[Change] = (),
    *,
    notes: Sequence[str] = (),
    request_id: str | None = None,
) -> tuple[str, bool]:
    """Store an event and apply `changes`. Return its id, and False if the same request has made it already."""
    with reading() as connection:
        if earlier := find_repeat(connection, event_table, request_id):
            return earlier.id, False
        word_list = chosen_word_list(connection, event.settings)
        first = StoredEvent(new_id(), event, new_id(), word_list, tuple(notes))
        planned = plan_changes(connection, first, changes)
    with writing() as connection:
        if earlier := find_repeat(connection, event_table, request_id):
            return earlier.id, False
        is_from_elsewhere = bool(event.entrants)  # Those of a file or the sample, and not ones that the director added.
        linked = with_linked_players(connection, planned.after.event, None if is_from_elsewhere else event)
        stored = replace(planned.after, event=linked, word_list=chosen_word_list(connection, linked.settings))
        made = {"id": stored.id, "request_id": request_id, "created_at": now(), "notes": notes, "put_away": False}
        connection.execute(insert(event_table).values(**made, **changing_columns(stored)))
        first_line = {"revision": event.revision, "words": first_log_line, "command": {}, "aftermath": {}}
        _log(connection, stored.id, Sender(by.role, by.id), [first_line])
        _log(connection, stored.id, Sender(by.role, by.id), [step.log_line for step in planned.steps])
        return stored.id, True


def change_event(
    event_id: str, changes: Change | Sequence[Change], by: Link, request_id: str | None = None, fingerprint: str = ""
) -> tuple[StoredEvent, bool]:
    """Apply all the changes or none. Return the event, and whether it changed: a repeated request changes nothing."""
    changes = changes if isinstance(changes, Sequence) else [changes]
    for change in changes:
        if isinstance(change, results.RecordGame) or (isinstance(change, results.LinkGame) and change.game):
            raise MalformedError("Only a game that is started at its table can give a recorded result.", field="type")
    sender = Sender(by.role, by.id, request_id or new_id(), fingerprint)

    def is_repeat(connection: Connection) -> bool:
        in_event = event_log.c.event_id == event_id
        return bool(
            find_repeat(connection, event_log, request_id, in_event, is_same=lambda row: row.fingerprint == fingerprint)
        )

    # Pairing a large round takes a while, and every turn waits for a write. So the changes are worked out first, and
    # stored if the event is still as it was. Only when others keep getting in first are they worked out in the write.
    for _ in range(_TRIES_AHEAD):
        with reading() as connection:
            stored = read_event(connection, event_id)
            if is_repeat(connection):
                return stored, False
            planned = plan_changes(connection, stored, changes)
        if planned.after.word_list != stored.word_list:
            break  # A list that nothing uses yet could be deleted before the write.
        with writing() as connection:
            if read_event(connection, event_id).tag == stored.tag:
                return _store(connection, planned, sender), bool(changes)
    with writing() as connection:
        stored = read_event(connection, event_id)
        if is_repeat(connection):
            return stored, False
        return apply_changes(connection, stored, changes, sender), bool(changes)


def put_away(event_id: str, away: bool = True) -> None:
    """Take an event off the home page and the viewers' list, or bring it back. Nothing in it changes."""
    with writing() as connection:
        changed = update(event_table).where(event_table.c.id == event_id).values(put_away=away, tag=new_id())
        if not connection.execute(changed).rowcount:
            raise NotFoundError(NO_EVENT)


def apply_changes(
    connection: Connection, stored: StoredEvent, changes: Iterable[Change], sender: Sender
) -> StoredEvent:
    """Apply and log changes to an event that was read in this transaction, and return it as it is then stored."""
    return _store(connection, plan_changes(connection, stored, changes), sender)


def _store(connection: Connection, planned: PlannedChanges, sender: Sender) -> StoredEvent:
    """Write the changed event and its log, and bring the club's players and its tables' games into line with it."""
    stored, columns = planned.after, planned.columns
    if any(isinstance(step.command, _NAMING) for step in planned.steps):
        stored = replace(stored, event=with_linked_players(connection, stored.event, planned.before.event))
        columns = changing_columns(stored)
    for step in planned.steps:
        if isinstance(step.command, results.LinkGame):
            of_table = link.c.event_id == stored.id, link.c.match_id == step.command.match
            connection.execute(update(link).where(*of_table).values(game_id=step.command.game))
    for game_ids, use in ((planned.stopped_games, "set-aside"), (planned.resumed_games, "counts")):
        if game_ids:
            connection.execute(update(game).where(game.c.id.in_(game_ids)).values(club_use=use))
    _log(connection, stored.id, sender, [step.log_line for step in planned.steps])
    connection.execute(update(event_table).where(event_table.c.id == stored.id).values(**columns))
    keep_event(stored)
    return stored


def _log(connection: Connection, event_id: str, sender: Sender, lines: Sequence[dict[str, Any]]) -> None:
    shared = {"event_id": event_id, "time": now(), **vars(sender)}
    for part, line in enumerate(lines):
        connection.execute(insert(event_log), {"part": part, **shared, **line})


def draft_round(
    division_id: int, request: PairingRequest | None = None, revision: int | None = None, number: int | None = None
) -> Change:
    """Return a change that drafts the next round, unless that is not `number` or its draft is past `revision`."""

    def command(event: Event) -> Command:
        division = event.division(division_id)
        if number not in (None, division.next_round):
            raise changed_meanwhile(f"the pairings, so that {round_name(event, division, division.next_round)} is next")
        return replace(pair_next_round(event, division_id, request, pause=let_others_run), revision=revision)

    return command


def slip_at_table(
    table: int, round_number: int | None, slip: results.EnterResult, *, ask_if_earlier: bool = False
) -> Change:
    """Return the change that enters a slip for whichever match is at its table.

    With `ask_if_earlier`, scores that the table had in an earlier round draw a question.
    """

    def command(event: Event) -> Command:
        fixture = fixture_at_table(event, table, round_number)
        if ask_if_earlier and not slip.confirmed:
            results.ask_about_earlier_slip(event, fixture, slip.scores)
        return replace(slip, match=fixture.match.id)

    return command
