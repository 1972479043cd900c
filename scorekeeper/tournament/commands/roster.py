"""Commands about who is entered."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.fields import MAX_NAME, Flag, Label
from scorekeeper.core.names import name_key
from scorekeeper.tournament.commands import base, setup
from scorekeeper.tournament.event import Division, Entrant, EntrantStatus, Event, PlayerDetails
from scorekeeper.tournament.fields import MAX_ENTRANTS, Id, ListOf, MissedRoundKind
from scorekeeper.tournament.rounds import SitOut

_Claim = tuple[str, object]  # A field, and the value in it that one entrant holds.


@dataclass(frozen=True)
class RosterEntry(PlayerDetails):
    """A player on an entry list, with the name of a division, which is made if the event lacks it."""

    division: Label = ""


class AddEntrants(base.Command):
    """Adds all of an entry list or none. `division` takes those who name none; `present` checks them in."""

    entries: ListOf[RosterEntry]
    division: Id | None = None
    present: Flag = False

    def handle(self, event: Event) -> Event:
        if not self.entries:
            raise MalformedError("'entries' must list at least one player.", field="entries")
        by_division: dict[str, list[RosterEntry]] = {}
        for entry in self.entries:
            name = entry.division or self._default_division(event, entry)
            by_division.setdefault(name_key(name), []).append(replace(entry, division=name))
        lone = event.divisions[0] if len(event.divisions) == 1 else None
        status: EntrantStatus = "active" if self.present else "entered"
        for key, players in by_division.items():
            if all(name_key(each.name) != key for each in event.divisions):
                event = setup.AddDivision(players[0].division).handle(event)
            division = next(each for each in event.divisions if name_key(each.name) == key)
            event = with_new_entrants(event, division, players, status, missed="forfeit")
        # The one empty division of a new event only held the plan, if the list names others.
        if lone and not lone.entrants and not lone.prizes and name_key(lone.name) not in by_division:
            return replace(event, divisions=event.divisions[1:])
        return event

    def _default_division(self, event: Event, entry: RosterEntry) -> str:
        if self.division is not None:
            return event.division(self.division).name
        if len(event.divisions) > 1:
            raise RuleError("division-needed", f"Choose a division for {entry.name}.", field="division")
        return event.divisions[0].name if event.divisions else "A"


class EntrantCommand(base.Command):
    entrant: Id

    def seen_entrant(self, event: Event) -> Entrant:
        entrant = event.entrant(self.entrant)
        self.check_seen(entrant.revision, f"the entry of {entrant.name}")
        return entrant


class EditEntrant(EntrantCommand):
    """Gives new values to some fields of `PlayerDetails`, such as a fixed `table`."""

    changes: Mapping[str, object]

    def handle(self, event: Event) -> Event:
        return EditEntrants((EntryEdit(self.entrant, self.changes),), revision=self.revision).handle(event)


@dataclass(frozen=True)
class EntryEdit:
    entrant: Id
    changes: Mapping[str, object]


class EditEntrants(base.Command):
    """Does as `EditEntrant` does to many entries at once, as when a rating list fills them in."""

    edits: ListOf[EntryEdit]

    def handle(self, event: Event) -> Event:
        if not self.edits:
            raise MalformedError("'edits' must list at least one entrant.", field="edits")
        edited = {}
        for edit in self.edits:
            entrant = event.entrant(edit.entrant)
            self.check_seen(entrant.revision, f"the entry of {entrant.name}")
            if entrant.id in edited:
                raise MalformedError(f"{entrant.name} is named twice.", field="edits")
            details = base.patched(PlayerDetails(**_details(entrant)), edit.changes)
            edited[entrant.id] = replace(entrant, **_details(details), revision=event.revision)
        changed = base.with_each_entrant(event, lambda each: edited.get(each.id, each))
        _check_edits_distinct(event.entrants, changed.entrants)
        has_new_table = any(new.table != event.entrant(id_).table for id_, new in edited.items())
        return _with_drafts_renumbered(changed) if has_new_table else changed


class MoveEntrant(EntrantCommand):
    """Moves someone who has had no match to another division."""

    division: Id

    def handle(self, event: Event) -> Event:
        entrant = self.seen_entrant(event)
        if entrant.id in event.division(self.division).numbers:
            raise RuleError("no-change", f"{entrant.name} is in that division already.", field="division")
        return _with_entrants_added(_without_entrant(event, entrant), event.division(self.division), [entrant])


class RemoveEntrant(EntrantCommand):
    """Removes someone who has had no match."""

    def handle(self, event: Event) -> Event:
        return _without_entrant(event, self.seen_entrant(event))


class SortRoster(base.Command):
    """Numbers a division by rating, before round 1."""

    division: Id

    def handle(self, event: Event) -> Event:
        division = event.division(self.division)
        if division.published:
            raise RuleError("round-published", "Players keep their numbers once round 1 is published.")
        by_rating = sorted(division.entrants, key=lambda each: -each.rating)
        return base.with_division(event, division, entrants=tuple(by_rating))


def with_players(event: Event, player_of: Callable[[Entrant], str | None]) -> Event:
    """Return the event with the store's id for each entrant, as after an import or a merge. No revision moves."""

    def linked(entrant: Entrant) -> Entrant:
        player = player_of(entrant)
        return entrant if player == entrant.player else replace(entrant, player=player)

    return base.with_each_entrant(event, linked)


