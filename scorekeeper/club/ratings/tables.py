"""The club's ratings as they are shown: everyone's in order, and one person's over time."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.club.career import period_length
from scorekeeper.club.people import Person
from scorekeeper.club.ratings.systems import OPENING, ClubRatings, RatedNight
from scorekeeper.core.ranking import criterion_by, ranked

MAX_RATING_PERIODS = 150  # How many points a chart of ratings has room for. They are drawn as a plain line.


class RatedPlayer(NamedTuple):
    rank: int
    person: Person
    rating: int
    latest: RatedNight | None  # The last day on which the rating moved, or could have.


class RatingTable(NamedTuple):
    ratings: ClubRatings
    rows: list[RatedPlayer]
    left_out: int  # How many others are on the club's list.
    tonight: str | None  # The day of the night that is open, whose games have yet to move the ratings.


class RatingHistory(NamedTuple):
    rating: int  # At the end of the season, or now.
    highest: int
    over_time: dict[str, int]  # The first is from before any game, under OPENING. The others are at each period's end.


def is_active(person: Person, played_lately: Collection[str]) -> bool:
    """Say whether someone belongs in the usual list of ratings: a member, or a guest with a profile that played."""
    return person.status == "member" or (person.status == "guest" and any(id_ in played_lately for id_ in person.ids))


def rank_ratings(people: Iterable[Person], ratings: ClubRatings, latest: Mapping[str, RatedNight]) -> list[RatedPlayer]:
    rating_of = {person: ratings.of(person) or 0 for person in people}
    placed = ranked(rating_of, [criterion_by("rating", rating_of.get)])
    return [RatedPlayer(rank, person, rating_of[person], latest.get(person.id)) for person, rank, _ in placed]


def history_of(rating: int, nights: Sequence[tuple[str, int, int]]) -> RatingHistory:
    """Return how someone came to a rating. `nights` has each day in order, with the rating before it and after it."""
    length = period_length([day for day, _, _ in nights if day != OPENING], MAX_RATING_PERIODS)
    start = {OPENING: nights[0][1]} if nights else {}
    over_time = start | {day[:length]: after for day, _, after in nights}
    return RatingHistory(rating, max([rating, *start.values(), *(after for _, _, after in nights)]), over_time)
