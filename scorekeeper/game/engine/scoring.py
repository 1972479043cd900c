"""The one scorer: what a play is worth, word by word."""

from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from scorekeeper.game.actions import Play
from scorekeeper.game.equipment.board import Board, Direction, Premium, Square, position_name, run_through, turned
from scorekeeper.game.equipment.tiles import Tile, spell
from scorekeeper.game.rules import Rules

_NO_PREMIUM = Premium()  # A premium counts only in the turn that covers it.


class ScoredTile(NamedTuple):
    square: Square
    tile: Tile
    value: int
    premium: Premium  # What counts for the tile in this turn.
    new: bool  # This play laid it.


@dataclass(frozen=True)
class ScoredWord:
    """One word that a play made or lengthened."""

    tiles: tuple[ScoredTile, ...]
    step: Direction

    @property
    def at(self) -> str:
        return position_name(self.tiles[0].square, self.step)

    @property
    def spelling(self) -> str:
        """The word as a word list holds it: `[CH]APA`."""
        return spell(each.tile.letter for each in self.tiles)

    @property
    def text(self) -> str:
        """The word as people read it, with blanks in lower case: `CHApa`."""
        tiles = (each.tile for each in self.tiles)
        return "".join(tile.letter if tile.kind == "letter" else tile.letter.lower() for tile in tiles)

    @property
    def score(self) -> int:
        letters = sum(each.value * each.premium.letter for each in self.tiles)
        return letters * prod(each.premium.word for each in self.tiles)

    @property
    def arithmetic(self) -> str:
        """The sum behind the score: `(4×2 + 1 + 1) × 2`."""
        letters = " + ".join(
            f"{each.value}×{each.premium.letter}" if each.premium.letter > 1 else str(each.value) for each in self.tiles
        )
        factors = "".join(f" × {each.premium.word}" for each in self.tiles if each.premium.word > 1)
        return f"({letters}){factors}" if factors else letters


@dataclass(frozen=True)
class ScoredPlay:
    words: tuple[ScoredWord, ...]  # Each that the play made or lengthened, with the main one first.
    bingo: bool
    bonus: int

    @property
    def main(self) -> ScoredWord:
        return self.words[0]

    @property
    def score(self) -> int:
        return sum(word.score for word in self.words) + self.bonus


def score_play(rules: Rules, board: Board, play: Play) -> ScoredPlay:
    """Score a play on a board that already holds its tiles."""
    new_squares = play.squares

    def scored_tile(square: Square) -> ScoredTile:
        tile = board[square]
        new = square in new_squares
        premium = rules.board.premium(square) if new else _NO_PREMIUM
        return ScoredTile(square, tile, rules.tiles.value(tile), premium, new)

    crosswise = turned(play.direction)
    runs = [(run_through(board, new_squares[0], play.direction), play.direction)]
    runs += [(run_through(board, square, crosswise), crosswise) for square in dict.fromkeys(new_squares)]
    # A tile that forms no word is refused on arrival, but a stored one must still have a line.
    formed = [(squares, way) for squares, way in runs if len(squares) > 1] or runs[:1]
    words = tuple(ScoredWord(tuple(map(scored_tile, squares)), way) for squares, way in formed)
    bingo = len(play.laid) >= rules.bingo_tiles
    return ScoredPlay(words, bingo, bonus=rules.bingo_bonus if bingo else 0)
