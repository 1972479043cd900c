"""The names in a file that the club does not know: who becomes a member, and who may be someone else misspelt."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from scorekeeper.club.imports.found import FoundGame
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.core.names import name_key
from scorekeeper.core.near_names import MAX_SUGGESTIONS, NameIndex
from scorekeeper.core.progress import OnProgress, part_of, with_progress

MAX_NEW_NAMES = 5_000
_RECENT = timedelta(days=365)


class NewName(NamedTuple):
    name: str  # As the file most often spells it.
    games: int
    last_played: str

    def played_lately(self, today: str) -> bool:
        return date.fromisoformat(today) - date.fromisoformat(self.last_played) <= _RECENT


class NearMatch(NamedTuple):
    new: NewName
    like: list[str]  # The names of those whom it may mean, the likeliest first.


def new_names(games: Iterable[FoundGame], directory: PlayerDirectory) -> list[NewName]:
    """Return the names that find nobody, those with the most games first, and of equals the fuller name.

    `games` are in order of date.
    """
    counts: Counter[str] = Counter()
    last_played = {}
    for game in games:
        for seat in game.seats:
            counts[seat.name] += 1
            last_played[seat.name] = game.date
    spellings = defaultdict(list)
    for name in sorted(counts, key=lambda name: (-counts[name], name.islower() or name.isupper())):
        if directory.find(name) is None:
            spellings[name_key(name)].append(name)
    found = (
        NewName(names[0], sum(counts[name] for name in names), max(last_played[name] for name in names))
        for names in spellings.values()
    )
    return sorted(found, key=lambda new: (-new.games, -len(new.name.split()), new.name))


def near_matches(
    names: Sequence[NewName], games: Sequence[FoundGame], directory: PlayerDirectory, on_progress: OnProgress
) -> list[NearMatch]:
    """Return the new names that are like one of the club's, or like a new one that is earlier in `names`.

    Two who played each other are two people. The names with the fewest games, the likeliest slips, come first.
    """
    each_game = with_progress(games, part_of(on_progress, 0, 0.3), every=1_000)
    met = {(one.name, other.name) for game in each_game for one in game.seats for other in game.seats}
    index = NameIndex()
    for person in directory.everyone:
        for name in person.names:
            index.add(name)
    matches = []
    for new in with_progress(names, part_of(on_progress, 0.3, 1), every=5):
        near = (name for name in index.near(new.name) if (new.name, name) not in met)
        like = dict.fromkeys(known.name if (known := directory.find(name)) else name for name in near)
        if like:
            matches.append(NearMatch(new, list(like)[:MAX_SUGGESTIONS]))
        index.add(new.name)
    return sorted(matches, key=lambda match: match.new.games)


def without_chains(same_as: Mapping[str, str]) -> dict[str, str]:
    """Return the answers with each name pointing at the last of its chain. Names that go round in a circle are left."""
    ends = {}
    for name, other in same_as.items():
        seen = {name}
        while other in same_as and other not in seen:
            seen.add(other)
            other = same_as[other]
        if other not in seen:
            ends[name] = other
    return ends
