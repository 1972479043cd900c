"""Working out what some commands would do to an event, and what there would be to store. Nothing here writes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection

from scorekeeper.core import fields
from scorekeeper.core.priority import let_others_run
from scorekeeper.store.db.checksums import checksum_of, written_json
from scorekeeper.store.db.database import new_id
from scorekeeper.store.tournament.events import StoredEvent
from scorekeeper.store.tournament.from_club import chosen_word_list, with_house_rules
from scorekeeper.tournament.commands import attendance, dispatch, pairings, results, setup
from scorekeeper.tournament.commands.base import Command, MatchCommand
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports.aftermath import aftermath_of
from scorekeeper.tournament.serialization import event_to_json_text
from scorekeeper.wording.tournament.guidance import next_step_notice
from scorekeeper.wording.tournament.log import log_sentence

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


class PlannedStep(NamedTuple):
    """A command, and its own columns of the event's log."""

    command: Command
    log_line: dict[str, Any]


@dataclass(frozen=True)
class PlannedChanges:
    """An event before and after some steps. `columns` are those of its row that change."""

    before: StoredEvent
    after: StoredEvent
    steps: list[PlannedStep]
    columns: dict[str, Any]
    stopped_games: set[str]  # Those that were forfeited, or taken from their tables.
    resumed_games: set[str]  # Those that are in play, and were not.


def plan_changes(connection: Connection, before: StoredEvent, changes: Iterable[Change]) -> PlannedChanges:
    after, steps = before, []
    for change in changes:
        event = after.event
        command = change if isinstance(change, Command) else change(event)
        if isinstance(command, setup.ChangeSettings):
            command = replace(command, changes=with_house_rules(connection, command.changes))
        after = replace(after, event=dispatch.apply_command(event, command), tag=new_id())
        if isinstance(command, setup.ChangeSettings):
            kept = None if "word_list" in command.changes else after.word_list
            after = replace(after, word_list=chosen_word_list(connection, after.event.settings, kept))
        steps.append(PlannedStep(command, _log_line(event, after.event, command)))
        let_others_run()
    were_live, are_live = _live_games(before.event), _live_games(after.event)
    return PlannedChanges(before, after, steps, changing_columns(after), were_live - are_live, are_live - were_live)


def changing_columns(stored: StoredEvent) -> dict[str, Any]:
    event = stored.event
    step = next_step_notice(event)
    let_others_run()
    state = event_to_json_text(event)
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


def _live_games(event: Event) -> set[str]:
    return {str(each.match.game) for each in event.fixtures(lambda match: match.game and not match.forfeited)}


def _log_line(before: Event, after: Event, command: Command) -> dict[str, Any]:
    return {
        "revision": after.revision,
        "words": log_sentence(before, command),
        "command": dispatch.command_to_json(command),
        "match_id": command.match if isinstance(command, MatchCommand) else None,
        "aftermath": _effects_json(before, after, command),
    }


def _effects_json(before: Event, after: Event, command: Command) -> fields.Json:
    """Return the ranks that a command `moved` and the printouts that it made `stale`, unless it was routine."""
    if isinstance(command, _ADDITIONS) or not before.rounds_published:
        return {}
    gives_result = results.ScoresCommand | results.LinkGame | results.Forfeit
    if isinstance(command, gives_result) and not before.fixture(command.match).match.result:
        return {}
    effects = aftermath_of(before, after, let_others_run)
    stale = [printout._asdict() for printout in effects.stale]
    if isinstance(command, attendance.ArriveLate | attendance.Withdraw | attendance.Return):
        return {"stale": stale}  # Coming or going shifts half the field by a place, which is news to nobody.
    moved = [{**move._asdict(), "entrant": move.entrant.id, "name": move.entrant.name} for move in effects.moved]
    return {"stale": stale, "moved": moved}
