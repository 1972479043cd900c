"""Commands about who is entered."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.tournament.codec import patched
from scorekeeper.tournament.commands.attendance import Return, Withdraw
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.commands.editing import check_seen, with_division, with_entrant, with_round
from scorekeeper.tournament.commands.seating import sat_out, vacated
from scorekeeper.tournament.commands.setup import AddDivision, add_division
from scorekeeper.tournament.event import Division, Entrant, Event, PlayerDetails
from scorekeeper.tournament.fields import MAX_ENTRANTS, Id, MissedRoundKind, OptionalName
from scorekeeper.tournament.rounds import SitOut


def particulars(person: PlayerDetails) -> dict[str, Any]:
    return {field.name: getattr(person, field.name) for field in fields(PlayerDetails)}


def with_players(event: Event, player_of: Callable[[Entrant], str | None]) -> Event:
    """The event with each entrant's `player` as storage gives it, as after an import or a merge. No revision moves."""
    for division in event.divisions:
        entrants = tuple(replace(entrant, player=player_of(entrant)) for entrant in division.entrants)
        event = with_division(event, division, entrants=entrants)
    return event


@dataclass(frozen=True)
class EditEntrant(Command):
    """Gives new values to some fields of `Person`, such as a fixed `table`."""

    entrant: Id
    changes: Mapping[str, object]


@dataclass(frozen=True)
class MoveEntrant(Command):
    """Moves someone who has had no match to another division."""

    entrant: Id
    division: Id


@dataclass(frozen=True)
class RemoveEntrant(Command):
    """Removes someone who has had no match."""

    entrant: Id


def entrant_to_change(event: Event, command: EditEntrant | MoveEntrant | RemoveEntrant | Withdraw | Return) -> Entrant:
    entrant = event.entrant(command.entrant)
    check_seen(command, entrant.revision, f"the entry of {entrant.name}")
    return entrant


def _check_distinct(others: Iterable[PlayerDetails], people: Iterable[PlayerDetails]) -> None:
    def marks(person: PlayerDetails) -> list[tuple[str, object]]:
        held = {"name": name_key(person.name), "player": person.player, "table": person.table}
        return [mark for mark in held.items() if mark[1]]

    holders = {mark: person for person in others for mark in marks(person)}
    for person in people:
        for mark in marks(person):
            if (holder := holders.get(mark)) and mark[0] == "table":
                raise RuleError(
                    "table-taken", f"Table {person.table} is already fixed for {holder.name}.", field="table"
                )
            if holder:
                message = f"{holder.name} is already entered. For another person of that name, add an initial."
                raise RuleError("name-taken", message, field="name")
            holders[mark] = person


def enrolled(
    event: Event, division: Division, people: Sequence[PlayerDetails], present: bool, missed: MissedRoundKind
) -> Event:
    """The event with new entrants at the end of a division."""
    _check_distinct(event.entrants, people)
    entrants = [
        Entrant(**particulars(person), id=id_, status="active" if present else "entered", missed=missed)
        for id_, person in enumerate(people, event.next_id)
    ]
    return _joined(replace(event, next_id=event.next_id + len(people)), division, entrants)


def _joined(event: Event, division: Division, entrants: Sequence[Entrant]) -> Event:
    if len(event.entrants) + len(entrants) > MAX_ENTRANTS:
        raise MalformedError(f"An event has at most {MAX_ENTRANTS:,} players.", field="entries")
    missed = [SitOut(entrant.id, entrant.missed) for entrant in entrants]
    rounds = tuple(sat_out(each, missed) if each.published else each for each in division.rounds)
    stamped = tuple(replace(entrant, revision=event.revision) for entrant in entrants)
    return with_division(event, division, entrants=division.entrants + stamped, rounds=rounds)


@dataclass(frozen=True)
class RosterEntry(PlayerDetails):
    """A person on an entry list, with the name of a division, which is made if the event lacks it."""

    division: OptionalName = ""


@dataclass(frozen=True)
class AddEntrants(Command):
    """Adds all of an entry list or none. `division` takes those who name none; `present` checks them in."""

    entries: tuple[RosterEntry, ...]
    division: Id | None = None
    present: bool = False


