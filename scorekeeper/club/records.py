"""The club's records: the best that anyone has done in one game, or over many.

Games of three and four stay out of the records for two players.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import attrgetter
from typing import Literal, NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.results import ClubResult, PlayerGame
from scorekeeper.core.ranking import TWELFTHS

# However many are level, a record names no more than this.
MAX_HOLDERS = 10

RecordKind = Literal[
    "high-game", "widest-win", "high-loss", "high-of-three", "high-of-four", "high-play", "bingos-in-game",
    "winning-run", "most-games", "most-nights", "most-bingos",
]  # fmt: skip

# Returns the results with these ids, so that only the few which a page shows are loaded.
ResultLookup = Callable[[Iterable[str]], Mapping[str, ClubResult]]


class OpponentScore(NamedTuple):
    name: str
    score: int


class Achievement(NamedTuple):
    """A figure and who reached it. That of a game has its result and opponents, and that of a play its word."""

    value: int
    person: Person
    result: ClubResult | None = None
    opponents: tuple[OpponentScore, ...] = ()
    word: str = ""


@dataclass(frozen=True)
class ClubRecord:
    """The leading achievements of one kind, highest first."""

    kind: RecordKind
    achievements: list[Achievement]


def game_records(
    games: Sequence[PlayerGame], directory: PlayerDirectory, lookup: ResultLookup, places: int = 3
) -> list[ClubRecord]:
    """Return the records set in a single game. Pass the games oldest first: equal achievements keep that order."""

    def best(among: Iterable[PlayerGame], value: Callable[[PlayerGame], int]) -> list[Achievement]:
        return best_games(among, value, directory, lookup, MAX_HOLDERS)

    score = attrgetter("score")
    twos = [game for game in games if game.seats == 2]
    candidates: dict[RecordKind, list[Achievement]] = {
        "high-game": best(twos, score),
        "widest-win": best((game for game in twos if game.won == TWELFTHS), lambda game: game.margin // TWELFTHS),
        "high-loss": best((game for game in twos if game.won == 0), score),
        "high-of-three": best((game for game in games if game.seats == 3), score),
        "high-of-four": best((game for game in games if game.seats == 4), score),
        "high-play": best_plays(games, directory, lookup, MAX_HOLDERS),
        "bingos-in-game": best((game for game in games if game.bingos), attrgetter("bingos")),
    }
    return _records(candidates, places)


def career_records(games: Iterable[PlayerGame], directory: PlayerDirectory, places: int = 3) -> list[ClubRecord]:
    """Return the records set over many games. Pass the games oldest first."""
    careers: defaultdict[Person, list[PlayerGame]] = defaultdict(list)
    for game in games:
        careers[directory[game.player]].append(game)

    def measured(value: Callable[[list[PlayerGame]], int]) -> list[Achievement]:
        return [Achievement(value(career), person) for person, career in careers.items()]

    candidates: dict[RecordKind, list[Achievement]] = {
        "winning-run": measured(longest_run),
        "most-games": measured(len),
        "most-nights": measured(lambda career: len({game.date for game in career})),
        "most-bingos": measured(lambda career: sum(game.bingos or 0 for game in career)),
    }
    return _records(candidates, places)


def _records(candidates: Mapping[RecordKind, list[Achievement]], places: int) -> list[ClubRecord]:
    """Keep the first `places` of each kind, and any level with the last of them. A figure must be above 0."""
    records = []
    for kind, achievements in candidates.items():
        best = nlargest(MAX_HOLDERS, (each for each in achievements if each.value > 0), key=attrgetter("value"))
        if best:
            needed = min(each.value for each in best[:places])
            records.append(ClubRecord(kind, [each for each in best if each.value >= needed]))
    return records


def longest_run(games: Iterable[PlayerGame]) -> int:
    """Return the most outright wins in a row."""
    longest = run = 0
    for game in games:
        run = run + 1 if game.won == TWELFTHS else 0
        longest = max(longest, run)
    return longest


def best_games(
    games: Iterable[PlayerGame],
    value: Callable[[PlayerGame], int],
    directory: PlayerDirectory,
    lookup: ResultLookup,
    most: int,
) -> list[Achievement]:
    """Return the `most` games with the highest `value`."""
    best = nlargest(most, games, key=value)
    results = lookup(game.result_id for game in best)
    achievements = []
    for game in best:
        person = directory[game.player]
        result = results[game.result_id]
        others = [each for each in result.by_place if directory[each.player] is not person]
        opponents = tuple(OpponentScore(directory[each.player].name, each.score) for each in others)
        achievements.append(Achievement(value(game), person, result, opponents))
    return achievements


def best_plays(
    games: Iterable[PlayerGame], directory: PlayerDirectory, lookup: ResultLookup, most: int, *, bingos: bool = False
) -> list[Achievement]:
    """Return the `most` highest plays, or with `bingos` the highest bingos."""
    highest = attrgetter("high_bingo" if bingos else "high_play")
    # They can only be in the games whose own highest is among the highest.
    best = nlargest(most, filter(highest, games), key=highest)
    results = lookup(game.result_id for game in best)
    achievements = []
    for game in best:
        result = results[game.result_id]
        plays = [play for score in result.scores if score.player == game.player for play in score.plays]
        achievements += [
            Achievement(play.points, directory[game.player], result, word=play.word)
            for play in plays
            if play.bingo or not bingos
        ]
    return nlargest(most, achievements, key=attrgetter("value"))
