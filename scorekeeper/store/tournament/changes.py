"""Making an event and changing it. Every change is a command, which is logged as the changed event is stored."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, insert, update

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import MalformedError, NotFoundError
from scorekeeper.store.access.links import Link
from scorekeeper.store.db.checksums import checksum_of, written_json
from scorekeeper.store.db.database import new_id, now, reading, writing
from scorekeeper.store.db.repeats import find_repeat
from scorekeeper.store.schema.access import link
from scorekeeper.store.schema.games import game
from scorekeeper.store.schema.tournament import event as event_table
from scorekeeper.store.schema.tournament import event_log
from scorekeeper.store.tournament.events import NO_EVENT, StoredEvent, read_event
from scorekeeper.store.tournament.from_club import chosen_word_list, with_house_rules, with_linked_players
from scorekeeper.tournament.commands import attendance, dispatch, pairings, results, roster, setup
from scorekeeper.tournament.commands.base import Command, MatchCommand
from scorekeeper.tournament.event import Event, changed_meanwhile, event_to_json
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round
from scorekeeper.tournament.phrases import round_name
from scorekeeper.tournament.reports.aftermath import aftermath_of
from scorekeeper.tournament.settings import Settings
from scorekeeper.tournament.tables import fixture_at_table
from scorekeeper.wording.tournament.guidance import next_step_notice
from scorekeeper.wording.tournament.log import log_sentence, made_sentence

Change = Command | Callable[[Event], Command]  # A function makes its command from the event at the moment of writing.

# These only add to an event, so they move no rank and put no printout out of date.
_ADDITIONS = (
    pairings.StoreDraft,
    pairings.Publish,
    pairings.TypeRound,
    setup.AddDivision,
    setup.AddRound,
    attendance.CheckIn,
)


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
    with writing() as connection:
        if earlier := find_repeat(connection, event_table, request_id):
            return earlier.id, False
        event = with_linked_players(connection, event)
        stored = StoredEvent(new_id(), event, new_id(), chosen_word_list(connection, event.settings), tuple(notes))
        made = {"id": stored.id, "request_id": request_id, "created_at": now(), "notes": notes, "put_away": False}
        connection.execute(insert(event_table).values(**made, **_changing_columns(stored)))
        _log(connection, stored, Sender(by.role, by.id), part=0, words=first_log_line, command={}, aftermath={})
        apply_changes(connection, stored, changes, Sender(by.role, by.id))
        return stored.id, True


def change_event(
    event_id: str, changes: Change | Sequence[Change], by: Link, request_id: str | None = None, fingerprint: str = ""
) -> tuple[StoredEvent, bool]:
    """Apply all the changes or none. Return the event, and whether it changed: a repeated request changes nothing."""
    changes = changes if isinstance(changes, Sequence) else [changes]
    for change in changes:
        if isinstance(change, results.RecordGame) or (isinstance(change, results.LinkGame) and change.game):
            raise MalformedError("Only a game that is started at its table can give a recorded result.", field="type")
    with writing() as connection:
        stored = read_event(connection, event_id)
        in_event = event_log.c.event_id == event_id
        if find_repeat(connection, event_log, request_id, in_event, is_same=lambda row: row.fingerprint == fingerprint):
            return stored, False
        sender = Sender(by.role, by.id, request_id or new_id(), fingerprint)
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
    for part, change in enumerate(changes):
        before = stored.event
        command = change if isinstance(change, Command) else change(before)
        if isinstance(command, setup.ChangeSettings):
            command = replace(command, changes=with_house_rules(connection, command.changes))
        after = dispatch.apply_command(before, command)
        stored = _update_references(connection, replace(stored, event=after, tag=new_id()), before, command)
        _set_stopped_games_aside(connection, before, after)
        _log(
            connection,
            stored,
            sender,
            part=part,
            words=log_sentence(before, command),
            command=dispatch.command_to_json(command),
            match_id=command.match if isinstance(command, MatchCommand) else None,
            aftermath=_effects_json(before, after, command),
        )
    connection.execute(update(event_table).where(event_table.c.id == stored.id).values(**_changing_columns(stored)))
    return stored


def _update_references(connection: Connection, stored: StoredEvent, before: Event, command: Command) -> StoredEvent:
    """Bring the event's word list, its entrants' players and its tables' links into line with a command."""
    if isinstance(command, setup.ChangeSettings):
        kept = None if "word_list" in command.changes else stored.word_list
        return replace(stored, word_list=chosen_word_list(connection, stored.event.settings, kept))
    if isinstance(command, roster.AddEntrants | attendance.ArriveLate | roster.EditEntrant):
        return replace(stored, event=with_linked_players(connection, stored.event, before))
    if isinstance(command, results.LinkGame):
        of_table = link.c.event_id == stored.id, link.c.match_id == command.match
        connection.execute(update(link).where(*of_table).values(game_id=command.game))
    return stored


