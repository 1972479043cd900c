"""A typed or uploaded list of members, and what saving each of its lines would do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from scorekeeper.club.members.rows import list_matcher
from scorekeeper.club.people import MemberStatus, Person, PlayerDirectory
from scorekeeper.club.ratings.systems import ClubRatings, GivenRating, check_given_rating
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import between
from scorekeeper.core.names import name_key
from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.core.ratings import MAX_GAMES

MAX_AT_ONCE = 2_000

# What a line seems to be. Any of them could be a name, so the organiser has the last word.
LineKind = Literal["person", "heading", "section", "note", "above-heading"]


@dataclass(frozen=True)
class ListLine:
    """One line of a list of members, as it was understood."""

    line: int
    name: str
    kind: LineKind = "person"
    status: MemberStatus = "member"
    rating: int | None = None
    games: Annotated[int, between(0, MAX_GAMES)] | None = None  # How many are behind the rating.
    unread: str = ""  # A rating or a number of games that is no number, as it was written.
    rating_is_current: bool = False  # The club's own spreadsheet has the ratings that its games led to.
    group: str = ""  # From a column.
    section: str = ""  # From the nearest line such as "Juniors" above it.


def check_list_length(count: int) -> None:
    if count > MAX_AT_ONCE:
        raise MalformedError(f"That is more than {MAX_AT_ONCE:,} names. Add them in parts.")


class KnownPeople(NamedTuple):
    """What the club has already. `openings` and `have_played` are by the ids of people."""

    directory: PlayerDirectory
    ratings: ClubRatings
    openings: Mapping[str, GivenRating]
    have_played: set[str]

    def refusal_of(self, rating: int | None) -> str:
        """Return why a rating cannot be given, or "" if it can."""
        try:
            if rating is not None:
                check_given_rating(self.ratings.system, rating)
        except MalformedError as error:
            return error.message
        return ""

    def new_opening(self, listed: ListLine, person: Person | None) -> int | None:
        """Return the opening rating that a line gives someone, or None if it has none or would change nothing."""
        if listed.rating is None or self.refusal_of(listed.rating):
            return None
        if person is None:
            return listed.rating
        if listed.rating_is_current and (person.id in self.have_played or listed.rating == self.ratings.of(person)):
            return None
        opening = self.openings.get(person.id)
        is_given = opening and opening.rating == listed.rating and listed.games in (None, opening.games)
        return None if is_given else listed.rating


class PreviewRow(NamedTuple):
    """A line of the list beside what the club has."""

    position: int  # In the list, from 0.
    listed: ListLine
    person: Person | None  # Whoever has the name already.
    near: list[Person]  # Those whom a new name might mean.
    repeats: int | None  # The earlier line with the same person.
    opening: int | None

    @property
    def is_ticked(self) -> bool:
        """Whether it is ticked at first."""
        return self.listed.kind == "person" and self.repeats is None


def preview_rows(lines: Sequence[ListLine], known: KnownPeople, pause: Pause = no_pause) -> list[PreviewRow]:
    near = list_matcher(known.directory.listed, len(lines))
    first_lines: dict[Person | str, ListLine] = {}
    rows = []
    for position, listed in enumerate(lines):
        pause()
        person = known.directory.find(listed.name)
        is_person = listed.kind == "person"
        first = first_lines.setdefault(person or name_key(listed.name), listed) if is_person else listed
        similar = near(listed.name) if is_person and person is None and first is listed else []
        repeats = None if first is listed else first.line
        rows.append(PreviewRow(position, listed, person, similar, repeats, known.new_opening(listed, person)))
    return rows


class ListSaved(NamedTuple):
    """How many people a list added, found there already, gave an opening rating, and put in another group."""

    added: int
    already_there: int
    rated: int
    grouped: int
