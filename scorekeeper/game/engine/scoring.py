"""The one scorer: what a play is worth, word by word."""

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


class ScoredWord(NamedTuple):
    """One word that a play made or lengthened."""

    tiles: tuple[ScoredTile, ...]
    step: Direction
    spelling: str  # As a word list holds it: `[CH]APA`.
    text: str  # As people read it, with blanks in lower case: `CHApa`.
    score: int

    @property
    def at(self) -> str:
        return position_name(self.tiles[0].square, self.step)

    @property
    def arithmetic(self) -> str:
        """The sum behind the score: `(4×2 + 1 + 1) × 2`."""
        letters = " + ".join(
            f"{each.value}×{each.premium.letter}" if each.premium.letter > 1 else str(each.value) for each in self.tiles
        )
        factors = "".join(f" × {each.premium.word}" for each in self.tiles if each.premium.word > 1)
        return f"({letters}){factors}" if factors else letters


class ScoredPlay(NamedTuple):
    words: tuple[ScoredWord, ...]  # Each that the play made or lengthened, with the main one first.
    bingo: bool
    bonus: int
    score: int  # The words and the bonus together.

    @property
    def main(self) -> ScoredWord:
        return self.words[0]


def score_play(rules: Rules, board: Board, play: Play) -> ScoredPlay:
    """Score a play on a board that already holds its tiles."""
    new_squares = play.squares
    direction = play.direction
    crosswise = turned(direction)
    runs = [(run_through(board, new_squares[0], direction), direction)]
    down, across = crosswise
    for row, column in dict.fromkeys(new_squares):
        if (row - down, column - across) in board or (row + down, column + across) in board:
            runs.append((run_through(board, (row, column), crosswise), crosswise))
    # A tile that forms no word is refused on arrival, but a stored one must still have a line.
    formed = [(squares, step) for squares, step in runs if len(squares) > 1] or runs[:1]
    words = tuple([_score_word(rules, board, squares, step, new_squares) for squares, step in formed])
    bingo = len(play.laid) >= rules.bingo_tiles
    bonus = rules.bingo_bonus if bingo else 0
    return ScoredPlay(words, bingo, bonus, score=sum([word.score for word in words]) + bonus)


def _score_word(
    rules: Rules, board: Board, squares: list[Square], step: Direction, new_squares: list[Square]
) -> ScoredWord:
    tiles = []
    letters = []
    text = ""
    points = 0
    factor = 1
    for square in squares:
        tile = board[square]
        new = square in new_squares
        value = rules.tiles.value(tile)
        premium = rules.board.premium(square) if new else _NO_PREMIUM
        tiles.append(ScoredTile(square, tile, value, premium, new))
        letters.append(tile.letter)
        text += tile.letter if tile.kind == "letter" else tile.letter.lower()
        points += value * premium.letter
        factor *= premium.word
    return ScoredWord(tuple(tiles), step, spell(letters), text, points * factor)