def _set_stopped_games_aside(connection: Connection, before: Event, after: Event) -> None:
    """Set aside each game that was forfeited or taken from its table, and bring back one whose forfeit was undone."""
    was_live, is_live = _live_games(before), _live_games(after)
    for game_ids, use in ((was_live - is_live, "set-aside"), (is_live - was_live, "counts")):
        if game_ids:
            connection.execute(update(game).where(game.c.id.in_(game_ids)).values(club_use=use))


def _live_games(event: Event) -> set[str]:
    return {each.match.game for each in event.fixtures() if each.match.game and not each.match.forfeited}


def _effects_json(before: Event, after: Event, command: Command) -> fields.Json:
    """Return the ranks that a command `moved` and the printouts that it made `stale`, unless it was routine."""
    if isinstance(command, _ADDITIONS) or not before.rounds_published:
        return {}
    gives_result = results.ScoresCommand | results.LinkGame | results.Forfeit
    if isinstance(command, gives_result) and not before.fixture(command.match).match.result:
        return {}
    effects = aftermath_of(before, after)
    stale = [printout._asdict() for printout in effects.stale]
    if isinstance(command, attendance.ArriveLate | attendance.Withdraw | attendance.Return):
        return {"stale": stale}  # Coming or going shifts half the field by a place, which is news to nobody.
    moved = [{**move._asdict(), "entrant": move.entrant.id, "name": move.entrant.name} for move in effects.moved]
    return {"stale": stale, "moved": moved}


def _changing_columns(stored: StoredEvent) -> dict[str, Any]:
    event = stored.event
    step = next_step_notice(event)
    state = json.dumps(event_to_json(event))
    # A new checksum would vouch for a figure that changed on the disk, so such an event keeps the one that it fails.
    checksum = {} if stored.fails_checksum else {"row_checksum": checksum_of(state)}
    return {
        "tag": stored.tag,
        "word_list_id": stored.word_list.id if stored.word_list else None,
        "name": event.settings.name,
        "date": event.settings.date,
        "step": step.message,
        "finished": step.code == "finished",
        "state": written_json(state),
        **checksum,
    }


def _log(connection: Connection, stored: StoredEvent, sender: Sender, **columns: Any) -> None:
    line = {"event_id": stored.id, "revision": stored.event.revision, "time": now()}
    connection.execute(insert(event_log).values(**line, **vars(sender), **columns))


def draft_round(
    division_id: int, request: PairingRequest | None = None, revision: int | None = None, number: int | None = None
) -> Change:
    """Return a change that drafts the next round, unless that is not `number` or its draft is past `revision`."""

    def command(event: Event) -> Command:
        division = event.division(division_id)
        if number not in (None, division.next_round):
            raise changed_meanwhile(f"the pairings, so that {round_name(event, division, division.next_round)} is next")
        return replace(pair_next_round(event, division_id, request), revision=revision)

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
