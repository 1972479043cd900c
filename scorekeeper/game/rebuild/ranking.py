"""Putting the readings that a search found in order, by their doubt, their words and the counts of their tiles."""

from collections.abc import Callable, Sequence
from functools import cache
from heapq import nsmallest
from operator import itemgetter

from scorekeeper.game.checks.legality import GoodWords
from scorekeeper.game.equipment.tiles import BLANK
from scorekeeper.game.rebuild.matching import Match
from scorekeeper.game.rebuild.plays import Candidate, PlayFinder
from scorekeeper.game.rebuild.readings import MAX_READINGS, Reading
from scorekeeper.game.rebuild.search import Position
from scorekeeper.game.rules import Rules

_PHONY = 3.0  # The doubt of a word that is not in the list.
_WRONG_TILE_COUNT = 4.0  # Of a play of more tiles than the rack held, or of a rack that ends with the wrong number.
_SHORT_LIST = 6 * MAX_READINGS  # So many readings have their tiles counted.
_STEPS_A_LOOK_UP = 200

_Path = tuple[float, tuple[Match, ...]]  # The doubt of some turns, and their explanations.


def best_readings(
    finder: PlayFinder, end: Position, words: GoodWords | None, seats: int, racks: Sequence[int] | None
) -> tuple[Reading, ...]:
    """Return the likeliest readings that lead to `end`."""
    paths = _likeliest_paths(finder, end, _phony_counter(finder, words))
    paths.sort(key=lambda path: path[0] + _WRONG_TILE_COUNT * _wrong_tile_counts(finder.rules, path[1], seats, racks))
    return tuple(Reading(tuple(match.turn for match in matches)) for _, matches in paths[:MAX_READINGS])


def _likeliest_paths(finder: PlayFinder, end: Position, phonies: Callable[[Candidate], int]) -> list[_Path]:
    """Return the likeliest ways to `end`, found by working back from it a turn at a time."""
    onward: dict[Position, list[_Path]] = {end: [(0.0, ())]}
    while any(position.ways for position in onward):
        earlier: dict[Position, list[_Path]] = {}
        for position, paths in onward.items():
            for before, match in position.ways:
                finder.effort.spend(len(paths))
                doubt = match.doubt + (_PHONY * phonies(match.candidate) if match.candidate else 0)
                earlier.setdefault(before, []).extend((doubt + later, (match, *rest)) for later, rest in paths)
        onward = {before: nsmallest(_SHORT_LIST, paths, key=itemgetter(0)) for before, paths in earlier.items()}
    return next(iter(onward.values()))


def _phony_counter(finder: PlayFinder, words: GoodWords | None) -> Callable[[Candidate], int]:
    """Return a function that counts a play's phonies. Words of the final board are in every reading, and left out."""
    final = {(run.squares[0], run.squares[-1]) for run in finder.runs.runs}

    @cache
    def is_phony(spelling: str) -> bool:
        finder.effort.spend(_STEPS_A_LOOK_UP)
        return words is not None and BLANK not in spelling and spelling not in words

    @cache
    def phonies(candidate: Candidate) -> int:
        formed = candidate.scored.words
        return sum(
            is_phony(each.spelling) for each in formed if (each.tiles[0].square, each.tiles[-1].square) not in final
        )

    return phonies


def _wrong_tile_counts(rules: Rules, matches: Sequence[Match], seats: int, racks: Sequence[int] | None) -> int:
    """Count the plays of more tiles than the seat held or after a seat went out, and the `racks` that differ."""
    held = [rules.rack_size] * seats
    pouch = rules.tiles.size - sum(held)
    seat = wrong = 0
    for match in matches:
        if match.candidate:
            laid = sum(tile.kind != "power" for _, tile in match.candidate.play.laid)
            wrong += laid > held[seat] or 0 in held
            drawn = min(laid, max(pouch, 0))
            pouch -= drawn
            held[seat] += drawn - laid
        if match.candidate or not match.challenge_points:  # Challenge points on a line of their own take no turn.
            seat = (seat + 1) % seats
    return wrong + sum(count != expected for count, expected in zip(held, racks or (), strict=False))
