"""Members' names: whom a typed name might mean, who may be on the list twice, and which names are free."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.core.errors import RuleError
from scorekeeper.core.names import name_key

# Names are similar with up to one wrong letter in four.
MIN_LIKENESS = 0.75
MAX_SUGGESTIONS = 3

# How many pairs of names are compared, to find someone who is on the list twice.
MAX_COMPARISONS = 10_000


class NameMatcher:
    """Compares a typed name with every name of some people."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._names = {person: [_words(name) for name in person.names] for person in people}

    def near(self, name: str) -> list[Person]:
        """Return those whom the name might mean: the likeliest first, and a member before a guest."""
        typed = _words(name)
        likeness = {person: max(_likeness(typed, known) for known in names) for person, names in self._names.items()}
        similar = [person for person in likeness if likeness[person]]
        similar.sort(key=lambda person: (-likeness[person], person.status != "member"))
        return similar[:MAX_SUGGESTIONS]


def _words(name: str) -> list[str]:
    """Return a name's words in lower case, without accents or punctuation."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(char))
    return re.findall(r"\w+", re.sub("['’]", "", bare))


def _is_short_for(short: list[str], full: list[str]) -> bool:
    """Say whether `short` shortens `full`, as `Margaret`, `M Okafor` and `Okafor, Margaret` do `Margaret Okafor`."""
    left_out = [word for word in full if word not in short]
    every_word_fits = all(word in full or any(other.startswith(word) for other in left_out) for word in short)
    return every_word_fits and any(len(word) > 1 and word in full for word in short)


def _likeness(typed: list[str], known: list[str]) -> float:
    """Return from MIN_LIKENESS to 1 for names that could be one person's, or else 0. Their numbers must agree."""
    one, other = "".join(typed), "".join(known)
    if not one or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return 0
    if _is_short_for(typed, known) or _is_short_for(known, typed):
        return 1
    matcher = SequenceMatcher(None, one, other)
    if matcher.real_quick_ratio() < MIN_LIKENESS or matcher.quick_ratio() < MIN_LIKENESS:
        return 0
    if (ratio := matcher.ratio()) >= MIN_LIKENESS:
        return ratio
    letters_swapped = one[0] == other[0] and sorted(one) == sorted(other)
    return MIN_LIKENESS if letters_swapped else 0


class MemberRow(NamedTuple):
    """A person on the list, with their ladder games. `same_as` is someone whose name theirs may be a misspelling of."""

    person: Person
    games: int
    last_played: str
    same_as: Person | None


def member_rows(people: Sequence[Person], games: Counter[Person], last_played: Mapping[Person, str]) -> list[MemberRow]:
    """Return a row for each person.

    Only guests, and members who have yet to play, are checked for a misspelling. On a long list not all of them can
    be, so guests come first, and among them those who played last.
    """
    doubtful = [each for each in people if each.status == "guest" or (each.status == "member" and not games[each])]
    doubtful.sort(key=lambda person: (person.status == "guest", last_played.get(person, "")), reverse=True)
    matcher = NameMatcher(people)
    checked = doubtful[: MAX_COMPARISONS // max(len(people), 1)]
    same_as = {person: _likely_original(person, matcher, games) for person in checked}
    return [MemberRow(person, games[person], last_played.get(person, ""), same_as.get(person)) for person in people]


def _likely_original(person: Person, matcher: NameMatcher, games: Counter[Person]) -> Person | None:
    """Return whom a person's name may be a misspelling of. A guest is offered only to a guest with fewer games."""
    for other in matcher.near(person.name):
        if other is person:
            continue
        if other.status != "guest" or (person.status == "guest" and games[other] > games[person]):
            return other
    return None


def check_rename(person: Person, name: str, directory: PlayerDirectory) -> None:
    """Refuse a new name that is someone else's, or that of a profile merged into this person."""
    holder = directory.find(name)
    if holder and holder is not person:
        message = f"That name is taken by {holder.name}. If they are one person, merge them."
        raise RuleError("name-taken", message, field="name")
    if any(name_key(profile.name) == name_key(name) for profile in person.merged):
        message = "That is the name of a record merged into this one. Take the merge back, and merge the other way."
        raise RuleError("name-taken", message, field="name")
