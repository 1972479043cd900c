"""The club's records. Games of three and four stay out of those for two players."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.results import ClubResult, PlayerGame
from scorekeeper.core.ranking import TWELFTHS

MAX_HOLDERS = 10

# Gives the results with these ids.
ResultLookup = Callable[[Iterable[str]], Mapping[str, ClubResult]]


class Achievement(NamedTuple):
    """A figure, who reached it and, if one game gave it, in which, with the word or the opponents."""

    value: int
    person: Person
    result: ClubResult | None = None
    detail: str = ""


@dataclass(frozen=True)
class ClubRecord:
    title: str
    feats: list[Achievement]


def _opponents(result: ClubResult, person: Person, roll: PlayerDirectory) -> str:
    """`against Ben 380, Cy 212`."""
    others = [each for each in result.by_place if roll[each.player] is not person]
    return "against " + ", ".join(f"{roll[each.player].name} {each.score}" for each in others)


def longest_run(player_games: Iterable[PlayerGame]) -> int:
    """The most outright wins in a row."""
    longest = run = 0
    for outing in player_games:
        run = run + 1 if outing.won == TWELFTHS else 0
        longest = max(longest, run)
    return longest


def _leading(feats: Iterable[Achievement], most: int) -> list[Achievement]:
    """The `most` highest, and those level with the last of them."""
    best = nlargest(MAX_HOLDERS, (feat for feat in feats if feat.value > 0), key=lambda feat: feat.value)
    return [feat for feat in best if feat.value >= best[:most][-1].value]


def game_records(
    player_games: Sequence[PlayerGame], roll: PlayerDirectory, lookup: ResultLookup, most: int = 3
) -> list[ClubRecord]:
    """What was done in one game. Outings come oldest first, and so do feats that are level."""

    def record(title: str, among: Iterable[PlayerGame], value: Callable[[PlayerGame], int]) -> ClubRecord:
        return ClubRecord(title, _leading(best_games(among, value, roll, lookup, MAX_HOLDERS), most))

    def score(outing: PlayerGame) -> int:
        return outing.score

    twos = [each for each in player_games if each.seats == 2]
    records = [
        record("Highest game", twos, score),
        record("Widest win", (each for each in twos if each.won == TWELFTHS), lambda each: each.score - each.against),
        record("Highest losing score", (each for each in twos if not each.won), score),
        record("Highest at a table of three", (each for each in player_games if each.seats == 3), score),
        record("Highest at a table of four", (each for each in player_games if each.seats == 4), score),
        ClubRecord("Highest play", _leading(best_plays(player_games, roll, lookup, MAX_HOLDERS), most)),
        record("Most bingos in a game", (each for each in player_games if each.bingos), lambda each: each.bingos or 0),
    ]
    return [each for each in records if each.feats]


def best_games(
    player_games: Iterable[PlayerGame],
    value: Callable[[PlayerGame], int],
    roll: PlayerDirectory,
    lookup: ResultLookup,
    most: int,
) -> list[Achievement]:
    best = nlargest(most, player_games, key=value)
    results = lookup(each.result_id for each in best)
    games = ((value(each), roll[each.player], results[each.result_id]) for each in best)
    return [Achievement(figure, person, result, _opponents(result, person, roll)) for figure, person, result in games]


def best_plays(
    player_games: Iterable[PlayerGame], roll: PlayerDirectory, lookup: ResultLookup, most: int, *, bingos: bool = False
) -> list[Achievement]:
    """The highest plays, or bingos. They can only be in the games whose own highest is among the highest."""

    def highest(outing: PlayerGame) -> int:
        return outing.high_bingo if bingos else outing.high_play

    games = nlargest(most, filter(highest, player_games), key=highest)
    results = lookup(each.result_id for each in games)
    feats = (
        Achievement(play.points, roll[score.player], results[game.result_id], play.word)
        for game in games
        for score in results[game.result_id].scores
        for play in score.plays
        if score.player == game.player and (play.bingo or not bingos)
    )
    return nlargest(most, feats, key=lambda feat: feat.value)


def career_records(player_games: Iterable[PlayerGame], roll: PlayerDirectory, most: int = 3) -> list[ClubRecord]:
    """What was done over many games."""
    careers: defaultdict[Person, list[PlayerGame]] = defaultdict(list)
    for outing in player_games:
        careers[roll[outing.player]].append(outing)
    measures: dict[str, Callable[[list[PlayerGame]], int]] = {
        "Most wins in a row": longest_run,
        "Most games": len,
        "Most nights": lambda career: len({each.date for each in career}),
        "Most bingos": lambda career: sum(each.bingos or 0 for each in career),
    }
    records = [
        ClubRecord(title, _leading((Achievement(measure(career), person) for person, career in careers.items()), most))
        for title, measure in measures.items()
    ]
    return [each for each in records if each.feats]
