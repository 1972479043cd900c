"""The club's records: the best that was done in one game, and over many.

Scores and margins are without any handicap. Games of three and four stay out of the records for two players.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.results import ClubResult, NamedScore, PlayerGame
from scorekeeper.core.ranking import TWELFTHS

T = TypeVar("T")

PLACES = 3  # How many a record names, besides any who are level with the last of them.
MAX_GAMES_LISTED = 50  # However many games are level, a record lists only the first so many.

RecordKind = Literal[
    "high-game", "widest-win", "high-loss", "high-of-three", "high-of-four", "high-play", "bingos-in-game",
    "winning-run", "most-games", "most-nights", "most-bingos",
]  # fmt: skip

# What each game reached towards each record, or 0 if it is not a game of that kind.
_GAME_FIGURES: dict[RecordKind, Callable[[PlayerGame], int]] = {
    "high-game": lambda game: game.score if game.seats == 2 else 0,
    "widest-win": lambda game: _own_margin(game) if game.seats == 2 and game.won == TWELFTHS else 0,
    "high-loss": lambda game: game.score if game.seats == 2 and _lost_either_way(game) else 0,
    "high-of-three": lambda game: game.score if game.seats == 3 else 0,
    "high-of-four": lambda game: game.score if game.seats == 4 else 0,
    "high-play": lambda game: game.high_play,
    "bingos-in-game": lambda game: game.bingos or 0,
}


def _own_margin(game: PlayerGame) -> int:
    return (game.margin - game.handicap_margin) // TWELFTHS


def _lost_either_way(game: PlayerGame) -> bool:
    """Say whether a game was lost, and not only because of a handicap."""
    return game.won == 0 and (not game.handicap_margin or _own_margin(game) < 0)


class Achievement(NamedTuple):
    """A figure and who reached it. That of a game has its result and opponents, and that of a play its word."""

    value: int
    person: Person
    result: ClubResult | None = None
    opponents: tuple[NamedScore, ...] = ()
    word: str = ""


ClubRecords = dict[RecordKind, list[Achievement]]  # The leading achievements of each kind, highest first.


PersonTally = tuple[int, int, str]  # Someone's nights, bingos and `outcome_marks` in some days.


class DaysSummary(NamedTuple):
    """All that the records need of some days, stored as an array in this order."""

    leading_games: list[PlayerGame]  # Oldest first. A record for one game is always among these.
    tallies: dict[str, PersonTally]  # By the person's id.


def summary_of(games: Sequence[PlayerGame], directory: PlayerDirectory) -> DaysSummary:
    """Sum up games, which are given oldest first."""
    leading = {game for figure in _GAME_FIGURES.values() for game in _leading(games, figure, PLACES, MAX_GAMES_LISTED)}
    by_person = defaultdict(list)
    for game in games:
        by_person[directory[game.player].id].append(game)
    tallies = {
        person_id: (
            len({game.date for game in own}),
            sum(game.bingos or 0 for game in own),
            outcome_marks(game.won for game in own),
        )
        for person_id, own in by_person.items()
    }
    return DaysSummary([game for game in games if game in leading], tallies)


def outcome_marks(shares_won: Iterable[int]) -> str:
    """Return a mark for each game, from its share of a win in twelfths: `W` for a whole win, and else `-`."""
    return "".join(["W" if won == TWELFTHS else "-" for won in shares_won])


def longest_run(outcomes: str) -> int:
    return max(map(len, outcomes.split("-")))


@dataclass(frozen=True)
class RecordBook:
    """Finds records among games, which are given oldest first: equal achievements keep that order."""

    directory: PlayerDirectory
    results_of: Callable[[Sequence[PlayerGame]], list[ClubResult]]  # Loads only the few results that a page shows.

    def all_records(self, summaries: Iterable[DaysSummary]) -> ClubRecords:
        """Return the records of a span of time, from the summaries of its parts in order."""
        games = []
        tallies = defaultdict(list)
        for summary in summaries:
            games += summary.leading_games
            for person_id, tally in summary.tallies.items():
                tallies[person_id].append(tally)
        careers: ClubRecords = defaultdict(list)
        for person in (person for person in self.directory.everyone if person.id in tallies):
            nights, bingos, marks = zip(*tallies[person.id], strict=True)
            outcomes = "".join(marks)
            careers["winning-run"].append(Achievement(longest_run(outcomes), person))
            careers["most-games"].append(Achievement(len(outcomes), person))
            careers["most-nights"].append(Achievement(sum(nights), person))
            careers["most-bingos"].append(Achievement(sum(bingos), person))
        leaders = {kind: _leading(everyone, attrgetter("value"), PLACES) for kind, everyone in careers.items()}
        return self.game_records(games) | {kind: holders for kind, holders in leaders.items() if holders}

    def game_records(self, games: Sequence[PlayerGame], places: int = PLACES) -> ClubRecords:
        records: ClubRecords = {}
        for kind, figure in _GAME_FIGURES.items():
            if best := _leading(games, figure, places, MAX_GAMES_LISTED):
                holders = self.plays_in(best) if kind == "high-play" else self.achievements(best, figure)
                records[kind] = _leading(holders, attrgetter("value"), places, MAX_GAMES_LISTED)
        return {kind: holders for kind, holders in records.items() if holders}

    def achievements(self, games: Sequence[PlayerGame], figure: Callable[[PlayerGame], int]) -> list[Achievement]:
        """Return each game's figure, with its player and their opponents."""
        achievements = []
        for game, result in zip(games, self.results_of(games), strict=True):
            person = self.directory[game.player]
            others = [each for each in result.by_place if self.directory[each.player] is not person]
            opponents = tuple(NamedScore(self.directory[each.player].name, each.own_score) for each in others)
            achievements.append(Achievement(figure(game), person, result, opponents))
        return achievements

    def plays_in(self, games: Sequence[PlayerGame], *, bingos: bool = False) -> list[Achievement]:
        """Return the notable plays of these games, or only their bingos, highest first."""
        achievements = []
        for game, result in zip(games, self.results_of(games), strict=True):
            person = self.directory[game.player]
            plays = [play for score in result.scores if score.player == game.player for play in score.plays]
            wanted = [play for play in plays if play.points > 0 and (play.bingo or not bingos)]
            achievements += [Achievement(play.points, person, result, word=play.word) for play in wanted]
        return sorted(achievements, key=lambda achievement: -achievement.value)


def _leading(items: Sequence[T], figure: Callable[[T], int], places: int, most: int | None = None) -> list[T]:
    """Return the best `places`, and any that are level with the last of them, up to `most`. A figure must be over 0."""
    figures = list(map(figure, items))
    needed = max(1, min(nlargest(places, figures), default=1))
    leaders = [item for item, reached in zip(items, figures, strict=True) if reached >= needed]
    return sorted(leaders, key=figure, reverse=True)[:most]
