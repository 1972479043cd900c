"""Telling which of a file's games the club has already."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from scorekeeper.club.imports.found import FoundGame
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.core.names import name_key

Identify = Callable[[str], str]  # Gives two names the same text if they are one person's.
GameKey = tuple[str | int, ...]


def identifier(directory: PlayerDirectory, same_as: Mapping[str, str]) -> Identify:
    """Return what identifies names. `same_as` has, for some new names, the name of the person whom they mean."""
    meant = {name_key(name): other for name, other in same_as.items()}

    @cache
    def identify(name: str) -> str:
        person = directory.find(name) or directory.find(name := meant.get(name_key(name), name))
        return person.id if person else "new " + name_key(name)

    return identify


def game_key(date: str, scores_by_person: Iterable[tuple[str, int]]) -> GameKey:
    """Return what two accounts of one game share: the day, the people and their scores, in whichever seats."""
    return sum(sorted(scores_by_person), (date,))


class KnownGames:
    """The club's results. Each stands for one game of a file at most, so a file's two identical games both count."""

    def __init__(self) -> None:
        self._results: dict[GameKey, list[str]] = defaultdict(list)
        self._used: set[str] = set()
        self.recorded_games: set[str] = set()  # The ids of all the games that were recorded here.

    def add(self, result_id: str, key: GameKey) -> None:
        """Add one account of a result. One that was corrected has several."""
        self._results[key].append(result_id)

    def new_among(self, games: Iterable[FoundGame], identify: Identify) -> Iterator[FoundGame]:
        for game in games:
            if not self._results and not self.recorded_games:
                yield game
                continue
            key = game_key(game.date, ((identify(seat.name), seat.score) for seat in game.seats))
            if result_id := next((each for each in self._results.get(key, ()) if each not in self._used), None):
                self._used.add(result_id)
            elif game.game_id not in self.recorded_games:
                yield game
