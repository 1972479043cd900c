"""The final board as it is typed: square by square, or word by word in any order."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.game.desk.papers import TypedBoard
from scorekeeper.game.equipment.board import Board, Square, moved, read_position, square_name
from scorekeeper.game.equipment.board_rows import UNNAMED_BLANK
from scorekeeper.game.equipment.tiles import BLANK, Tile, TileSet, read_word, word_normalizer
from scorekeeper.game.rebuild.refusals import check_board
from scorekeeper.game.rules import Rules


class LaidWords(NamedTuple):
    """A board with words added. The lines that could not be laid are left in its `words`, each with a fault here."""

    board: TypedBoard
    faults: list[str]


def typed_squares(board: Board) -> dict[str, str]:
    """Return a board as a person would type it into the squares: `A`, `a` for a blank, `CH`, or `?`."""
    return {square_name(square): re.sub(r"[\[\]]", "", str(tile)) for square, tile in sorted(board.items())}


def read_board(rules: Rules, typed: TypedBoard) -> dict[Square, Tile]:
    """Return a board that a game could have left, or refuse it with the `squares` that are at fault."""
    board = {}
    for name, text in typed.squares.items():
        square = read_position(name)[0]
        if not rules.board.holds(square):
            raise RuleError("off-board", f"There is no square {name} on the board that these rules use.")
        board[square] = _read_square(rules.tiles, name, text)
    if unnamed := [square_name(square) for square, tile in board.items() if tile == UNNAMED_BLANK]:
        raise RuleError("unknown-tile", f"Say which letter the blank on {unnamed[0]} stands for.", squares=unnamed)
    if not board:
        raise RuleError("board-unknown", "The board is empty. Give its tiles first.")
    check_board(rules, board)
    return board


def readable_tiles(rules: Rules, typed: TypedBoard) -> dict[Square, Tile]:
    """Return the tiles of a board that may be unfinished, leaving out any square that cannot be read."""
    board = {}
    for name, text in typed.squares.items():
        with suppress(RuleError):
            board[read_position(name)[0]] = _read_square(rules.tiles, name, text)
    return board


def tiles_off_the_board(tiles: TileSet, board: Board) -> Counter[str]:
    """Return each face's copies that are not on the board. A face that is there too often has a count below 0."""
    left = tiles.counts.copy()
    left.subtract(tile.face for tile in board.values() if tile.kind != "power")
    return left


def lay_words(rules: Rules, typed: TypedBoard) -> LaidWords:
    """Lay each line of the board's `words`, such as `8G ZAG`, that can be read and agrees with the tiles there."""
    board = readable_tiles(rules, typed)
    squares = dict(typed.squares)
    left: list[str] = []
    faults = []
    for line in filter(None, map(str.strip, re.split(r"[\r\n,;]", typed.words))):
        try:
            laid = _word_on(rules, board, line)
        except MalformedError as error:
            left.append(line)
            faults.append(f"Line {len(left)}, {line[:40]}: {error.message}")
        else:
            board |= laid
            squares |= typed_squares(laid)
    return LaidWords(TypedBoard(squares, typed.doubtful, "\n".join(left)), faults)


def _read_square(tiles: TileSet, name: str, text: str) -> Tile:
    if text == BLANK:
        return UNNAMED_BLANK
    letter = text.removeprefix("*").strip("[]")
    if letter.upper() not in tiles.alphabet:
        raise RuleError("unknown-tile", f"{name}: There is no '{text}' in the {tiles.title} tiles.", squares=[name])
    return Tile(letter.upper(), "power" if text.startswith("*") else "blank" if letter.islower() else "letter")


def _word_on(rules: Rules, board: Board, line: str) -> dict[Square, Tile]:
    """Return the tiles that a line adds or turns into blanks. A word may cross a blank without marking it again."""
    if len(parts := line.split()) != 2:
        raise MalformedError("Type the square and then the word, as 8G ZAG for across or G8 ZAG for down.")
    at, word = reversed(parts) if re.search("[0-9]", parts[1]) and not re.search("[0-9]", parts[0]) else parts
    start, direction = read_position(at)
    laid = {}
    for offset, tile in enumerate(_read_typed_word(rules.tiles, word)):
        square = moved(start, direction, offset)
        name = square_name(square)
        if not rules.board.holds(square):
            raise MalformedError("The word runs off the board. Check where it starts and its direction.")
        if tile is None:
            continue
        if tile.letter not in rules.tiles.alphabet:
            hint = " Type a blank as its letter in brackets: PREP(A)VE." if tile.letter == BLANK else ""
            raise MalformedError(f"There is no '{tile.letter}' in the {rules.tiles.title} tiles.{hint}")
        held = board.get(square)
        if held == UNNAMED_BLANK:
            laid[square] = Tile(tile.letter, "blank")
        elif held and held.letter != tile.letter:
            raise MalformedError(f"{name} already holds {held.letter}, not {tile.letter}.")
        elif held is None or held.kind == "letter":
            laid[square] = tile
    return laid


def _read_typed_word(tiles: TileSet, word: str) -> Iterable[Tile | None]:
    """Read a word in which a blank is a letter in round brackets, or a small letter among capitals."""
    if word.islower() or (len(word) > 3 and word.istitle() and word.isalpha()):
        word = word.upper()  # A phone's keyboard chose the case.
    if word.isupper() and word.isalpha():
        word = word_normalizer(tiles)(word) or word
    return read_word(re.sub(r"\(([^()]+)\)", lambda blank: f"[{blank[1].lower()}]", word))
