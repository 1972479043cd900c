"""Putting a changed part back into its event, stamped with the event's revision."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from scorekeeper.tournament.event import Division, Entrant, EntrantStatus, Event, Fixture
from scorekeeper.tournament.rounds import Round
from scorekeeper.tournament.tables import with_table_numbers


def with_division(event: Event, division: Division, **changes: Any) -> Event:
    """Return the event with some fields of a division changed. The rest stay as the event has them now."""
    changed = replace(event.division(division.id), **changes)
    return replace(event, divisions=tuple(changed if each.id == division.id else each for each in event.divisions))


def with_entrant(event: Event, entrant: Entrant, **changes: Any) -> Event:
    division = event.division_of(entrant.id)
    changed = replace(entrant, revision=event.revision, **changes)
    entrants = tuple(changed if each.id == entrant.id else each for each in division.entrants)
    return with_division(event, division, entrants=entrants)


def with_status(event: Event, entrants: Collection[int], status: EntrantStatus) -> Event:
    def changed(entrant: Entrant) -> Entrant:
        return replace(entrant, status=status, revision=event.revision) if entrant.id in entrants else entrant

    divisions = tuple(replace(each, entrants=tuple(map(changed, each.entrants))) for each in event.divisions)
    return replace(event, divisions=divisions)


def with_round(event: Event, division: Division, round_: Round) -> Event:
    """Return the event with a round's pairings changed or added. New matches, whose id is 0, get an id and a table."""
    matches = []
    next_id = event.next_id
    for match in round_.matches:
        if not match.id:
            match = replace(match, id=next_id, revision=event.revision)
            next_id += 1
        matches.append(match)
    round_ = with_table_numbers(event, division, replace(round_, matches=tuple(matches), revision=event.revision))
    return _put_round(replace(event, next_id=next_id), division, round_)


def with_match(event: Event, fixture: Fixture, **changes: Any) -> Event:
    """Return the event with some fields of a match changed. A published round keeps its revision."""
    division, round_, match = fixture
    changed = replace(match, revision=event.revision, **changes)
    if round_ is None:
        playoffs = tuple(changed if each.id == match.id else each for each in division.playoffs)
        return with_division(event, division, playoffs=playoffs)
    matches = sorted((changed if each.id == match.id else each for each in round_.matches), key=lambda each: each.table)
    sit_outs = round_.sit_outs
    if changed.result:
        sit_outs = tuple(replace(each, pending=False) if each.pending else each for each in sit_outs)
    revision = round_.revision if round_.published else event.revision
    return _put_round(event, division, replace(round_, matches=tuple(matches), sit_outs=sit_outs, revision=revision))


def _put_round(event: Event, division: Division, round_: Round) -> Event:
    rounds = event.division(division.id).rounds
    return with_division(event, division, rounds=(*rounds[: round_.number - 1], round_, *rounds[round_.number :]))
