"""What all commands share: their base classes, and putting a changed part back into its event.

A part that is put back is stamped with the event's revision, which is how a later conflict is noticed.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from scorekeeper.core.codec import from_json, to_json
from scorekeeper.tournament.errors import changed_meanwhile
from scorekeeper.tournament.event import Division, Entrant, EntrantStatus, Event, Fixture
from scorekeeper.tournament.fields import Id, RoundNumber
from scorekeeper.tournament.phrases import match_name
from scorekeeper.tournament.rounds import Round
from scorekeeper.tournament.tables import with_table_numbers

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Command(ABC):
    """One change to an event. `revision` is the event's, as the sender last saw it."""

    revision: Id | None = None

    @abstractmethod
    def handle(self, event: Event) -> Event:
        """Return the changed event. `apply_command` has checked the fields, and given `event` its new revision."""

    def check_seen(self, changed_at: int, what: str) -> None:
        """Refuse the command if its sender has not seen the revision at which `what` last changed."""
        if self.revision is not None and changed_at > self.revision:
            raise changed_meanwhile(what)


@dataclass(frozen=True)
class RoundCommand(Command):
    """A command about one round of a division."""

    division: Id
    round: RoundNumber


@dataclass(frozen=True)
class MatchCommand(Command):
    """A command about one match."""

    match: Id

    def seen_fixture(self, event: Event) -> Fixture:
        """Return the command's match, which must not have changed since the sender saw it."""
        fixture = event.fixture(self.match)
        self.check_seen(fixture.match.revision, match_name(fixture))
        return fixture


def patched(value: T, changes: Mapping[str, object]) -> T:
    """Return a dataclass with some of its fields read afresh from JSON."""
    return from_json(type(value), to_json(value) | dict(changes), "changes")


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
