"""What every command's handler needs: putting a changed part back, stamped with the event's revision."""

from dataclasses import replace
from typing import Any

from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.errors import changed_meanwhile
from scorekeeper.tournament.event import Division, Entrant, Event, Fixture
from scorekeeper.tournament.rounds import Round
from scorekeeper.tournament.tables import numbered


def check_seen(command: Command, revision: int, what: str) -> None:
    """Refuses a command whose sender has not seen the latest change to the thing that it changes."""
    if command.revision is not None and revision > command.revision:
        raise changed_meanwhile(what)


def new_id(event: Event) -> tuple[Event, int]:
    return replace(event, next_id=event.next_id + 1), event.next_id


def with_division(event: Event, division: Division, **changes: Any) -> Event:
    changed = replace(event.division(division.id), **changes)
    return replace(event, divisions=tuple(changed if each.id == division.id else each for each in event.divisions))


def with_entrant(event: Event, entrant: Entrant, **changes: Any) -> Event:
    division, changed = event.division_of(entrant.id), replace(entrant, revision=event.revision, **changes)
    entrants = tuple(changed if each.id == entrant.id else each for each in division.entrants)
    return with_division(event, division, entrants=entrants)


def with_round(event: Event, division: Division, round_: Round) -> Event:
    """The event with a round's pairings changed or added. New matches, whose id is 0, get an id and a table."""
    matches, next_id = [], event.next_id
    for match in round_.matches:
        if not match.id:
            match, next_id = replace(match, id=next_id, revision=event.revision), next_id + 1
        matches.append(match)
    round_ = numbered(event, division, replace(round_, matches=tuple(matches), revision=event.revision))
    return _put(replace(event, next_id=next_id), division, round_)


def with_match(event: Event, fixture: Fixture, **changes: Any) -> Event:
    division, round_, match = fixture
    changed = replace(match, revision=event.revision, **changes)
    if round_ is None:
        playoffs = tuple(changed if each.id == match.id else each for each in division.playoffs)
        return with_division(event, division, playoffs=playoffs)
    matches = sorted((changed if each.id == match.id else each for each in round_.matches), key=lambda each: each.table)
    sit_outs = tuple(
        replace(each, pending=False) if each.pending and changed.result else each for each in round_.sit_outs
    )
    revision = round_.revision if round_.published else event.revision
    return _put(event, division, replace(round_, matches=tuple(matches), sit_outs=sit_outs, revision=revision))


def _put(event: Event, division: Division, round_: Round) -> Event:
    rounds = event.division(division.id).rounds
    return with_division(event, division, rounds=(*rounds[: round_.number - 1], round_, *rounds[round_.number :]))
