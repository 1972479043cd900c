"""From the evidence for each square to a board: all that a photograph shows, or the one play that it adds."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

from scorekeeper.core.priority import let_others_run
from scorekeeper.game.actions import Play
from scorekeeper.game.corrections.moving import fits_board
from scorekeeper.game.engine.copying import replace
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import (
    ACROSS,
    DOWN,
    Board,
    BoardLayout,
    Direction,
    Square,
    joined_to,
    moved,
    neighbours,
    position_name,
)
from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.tiles import BLANK, Tile, TileSet
from scorekeeper.game.rules import Rules
from scorekeeper.game.setup import Setup
from scorekeeper.photo.seen import SeenBoard

# For each square, the log odds of each face against an empty square. The figures below are log odds too.
Evidence = Mapping[Square, Mapping[str, float]]

_EMPTY = ""
_CLEAR = 2.5  # A lead over the runner-up that leaves no doubt.
_FOR_THE_RECORD = 7.0
_AGAINST_A_LONE_LETTER = 4.0
_AGAINST_A_LONE_BLANK = 20.0
_FOR_JOINING = 5.0  # For a tile without which the others would not be joined to the centre.
_AGAINST_AN_EXTRA_LETTER = 1.5  # For one more than the set has. Sets get mixed, so this is small.
_AGAINST_AN_EXTRA_BLANK = 6.0


@dataclass(frozen=True)
class Sighting:
    """What one photograph says of a board, beside the `record` of that board, which may be empty."""

    evidence: Evidence
    tiles: TileSet
    layout: BoardLayout
    record: Board

    def whole(self) -> SeenBoard:
        """Return all that the photograph shows. It differs from the record only on good evidence."""
        board = {square: self._tile(square, _best(odds)) for square, odds in self._odds.items() if _best(odds)}
        doubtful = tuple(square for square, odds in self._odds.items() if _lead(odds) < _CLEAR)
        return SeenBoard(board, doubtful, sure=not doubtful)

    def one_play(self, rack_size: int = Rules.rack_size) -> SeenBoard:
        """Return the record with the likeliest legal play added, or with nothing. Any other change is a doubt."""
        (odds, squares), (next_odds, next_squares) = islice(self._placements(rack_size), 2)
        laid = {square: self._tile(square, _best(self._faces(square))) for square in squares}
        board = {**self.record, **laid}
        doubtful = {square for square in squares if _lead(self._faces(square)) < _CLEAR}
        if odds - next_odds < _CLEAR:
            doubtful |= set(squares) ^ set(next_squares)
        for square, each in self._odds.items():
            # An accent on an earlier tile is too small a mark to put this turn in doubt.
            if unaccented(_best(each)) != unaccented(board[square].face if square in board else _EMPTY):
                doubtful.add(square)
        return SeenBoard(board, tuple(sorted(doubtful)), sure=not doubtful)

    @cached_property
    def _odds(self) -> dict[Square, dict[str, float]]:
        """The evidence, with what is known of boards in general and of this one added."""
        odds = {square: {_EMPTY: 0.0, **faces} for square, faces in self.evidence.items()}
        for square, tile in self.record.items():
            # The 3-point blank has a look of its own, and may be read as anything.
            seen = max(self.evidence[square].values()) if tile.kind == "power" else odds[square].get(tile.face, 0)
            odds[square][tile.face] = seen + _FOR_THE_RECORD
        _favour_joined_tiles(odds, self.layout.centre)
        self._disfavour_extra_copies(odds)
        return odds

    def _disfavour_extra_copies(self, odds: dict[Square, dict[str, float]]) -> None:
        """Once the set's copies of a face are accounted for by the clearest tiles, make it less likely elsewhere."""
        found = Counter[str]()
        for square in sorted(odds, key=lambda square: (square not in self.record, -_lead(odds[square]))):
            let_others_run()
            for face, copies in found.items():
                if face in odds[square] and face and copies >= self.tiles.counts[face] and square not in self.record:
                    odds[square][face] -= _AGAINST_AN_EXTRA_BLANK if face == BLANK else _AGAINST_AN_EXTRA_LETTER
            found[_best(odds[square])] += 1

    def _faces(self, square: Square) -> dict[str, float]:
        return {face: odds for face, odds in self._odds[square].items() if face != _EMPTY}

    def _tile(self, square: Square, face: str) -> Tile:
        if square in self.record and self.record[square].face == face:
            return self.record[square]
        return UNNAMED_BLANK if face == BLANK else Tile(face)

    def _placements(self, rack_size: int) -> Iterator[tuple[float, tuple[Square, ...]]]:
        """Yield the squares that the next turn may have covered, likeliest first, with the odds of each."""
        for_a_tile = {square: max(self._faces(square).values()) for square in self._odds if square not in self.record}
        stretches: dict[tuple[Square, ...], Direction] = {(): ACROSS}
        for start, direction in product(for_a_tile, (ACROSS, DOWN)):
            let_others_run()
            line = (moved(start, direction, steps) for steps in range(self.layout.size))
            free = tuple(islice((square for square in line if square in for_a_tile), rack_size))
            stretches.update({free[:length]: direction for length in range(1, len(free) + 1)})
        odds = {squares: sum(for_a_tile[square] for square in squares) for squares in stretches}
        state = replace(GameState.start(Setup("", Rules(board=self.layout), seats=())), board=self.record)
        for squares in sorted(odds, key=odds.__getitem__, reverse=True):
            let_others_run()
            if not squares or _is_legal(state, squares, stretches[squares]):
                yield odds[squares], squares
        yield float("-inf"), ()  # A full board has no runner-up.


