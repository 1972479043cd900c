"""Entering people from the club's list in a tournament, with their club ratings."""

from collections.abc import Iterator, Sequence

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.ratings.systems import ClubRatings
from scorekeeper.core.ratings import MAX_RATING
from scorekeeper.store.access.links import Link
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.club.ratings.reading import current_ratings
from scorekeeper.store.tournament.changes import change_event
from scorekeeper.store.tournament.events import get_event
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.commands.roster import AddEntrants, EditEntrants, EntryEdit, RosterEntry
from scorekeeper.tournament.commands.setup import ChangeSettings
from scorekeeper.tournament.event import Entrant, Event

# The settings under which an event's rating estimates suit each of the club's systems.
_ESTIMATES: dict[str, dict[str, object]] = {
    "points": {"rating_system": "none"},
    "absp": {"rating_system": "absp"},
    "naspa": {"rating_system": "naspa", "club_rated": True},
}


def entered_people(event: Event, directory: PlayerDirectory) -> dict[Person, Entrant]:
    """Return the event's entrants who are on the club's list."""
    found = {directory[each.player] if each.player else directory.find(each.name): each for each in event.entrants}
    return {person: entrant for person, entrant in found.items() if person and person.listed}


def enter_people(
    event_id: str, people: Sequence[Person], division_id: int, by: Link, *, by_group: bool, rated: bool
) -> None:
    """Enter people in a division or, with `by_group`, in one named after their group if they have one.

    With `rated` they get their club ratings, highest first, and so do those who are entered already without a rating.
    """
    ratings = current_ratings() if rated else ClubRatings()
    entries = [
        RosterEntry(person.name, _seeding(ratings, person), division=person.group if by_group else "")
        for person in people
    ]
    entries.sort(key=lambda entry: (entry.division.casefold(), -entry.rating))
    additions = [AddEntrants(tuple(entries), division_id)] if entries else []
    change_event(event_id, [*_rating_commands(get_event(event_id).event, ratings), *additions], by)


def _rating_commands(event: Event, ratings: ClubRatings) -> Iterator[Command]:
    """Yield what gives the entrants who lack a rating the club's, and suits the event's estimates to its scale."""
    if ratings.system is None:
        return
    unrated = {person: each for person, each in entered_people(event, get_directory()).items() if not each.rating}
    if edits := tuple(EntryEdit(each.id, {"rating": _seeding(ratings, person)}) for person, each in unrated.items()):
        yield EditEntrants(edits, revision=event.revision)
    if event.settings.rating_system is None:
        yield ChangeSettings(_ESTIMATES[ratings.system.name], revision=event.revision)


def _seeding(ratings: ClubRatings, person: Person) -> int:
    """Return a club rating as an event can hold it, or 0 for none. On the points ladder it may be any figure."""
    rating = ratings.of(person)
    return 0 if rating is None else max(1, min(rating, MAX_RATING))
