"""Suggesting tables in a club with groups, each of which is seated apart. Those with no group are one more group."""

from collections import Counter, defaultdict
from typing import NamedTuple

from scorekeeper.club.night import Night, named_handicaps
from scorekeeper.club.people import Person
from scorekeeper.club.ratings.systems import ClubRatings
from scorekeeper.club.results import NamedScore
from scorekeeper.club.seating import SeatingHistory, suggest_tables

MAX_SUGGESTED = 200  # People. The time grows with the cube of their number, so any others wait until these are seated.


class SuggestedTable(NamedTuple):
    people: list[Person]
    have_met: bool  # Some of them, tonight.
    group: str | None  # "" is for those with no group. None if the room is not divided.
    visitors: list[Person]  # Those who sit outside their own group, since nobody else in it is playing on.

    def handicaps_by(self, ratings: ClubRatings) -> list[NamedScore]:
        return named_handicaps(self.people, ratings)


def suggest_in_groups(night: Night, history: SeatingHistory, size: int = 2) -> list[SuggestedTable]:
    """Seat each group's free players together.

    Someone whose group is all at tables waits for them. Someone who has nobody to wait for visits the largest group
    in which anyone is free.
    """
    playing_on = Counter(person.group for person, presence in night.presence.items() if presence == "here")
    free = defaultdict(list)
    for person in night.free[:MAX_SUGGESTED]:
        free[person.group].append(person)
    if free:
        host = min(free, key=lambda group: (-playing_on[group], group))
        for group in [group for group in free if playing_on[group] == 1 and group != host]:
            free[host] += free.pop(group)
    return [
        SuggestedTable(
            people,
            history.met_tonight(people),
            group if len(playing_on) > 1 else None,
            [person for person in people if person.group != group],
        )
        for group in sorted(free, key=str.casefold)
        for people in suggest_tables(free[group], history, size)
    ]