def unaccented(face: str) -> str:
    return {"Ł": "L", "Ø": "O"}.get(face) or unicodedata.normalize("NFD", face).encode("ascii", "ignore").decode()


def _is_legal(state: GameState, squares: tuple[Square, ...], direction: Direction) -> bool:
    laid = tuple((square, UNNAMED_BLANK) for square in squares)
    return fits_board(Play(position_name(squares[0], direction), "", laid=laid), state)


def _favour_joined_tiles(odds: dict[Square, dict[str, float]], centre: Square) -> None:
    """Tiles lie in one group, over the centre. Doubt those that touch no letter, and believe those that join groups."""
    letters = {square for square in odds if _best(odds[square]) not in (_EMPTY, BLANK)}
    tiles = {square for square in odds if _best(odds[square])}
    tiles = {square for square in tiles if square in letters or not letters.isdisjoint(neighbours(square))}
    group_of = _groups(letters)
    for square, each in odds.items():
        if tiles.isdisjoint(neighbours(square)):
            for face in each.keys() - {_EMPTY}:
                each[face] -= _AGAINST_A_LONE_BLANK if face == BLANK else _AGAINST_A_LONE_LETTER
    joining = {
        square: groups
        for square in odds.keys() - letters
        if len(groups := {group_of[beside] for beside in neighbours(square) if beside in letters}) > (square != centre)
    }
    # Of the squares that would join the same groups, only the likeliest is needed.
    joined: set[frozenset[Square]] = set()
    for square in sorted(joining, key=lambda square: (-odds[square][BLANK], square)):
        if square == centre or frozenset(joining[square]) not in joined:
            joined.add(frozenset(joining[square]))
            for face in odds[square].keys() - {_EMPTY}:
                odds[square][face] += _FOR_JOINING


def _groups(squares: set[Square]) -> dict[Square, Square]:
    """Return, for each square, the first square of the group of touching squares that it is in."""
    group_of: dict[Square, Square] = {}
    for first in sorted(squares):
        if first not in group_of:
            group_of |= dict.fromkeys(joined_to(first, squares), first)
    return group_of


def _best(odds: Mapping[str, float]) -> str:
    return max(odds, key=odds.__getitem__)


def _lead(odds: Mapping[str, float]) -> float:
    second, first = sorted(odds.values())[-2:]
    return first - second
