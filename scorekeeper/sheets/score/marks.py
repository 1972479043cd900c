"""How a play is written, and the key to its marks."""

from itertools import groupby, zip_longest

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.game.lines import PlayLine
from scorekeeper.game.tiles import Tile, spell
from scorekeeper.sheets.blocks import Figure, grid
from scorekeeper.sheets.board_figure import SMALLEST_SQUARE, draw_premium, draw_tile
from scorekeeper.sheets.fonts import REGULAR
from scorekeeper.sheets.ink import ACCENT, SOFT
from scorekeeper.sheets.pen import Pen
from scorekeeper.sheets.score.content import Content
from scorekeeper.sheets.score.rows import Cell, Word
from scorekeeper.sheets.text import style, text, typed

PHONY = "†"
BINGO_RADIUS = 1.5 * mm

_SPACE = "\N{NO-BREAK SPACE}"
_SYMBOL = 9.5 * mm
# A blank is underlined as well as in lower case, since a small L looks like a capital I.
_KINDS = {"letter": "{}", "blank": "<u>{}</u>", "power": '<font backColor="black" color="white">{}</font>'}


def main_word(cell: Cell) -> str:
    """Markup for the main word, or for what the line is if it has none."""
    written = f"<b>{_word(cell.words[0])}</b>" if cell.words else f"<i>{typed(cell.label)}</i>"
    if isinstance(cell.line, PlayLine) and cell.withdrawn:
        return f"<strike>{written} {cell.line.claimed}</strike>"
    return written


def cross_words(cell: Cell) -> str:
    """Markup for what follows the main word: the other words, the other score and the note's number."""
    words = ", ".join(map(_word, cell.words[1:]))
    asides = ", ".join(filter(None, [cell.aside, cell.note and f"note {cell.note}"]))
    asides = ", ".join(aside.replace(" ", _SPACE) for aside in asides.split(", "))
    parts = [f"<strike>{words}</strike>" if words and cell.withdrawn else words, asides and f"<i>({asides})</i>"]
    return " ".join(filter(None, parts))


def _word(word: Word) -> str:
    written = ""
    for kind, tiles in groupby(word.tiles, key=lambda tile: tile.kind):
        letters = spell(tile.letter for tile in tiles)
        written += _KINDS[kind].format(typed(letters if kind == "letter" else letters.lower()))
    return written + PHONY * word.phony


def key(content: Content, width: float) -> list[Flowable]:
    """What each mark on this sheet means, in two columns; nothing if it has none."""
    cells = content.cells
    words = [word for cell in cells for word in cell.words]
    tiles = [tile for word in words for tile in word.tiles]
    entries: list[tuple[Flowable, str]] = []
    if any(cell.bingo for cell in cells):
        entries.append((Figure(_SYMBOL, SMALLEST_SQUARE, _paint_bingo), "Bingo"))
    for kind, meaning in (("blank", "Blank"), ("power", "3-point blank")):
        if tile := min((tile for tile in tiles if tile.kind == kind), key=lambda tile: len(tile.letter), default=None):
            entries.append((_blank(tile, on_board=content.board is not None), meaning))
    if several := next((tile.letter for tile in tiles if len(tile.letter) > 1), None):
        entries.append((text(f"<b>{typed(spell([several]))}</b>"), "One tile"))
    if any(cell.withdrawn for cell in cells):
        entries.append((text("<strike><b>PLAY</b></strike>"), "Withdrawn, scores 0"))
    if any(word.phony for word in words):
        entries.append((text(f"<b>ABC{PHONY}</b>"), "Not in the word list"))
    if content.board is not None:
        entries.append((Figure(_SYMBOL, SMALLEST_SQUARE, _paint_premiums), "Letter, word premium"))
    if not entries:
        return []
    flat = [block for symbol, meaning in entries for block in (symbol, text(meaning, style(8, REGULAR, SOFT)))]
    rows = list(zip_longest(*(flat[at::4] for at in range(4))))
    return [grid(rows, [_SYMBOL, width / 2 - _SYMBOL] * 2, "MIDDLE")]


def _paint_bingo(pen: Pen) -> None:
    pen.star(SMALLEST_SQUARE / 2, SMALLEST_SQUARE / 2, BINGO_RADIUS, ACCENT)


def _paint_premiums(pen: Pen) -> None:
    for at, label in enumerate(("2L", "3W")):
        draw_premium(pen, at * SMALLEST_SQUARE, 0, SMALLEST_SQUARE, label)


def _blank(tile: Tile, *, on_board: bool) -> Flowable:
    in_word = text(f"<b>{_word(Word((tile,), phony=False))}</b>")
    if not on_board:
        return in_word
    drawn = Figure(SMALLEST_SQUARE, SMALLEST_SQUARE + 1, lambda pen: draw_tile(pen, 0, 0.5, SMALLEST_SQUARE, tile))
    return grid([[drawn, in_word]], [SMALLEST_SQUARE + 1 * mm, _SYMBOL - SMALLEST_SQUARE - 1 * mm], "MIDDLE")
