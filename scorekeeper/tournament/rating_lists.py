"""A federation's rating list: finding an event's entrants on it, and what it would change in their entries."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal, NamedTuple

from scorekeeper.core.near_names import MAX_SUGGESTIONS, name_likeness, name_words
from scorekeeper.core.pausing import Pause, no_pause
from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.settings import Settings

# NASPA keeps a second list for games under the Collins word list.
Federation = Literal["naspa", "naspa-csw", "wespa", "absp"]

CUT_NAME = 20  # WESPA's list has only so many characters of a name.

# What tells an entrant from a namesake, as in `Ada Moss (Leeds)` and `Moss, Ada:AA004823`.
_DISTINCTION = re.compile(r"(?<=\S)(?: ?:[A-Z]{2}[0-9]{6}| \([^()]*\))$")
_COLLINS = re.compile(r"csw|collins|sowpods", re.IGNORECASE)
_MOST_COMPARED = 1_000  # Of those who share a part of the name, so that a common one does not slow a long roster.


class ListedPlayer(NamedTuple):
    """A line of a rating list, with the given name first."""

    name: str
    rating: int = 0
    member_number: str = ""
    country: str = ""
    games: int | None = None


@dataclass(frozen=True)
class ListMatch:
    """Whom on a list an entrant is or may be, likeliest first. `candidates` are positions in the list."""

    entrant: Entrant
    # `found` is beyond doubt. `namesakes` have the very name, and `near` ones another spelling of it.
    kind: Literal["found", "namesakes", "near", "missing"]
    candidates: tuple[int, ...] = ()


def uses_collins(settings: Settings) -> bool:
    """Return whether the name of the event's word list says that it is Collins."""
    return bool(_COLLINS.search(settings.word_list or settings.dictionary or ""))


def likely_federation(settings: Settings) -> Federation:
    if settings.rated_by == "absp":
        return "absp"
    if settings.rules == "wespa" and settings.rated_by == "none":
        return "wespa"
    return "naspa-csw" if uses_collins(settings) or settings.rules == "wespa" else "naspa"


def bare_name(name: str) -> str:
    """Return a name without what was added to tell it from a namesake's."""
    return _DISTINCTION.sub("", name)


class RatingList:
    """Listed players, found by member number or by name. The order of a name's words and its accents do not matter."""

    def __init__(self, players: Sequence[ListedPlayer], pause: Pause = no_pause) -> None:
        self.players = players
        self._pause = pause
        self._words: list[str] = []  # Of each player's name, with spaces between them.
        self._by_number: dict[str, int] = {}
        by_name, by_part = defaultdict(list), defaultdict(list)
        for index, player in enumerate(players):
            pause()
            words = name_words(player.name)
            self._words.append(" ".join(words))
            self._by_number[player.member_number.upper()] = index
            by_name[_in_any_order(words)].append(index)
            for part in _parts(words):
                by_part[part].append(index)
        # A list stays in memory. Python's search for garbage, which stops every thread, passes over tuples of numbers.
        self._by_name = {name: tuple(positions) for name, positions in by_name.items()}
        self._by_part = {part: tuple(positions) for part, positions in by_part.items()}

    def match(self, entrant: Entrant) -> ListMatch:
        self._pause()
        if len(entrant.names) > 1:  # Two who play as one have no rating of their own.
            return ListMatch(entrant, "missing")
        words = _given_name_first(bare_name(entrant.name))
        named = self.called(entrant.name)
        numbered = self._by_number.get(entrant.member_number.upper()) if entrant.member_number else None
        if numbered is not None and numbered in named:
            return ListMatch(entrant, "found", (numbered,))
        if numbered is None and len(named) == 1 and not _numbers_differ(entrant, self.players[named[0]]):
            return ListMatch(entrant, "found", tuple(named))
        if numbered is None and named:
            return ListMatch(entrant, "namesakes", tuple(named))
        near = [*([] if numbered is None else [numbered]), *(named or self._near(words))]
        return ListMatch(entrant, "near" if near else "missing", tuple(dict.fromkeys(near)))

    def called(self, name: str) -> list[int]:
        """Return the positions of those with this name. `Lee Kim` finds `Kim Lee` only if no `Lee Kim` is listed."""
        name = bare_name(name)
        words = _given_name_first(name)
        found = self._by_name.get(_in_any_order(words), ())
        if not found and len(name) > CUT_NAME:
            found = self._by_name.get(_in_any_order(name_words(name[:CUT_NAME])), ())
        return [index for index in found if self._words[index].split() == words] or list(found)

    def _near(self, words: list[str]) -> list[int]:
        sharing = sorted((self._by_part.get(part, ()) for part in _parts(words)), key=len)
        likeness = {}
        for index in dict.fromkeys(islice(chain(*sharing), _MOST_COMPARED)):
            self._pause()
            likeness[index] = name_likeness(words, self._words[index].split())
        similar = [index for index in likeness if likeness[index]]
        return sorted(similar, key=lambda index: -likeness[index])[:MAX_SUGGESTIONS]


def _given_name_first(name: str) -> list[str]:
    surname, _, given = name.partition(",")
    return name_words(f"{given} {surname}")


def _in_any_order(words: Sequence[str]) -> str:
    return " ".join(sorted(words))


def _parts(words: Sequence[str]) -> list[str]:
    """Return what a misspelling of a name is likely to share with it: a whole word, or how its words start."""
    return [*words, "-".join(word[:2] for word in words), "-".join(word[-2:] for word in words) + "."]


def _numbers_differ(entrant: Entrant, player: ListedPlayer) -> bool:
    numbers = {entrant.member_number.upper().lstrip("0"), player.member_number.upper().lstrip("0")}
    return len(numbers - {""}) > 1


def changes_from(player: ListedPlayer, entrant: Entrant) -> dict[str, object]:
    """Return the changes that make an entry agree with a listed player. What the list leaves blank is kept."""
    listed = player._asdict() | {"name": _spelling(player.name, entrant.name), "rating": player.rating or None}
    return {name: value for name, value in listed.items() if value not in ("", None, getattr(entrant, name))}


class ListReview(NamedTuple):
    """An event's entrants, by what a rating list has to say of them."""

    doubtful: list[ListMatch]
    changed: list[tuple[ListMatch, dict[str, object]]]
    missing: list[Entrant]
    agreeing: int


def review(listed: RatingList, entrants: Sequence[Entrant]) -> ListReview:
    matches = list(map(listed.match, entrants))
    found = [each for each in matches if each.kind == "found"]
    changes = [(each, changes_from(listed.players[each.candidates[0]], each.entrant)) for each in found]
    changed = [(each, change) for each, change in changes if change]
    return ListReview(
        doubtful=[each for each in matches if each.kind in ("namesakes", "near")],
        changed=changed,
        missing=[each.entrant for each in matches if each.kind == "missing"],
        agreeing=len(found) - len(changed),
    )


def _spelling(listed: str, typed: str) -> str:
    """Return the list's spelling of a name, or the typed one where they differ only in case, order or length."""
    bare = bare_name(typed)
    if _letters(listed) in (_letters(bare), _letters(bare[:CUT_NAME])):
        return typed
    if listed.isupper():
        as_typed = {word.upper(): word for word in bare.replace(",", " ").split()}
        listed = " ".join(as_typed.get(word, word.title()) for word in listed.split())
    return listed + typed[len(bare) :]


def _letters(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", re.sub("['’]", "", name.casefold())))
