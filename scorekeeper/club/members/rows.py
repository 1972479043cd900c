"""The list of members as it is shown: each person's games, and who may be on it twice."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.club.people import NameMatcher, Person
from scorekeeper.core.names import is_found_by
from scorekeeper.core.near_names import MAX_SUGGESTIONS, NameIndex

MAX_COMPARISONS = 10_000  # Up to this many pairs of names, each is compared.
_FAR_MORE = 5  # A member may be a misspelling if someone with a name like theirs has this many times more games.


def list_matcher(people: Sequence[Person], names_to_check: int) -> Callable[[str], list[Person]]:
    """Return a function that gives those whom a name might mean. For a long list it finds only the close ones."""
    if len(people) * names_to_check <= MAX_COMPARISONS:
        return NameMatcher(people).near
    by_name = {name: person for person in people for name in person.names}
    near = _indexed(frozenset(by_name))
    return lambda name: list(dict.fromkeys(by_name[other] for other in near(name)))[:MAX_SUGGESTIONS]


@lru_cache(maxsize=1)
def _indexed(names: frozenset[str]) -> Callable[[str], list[str]]:
    """Return a search of these names. Its answers are kept, since the names seldom change from one page to the next."""
    index = NameIndex()
    for name in sorted(names):
        index.add(name)
    return lru_cache(maxsize=2 * len(names))(index.near)


class MemberRow(NamedTuple):
    person: Person
    games: int  # On the ladder.
    last_played: str
    same_as: Person | None  # Someone whose name theirs may be a misspelling of.


def member_rows(people: Sequence[Person], games: Counter[Person], last_played: Mapping[Person, str]) -> list[MemberRow]:
    """Return a row for each person. Guests are checked for a misspelling, and so are members with few games."""
    few = max(games.values(), default=0) / _FAR_MORE
    doubtful = [each for each in people if each.status == "guest" or (each.status == "member" and games[each] <= few)]
    near = list_matcher(people, len(doubtful))
    same_as: dict[Person, Person] = {}
    for person in doubtful:
        for other in near(person.name):
            if other is not person and _is_better_known(other, person, games):
                same_as.setdefault(person, other)
    return [MemberRow(person, games[person], last_played.get(person, ""), same_as.get(person)) for person in people]


def _is_better_known(other: Person, person: Person, games: Counter[Person]) -> bool:
    """Say whether `other` has the likelier spelling. A guest's is offered only to a guest with fewer games."""
    if person.status == "guest":
        return other.status != "guest" or games[other] > games[person]
    return other.status != "guest" and games[other] >= _FAR_MORE * games[person]


def found_by(people: Iterable[Person], typed: str) -> list[Person]:
    """Return those who have what was typed in one of their names, or in their group's."""
    if not typed.strip():
        return list(people)
    return [person for person in people if any(is_found_by(f"{name} {person.group}", typed) for name in person.names)]