def add_entrants(event: Event, command: AddEntrants) -> Event:
    if not command.entries:
        raise MalformedError("'entries' must list at least one player.", field="entries")
    groups: dict[str, tuple[str, list[PlayerDetails]]] = {}
    for entry in command.entries:
        name = entry.division or _default_division(event, command, entry)
        groups.setdefault(name_key(name), (name, []))[1].append(entry)
    # The one empty division of a new event only held the plan, if the list names others.
    spare = [each for each in event.divisions if name_key(each.name) not in groups and not each.entrants]
    spare = spare if len(event.divisions) == 1 and spare and not spare[0].prizes else []
    for key, (name, people) in groups.items():
        if all(name_key(each.name) != key for each in event.divisions):
            event = add_division(event, AddDivision(name))
        division = next(each for each in event.divisions if name_key(each.name) == key)
        event = enrolled(event, division, people, command.present, "forfeit")
    return replace(event, divisions=event.divisions[len(spare) :])


def _default_division(event: Event, command: AddEntrants, entry: RosterEntry) -> str:
    if command.division is not None:
        return event.division(command.division).name
    if len(event.divisions) > 1:
        raise RuleError("division-needed", f"Choose a division for {entry.name}.", field="division")
    return event.divisions[0].name if event.divisions else "A"


def edit_entrant(event: Event, command: EditEntrant) -> Event:
    entrant = entrant_to_change(event, command)
    person = patched(PlayerDetails(**particulars(entrant)), command.changes)
    # A file may have brought two players of one name; they can still be edited.
    others = [each for each in event.entrants if each.id != entrant.id]
    _check_distinct(others, [replace(person, name="") if person.name == entrant.name else person])
    event = with_entrant(event, entrant, **particulars(person))
    return event if person.table == entrant.table else _with_drafts_renumbered(event)


def _with_drafts_renumbered(event: Event) -> Event:
    drafts = [
        (division, replace(draft, matches=tuple(replace(match, table=0) for match in draft.matches)))
        for division in event.divisions
        if (draft := division.draft)
    ]
    for division, draft in drafts:
        event = with_division(event, division, rounds=(*division.published, draft))
    for division, draft in drafts:
        event = with_round(event, division, draft)
    return event


def out_of_draft(event: Event, entrant: int) -> Event:
    division = event.division_of(entrant)
    if division.draft and entrant in division.draft.places:
        return with_round(event, division, vacated(event, division.draft, entrant)[0])
    return event


def _removed(event: Event, entrant: Entrant) -> Event:
    event = out_of_draft(event, entrant.id)
    division = event.division_of(entrant.id)
    if any(entrant.id in each.match.entrants for each in event.fixtures()):
        raise RuleError("has-played", f"{entrant.name} has been paired. Withdraw them instead, and their games stand.")
    high = division.high_word
    return with_division(
        event,
        division,
        entrants=tuple(each for each in division.entrants if each.id != entrant.id),
        rounds=tuple(vacated(event, each, entrant.id)[0] for each in division.rounds),
        high_word=None if high and high.entrant == entrant.id else high,
    )


def remove_entrant(event: Event, command: RemoveEntrant) -> Event:
    return _removed(event, entrant_to_change(event, command))


def move_entrant(event: Event, command: MoveEntrant) -> Event:
    entrant = entrant_to_change(event, command)
    if entrant.id in event.division(command.division).numbers:
        raise RuleError("no-change", f"{entrant.name} is in that division already.", field="division")
    event = _removed(event, entrant)
    return _joined(event, event.division(command.division), [entrant])


@dataclass(frozen=True)
class SortRoster(Command):
    """Numbers a division by rating, before round 1."""

    division: Id


def sort_roster(event: Event, command: SortRoster) -> Event:
    division = event.division(command.division)
    if division.published:
        raise RuleError("round-published", "Players keep their numbers once round 1 is published.")
    return with_division(event, division, entrants=tuple(sorted(division.entrants, key=lambda each: -each.rating)))