def with_new_entrants(
    event: Event, division: Division, players: Sequence[PlayerDetails], status: EntrantStatus, missed: MissedRoundKind
) -> Event:
    """Return the event with new entrants at the end of a division. Their ids run from the event's `next_id`."""
    players = _told_apart(event.entrants, players)
    _check_distinct(event.entrants, players)
    numbered = enumerate(players, event.next_id)
    entrants = [Entrant(**_details(player), id=id_, status=status, missed=missed) for id_, player in numbered]
    return _with_entrants_added(replace(event, next_id=event.next_id + len(players)), division, entrants)


def names_entered_twice(event: Event) -> list[str]:
    """Return each full name that a pair shares with another entry. A first name alone is likely two people."""
    entries: dict[str, list[tuple[str, Entrant]]] = {}
    for entrant in event.entrants:
        for name in entrant.names:
            if " " in name and entrant.status != "withdrawn":
                entries.setdefault(name_key(name), []).append((name, entrant))
    shared = (found for found in entries.values() if len(found) > 1)
    return [found[0][0] for found in shared if any(len(entrant.names) > 1 for _, entrant in found)]


def out_of_draft(event: Event, entrant: int) -> Event:
    """Return the event with an entrant, and any opponent, taken out of their division's draft."""
    division = event.division_of(entrant)
    if division.draft and entrant in division.draft.places:
        return base.with_round(event, division, base.without_players(event, division.draft, entrant))
    return event


def _details(player: PlayerDetails) -> dict[str, Any]:
    return {field.name: getattr(player, field.name) for field in fields(PlayerDetails)}


def _told_apart(entered: Iterable[PlayerDetails], newcomers: Iterable[PlayerDetails]) -> list[PlayerDetails]:
    """Return the newcomers. One whose namesake has another member number becomes `Ada Moss (AA004823)`."""
    numbers = {_whole_name_key(each): name_key(each.member_number) for each in entered}
    told_apart = []
    for newcomer in newcomers:
        own_number = name_key(newcomer.member_number)
        first_number = numbers.setdefault(_whole_name_key(newcomer), own_number)
        tagged = f"{newcomer.name} ({newcomer.member_number})"
        is_another_person = own_number and first_number and own_number != first_number
        told_apart.append(replace(newcomer, name=tagged) if is_another_person and len(tagged) <= MAX_NAME else newcomer)
    return told_apart


def _claims(details: PlayerDetails) -> list[_Claim]:
    """Return what no two entrants may share: a name, a member number, a store's id and a fixed table."""
    values = {
        "name": _whole_name_key(details),
        "member_number": name_key(details.member_number),
        "player": details.player,
        "table": details.table,
    }
    return [(field, value) for field, value in values.items() if value]


