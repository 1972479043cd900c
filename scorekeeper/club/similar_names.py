"""Names that are nearly the same: "Did you mean"."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from scorekeeper.club.people import Person

# One wrong letter in four.
ALIKE = 0.75
MOST = 3


def _words(name: str) -> list[str]:
    """In lower case, without accents or punctuation."""
    bare = "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))
    return re.findall(r"\w+", re.sub("['’]", "", bare))


def _shortens(short: list[str], full: list[str]) -> bool:
    """`Margaret`, `Okafor`, `M Okafor`, `Margaret O` or `Okafor, Margaret`, for `Margaret Okafor`."""
    rest = [word for word in full if word not in short]
    starts = all(word in full or any(other.startswith(word) for other in rest) for word in short)
    return starts and any(len(word) > 1 and word in full for word in short)


def _likeness(typed: list[str], known: list[str]) -> float:
    """From ALIKE to 1 for names that could be one person's, else 0."""
    one, other = "".join(typed), "".join(known)
    if not one or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return 0
    if _shortens(typed, known) or _shortens(known, typed):
        return 1
    matcher = SequenceMatcher(None, one, other)
    if matcher.real_quick_ratio() < ALIKE or matcher.quick_ratio() < ALIKE:
        return 0
    swapped = one[0] == other[0] and sorted(one) == sorted(other)
    return ratio if (ratio := matcher.ratio()) >= ALIKE else ALIKE if swapped else 0


class NameMatcher:
    """Finds, among some people, those whom a name might mean."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._spellings = [(person, [_words(name) for name in person.names]) for person in people]

    def near(self, name: str) -> list[Person]:
        """The likeliest first, and a member before a guest."""
        typed = _words(name)
        scored = [(max(_likeness(typed, each) for each in names), person) for person, names in self._spellings]
        alike = sorted((pair for pair in scored if pair[0]), key=lambda pair: (-pair[0], pair[1].status != "member"))
        return [person for _, person in alike[:MOST]]
