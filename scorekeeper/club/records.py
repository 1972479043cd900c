"""The club's records. Games of three and four stay out of those for two players."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from scorekeeper.club.people import Person, Roll
from scorekeeper.club.results import Outing, Result
from scorekeeper.core.ranking import WHOLE

MAX_HOLDERS = 10

# Gives the results with these ids.
Lookup = Callable[[Iterable[str]], Mapping[str, Result]]


class Feat(NamedTuple):
    """A figure, who reached it and, if one game gave it, in which, with the word or the opponents."""

    value: int
    person: Person
    result: Result | None = None
    detail: str = ""


@dataclass(frozen=True)
class ClubRecord:
    title: str
    feats: list[Feat]


def _opponents(result: Result, person: Person, roll: Roll) -> str:
    """`against Ben 380, Cy 212`."""
    others = [each for each in result.by_place if roll[each.player] is not person]
    return "against " + ", ".join(f"{roll[each.player].name} {each.score}" for each in others)


def longest_run(outings: Iterable[Outing]) -> int:
    """The most outright wins in a row."""
    longest = run = 0
    for outing in outings:
        run = run + 1 if outing.won == WHOLE else 0
        longest = max(longest, run)
    return longest


def _leading(feats: Iterable[Feat], most: int) -> list[Feat]:
    """The `most` highest, and those level with the last of them."""
    best = nlargest(MAX_HOLDERS, (feat for feat in feats if feat.value > 0), key=lambda feat: feat.value)
    return [feat for feat in best if feat.value >= best[:most][-1].value]


def game_records(outings: Sequence[Outing], roll: Roll, lookup: Lookup, most: int = 3) -> list[ClubRecord]:
    """What was done in one game. Outings come oldest first, and so do feats that are level."""

    def record(title: str, among: Iterable[Outing], value: Callable[[Outing], int]) -> ClubRecord:
        return ClubRecord(title, _leading(best_games(among, value, roll, lookup, MAX_HOLDERS), most))

    def score(outing: Outing) -> int:
        return outing.score

    twos = [each for each in outings if each.seats == 2]
    records = [
        record("Highest game", twos, score),
        record("Widest win", (each for each in twos if each.won == WHOLE), lambda each: each.score - each.against),
        record("Highest losing score", (each for each in twos if not each.won), score),
        record("Highest at a table of three", (each for each in outings if each.seats == 3), score),
        record("Highest at a table of four", (each for each in outings if each.seats == 4), score),
        ClubRecord("Highest play", _leading(best_plays(outings, roll, lookup, MAX_HOLDERS), most)),
        record("Most bingos in a game", (each for each in outings if each.bingos), lambda each: each.bingos or 0),
    ]
    return [each for each in records if each.feats]


def best_games(
    outings: Iterable[Outing], value: Callable[[Outing], int], roll: Roll, lookup: Lookup, most: int
) -> list[Feat]:
    best = nlargest(most, outings, key=value)
    results = lookup(each.result_id for each in best)
    games = ((value(each), roll[each.player], results[each.result_id]) for each in best)
    return [Feat(figure, person, result, _opponents(result, person, roll)) for figure, person, result in games]


def best_plays(outings: Iterable[Outing], roll: Roll, lookup: Lookup, most: int, *, bingos: bool = False) -> list[Feat]:
    """The highest plays, or bingos. They can only be in the games whose own highest is among the highest."""

    def highest(outing: Outing) -> int:
        return outing.high_bingo if bingos else outing.high_play

    games = nlargest(most, filter(highest, outings), key=highest)
    results = lookup(each.result_id for each in games)
    feats = (
        Feat(play.points, roll[score.player], results[game.result_id], play.word)
        for game in games
        for score in results[game.result_id].scores
        for play in score.plays
        if score.player == game.player and (play.bingo or not bingos)
    )
    return nlargest(most, feats, key=lambda feat: feat.value)


def career_records(outings: Iterable[Outing], roll: Roll, most: int = 3) -> list[ClubRecord]:
    """What was done over many games."""
    careers: defaultdict[Person, list[Outing]] = defaultdict(list)
    for outing in outings:
        careers[roll[outing.player]].append(outing)
    measures: dict[str, Callable[[list[Outing]], int]] = {
        "Most wins in a row": longest_run,
        "Most games": len,
        "Most nights": lambda career: len({each.date for each in career}),
        "Most bingos": lambda career: sum(each.bingos or 0 for each in career),
    }
    records = [
        ClubRecord(title, _leading((Feat(measure(career), person) for person, career in careers.items()), most))
        for title, measure in measures.items()
    ]
    return [each for each in records if each.feats]