def _check_distinct(entered: Iterable[PlayerDetails], newcomers: Iterable[PlayerDetails]) -> None:
    holders = {claim: each for each in entered for claim in _claims(each)}
    for newcomer in newcomers:
        _take(holders, newcomer, _claims(newcomer))


def _check_edits_distinct(before: Sequence[Entrant], after: Sequence[Entrant]) -> None:
    """A file may have brought two players of one name or number. They can still be edited: what stays is no clash."""
    holders: dict[_Claim, PlayerDetails] = {}
    wanted = []
    for old, new in zip(before, after, strict=True):
        claims = _claims(new)
        held = claims if old is new else _claims(old)
        holders.update((claim, new) for claim in claims if claim in held)
        wanted.append((new, [claim for claim in claims if claim not in held]))
    for entrant, claims in wanted:
        _take(holders, entrant, claims)


def _take(holders: dict[_Claim, PlayerDetails], player: PlayerDetails, claims: Iterable[_Claim]) -> None:
    for field, value in claims:
        if holder := holders.get((field, value)):
            raise _already_held(field, holder)
        holders[field, value] = player


def _whole_name_key(details: PlayerDetails) -> str:
    """Return a key that is the same for a pair's names in either order. One name may be in several pairs."""
    return "&".join(sorted(map(name_key, details.names)))


def _already_held(field: str, holder: PlayerDetails) -> RuleError:
    if field == "table":
        return RuleError("table-taken", f"Table {holder.table} is already fixed for {holder.name}.", field=field)
    if field == "member_number":
        message = f"{holder.name} already has the member number {holder.member_number}."
        return RuleError("number-taken", message, field=field)
    message = f"{holder.name} is already entered. For another person of that name, add an initial."
    return RuleError("name-taken", message, field="name")


def _with_entrants_added(event: Event, division: Division, entrants: Sequence[Entrant]) -> Event:
    """Return the event with entrants at the end of a division, who have missed its published rounds."""
    if len(event.entrants) + len(entrants) > MAX_ENTRANTS:
        raise MalformedError(f"An event has at most {MAX_ENTRANTS:,} players.", field="entries")
    missed = [SitOut(entrant.id, entrant.missed) for entrant in entrants]
    rounds = tuple(each.with_sit_outs(*missed) if each.published else each for each in division.rounds)
    stamped = tuple(replace(entrant, revision=event.revision) for entrant in entrants)
    return base.with_division(event, division, entrants=division.entrants + stamped, rounds=rounds)


def _without_entrant(event: Event, entrant: Entrant) -> Event:
    if event.has_had_match(entrant.id):
        raise RuleError("has-played", f"{entrant.name} has been paired. Withdraw them instead, and their games stand.")
    if any(entrant.id in ruling.entrants for ruling in event.division_of(entrant.id).rulings):
        raise RuleError("has-ruling", f"A ruling names {entrant.name}. Take that back first, or withdraw them instead.")
    event = out_of_draft(event, entrant.id)
    division = event.division_of(entrant.id)
    entrants = tuple(each for each in division.entrants if each.id != entrant.id)
    rounds = tuple(base.without_players(event, each, entrant.id) for each in division.rounds)
    high_word = None if division.high_word and division.high_word.entrant == entrant.id else division.high_word
    return base.with_division(event, division, entrants=entrants, rounds=rounds, high_word=high_word)


def _with_drafts_renumbered(event: Event) -> Event:
    """Return the event with new tables in every draft. All are cleared first, since divisions share the room."""
    for division in event.divisions:
        if division.draft:
            draft = replace(division.draft, matches=tuple(replace(each, table=0) for each in division.draft.matches))
            event = base.with_division(event, division, rounds=(*division.published, draft))
    for division in event.divisions:
        if division.draft:
            event = base.with_round(event, division, division.draft)
    return event
