"""The list of members as it is shown: each person's games, and who may be on it twice."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.club.people import NameMatcher, Person
from scorekeeper.core.names import is_found_by
from scorekeeper.core.near_names import MAX_SUGGESTIONS, NameIndex

MAX_COMPARISONS = 10_000  # Up to this many pairs of names, each is compared.


def list_matcher(people: Sequence[Person], names_to_check: int) -> Callable[[str], list[Person]]:
    """Return a function that gives those whom a name might mean. For a long list it finds only the close ones."""
    if len(people) * names_to_check <= MAX_COMPARISONS:
        return NameMatcher(people).near
    by_name = {name: person for person in people for name in person.names}
    index = NameIndex()
    for name in by_name:
        index.add(name)
    return lambda name: list(dict.fromkeys(by_name[other] for other in index.near(name)))[:MAX_SUGGESTIONS]


class MemberRow(NamedTuple):
    person: Person
    games: int  # On the ladder.
    last_played: str
    same_as: Person | None  # Someone whose name theirs may be a misspelling of.


def member_rows(people: Sequence[Person], games: Counter[Person], last_played: Mapping[Person, str]) -> list[MemberRow]:
    """Return a row for each person. Only guests, and members who have yet to play, are checked for a misspelling."""
    doubtful = [each for each in people if each.status == "guest" or (each.status == "member" and not games[each])]
    near = list_matcher(people, len(doubtful))
    same_as: dict[Person, Person] = {}
    for person in doubtful:
        for other in near(person.name):
            # A guest's spelling is offered only to a guest with fewer games.
            is_established = other.status != "guest" or (person.status == "guest" and games[other] > games[person])
            if other is not person and is_established:
                same_as.setdefault(person, other)
    return [MemberRow(person, games[person], last_played.get(person, ""), same_as.get(person)) for person in people]


def found_by(people: Iterable[Person], typed: str) -> list[Person]:
    """Return those who have what was typed in one of their names, or in their group's."""
    if not typed.strip():
        return list(people)
    return [person for person in people if any(is_found_by(f"{name} {person.group}", typed) for name in person.names)]
