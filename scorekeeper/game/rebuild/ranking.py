"""Putting the readings that a search found in order, by their doubt, their words and the counts of their tiles."""

from collections.abc import Callable, Sequence
from functools import cache
from heapq import nsmallest
from typing import NamedTuple

from scorekeeper.game.checks.legality import GoodWords
from scorekeeper.game.equipment.tiles import BLANK
from scorekeeper.game.rebuild.matching import Explanation
from scorekeeper.game.rebuild.plays import Candidate, PlayFinder
from scorekeeper.game.rebuild.readings import MAX_MISCOUNTS, MAX_READINGS, Reading
from scorekeeper.game.rebuild.search import Position
from scorekeeper.game.rules import Rules

_PHONY = 3.0  # The doubt of a word that is not in the list.
_WRONG_TILE_COUNT = 4.0  # Of a play of more tiles than the rack held, or of a rack that ends with the wrong number.
_SHORT_LIST = 1_000  # The most readings that are compared.
_STEPS_A_LOOK_UP = 100


class _Path(NamedTuple):
    """The explanations of the turns from a position to the end, with their doubt and their miscounts."""

    start: Position
    matches: tuple[Explanation, ...]
    doubt: float
    miscounts: int


def best_readings(
    finder: PlayFinder, end: Position, words: GoodWords | None, seats: int, racks: Sequence[int] | None
) -> tuple[Reading, ...]:
    """Return the likeliest readings that lead to `end`."""

    def whole_doubt(path: _Path) -> float:
        finder.effort.spend(len(path.matches))
        return path.doubt + _WRONG_TILE_COUNT * _wrong_tile_counts(finder.rules, path.matches, seats, racks)

    paths = nsmallest(MAX_READINGS, _likeliest_paths(finder, end, _phony_counter(finder, words)), key=whole_doubt)
    return tuple(Reading(tuple(match.turn for match in path.matches)) for path in paths)


def _likeliest_paths(finder: PlayFinder, end: Position, phonies: Callable[[Candidate], int]) -> list[_Path]:
    """Return the likeliest ways to `end`, found by working back from it a turn at a time."""
    paths = [_Path(end, (), 0.0, 0)]
    while paths[0].start.ways:
        longer = []
        for path in paths:
            finder.effort.spend(len(path.start.ways))
            for before, match in path.start.ways:
                doubt = match.doubt + (_PHONY * phonies(match.candidate) if match.candidate else 0)
                miscounts = path.miscounts + match.miscounts
                if before.miscounts + miscounts <= MAX_MISCOUNTS:
                    longer.append(_Path(before, (match, *path.matches), path.doubt + doubt, miscounts))
        paths = nsmallest(_SHORT_LIST, longer, key=lambda path: path.start.doubt + path.doubt)
    return paths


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


def _wrong_tile_counts(rules: Rules, matches: Sequence[Explanation], seats: int, racks: Sequence[int] | None) -> int:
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
