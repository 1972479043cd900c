"""How a play is written, and the key to its marks."""

from itertools import groupby, zip_longest

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.equipment.tiles import Tile, spell
from scorekeeper.sheets.game.board_figure import SMALLEST_SQUARE, draw_premium, draw_tile
from scorekeeper.sheets.game.content import SheetContent
from scorekeeper.sheets.game.rows import PrintedWord, TurnCell
from scorekeeper.sheets.layout.blocks import Figure, grid, with_gap
from scorekeeper.sheets.layout.fonts import REGULAR
from scorekeeper.sheets.layout.pen import Pen
from scorekeeper.sheets.layout.text import text_block, text_style, to_markup
from scorekeeper.sheets.layout.theme import ACCENT, SOFT

PHONY = "†"
BINGO_RADIUS = 1.5 * mm

_SYMBOL, _ENTRY = 9 * mm, 28.6 * mm
# A blank is underlined as well as in lower case, since a small L looks like a capital I.
_KINDS = {"letter": "{}", "blank": "<u>{}</u>", "power": '<u kind="double" gap="1.2">{}</u>'}


def main_word(cell: TurnCell) -> str:
    """Markup for the main word, or for what the line is if it has none."""
    struck = cell.withdrawn
    written = (
        f"<b>{_word(cell.words[0], struck)}</b>" if cell.words else f"<i>{_struck(to_markup(cell.label), struck)}</i>"
    )
    return f"{written} <strike>{cell.line.claimed}</strike>" if isinstance(cell.line, PlayLine) and struck else written


def cross_words(cell: TurnCell) -> str:
    """Markup for what follows the main word: the other words, the other score and the note's number."""
    words = ", ".join(_word(word, cell.withdrawn) for word in cell.words[1:])
    note = f"note {cell.note}" if cell.note else ""
    asides = ", ".join(aside.replace(" ", "\N{NO-BREAK SPACE}") for aside in (cell.aside, note) if aside)
    return f"{words} <i>({asides})</i>".lstrip() if asides else words


def _struck(markup: str, struck: bool) -> str:
    return f"<strike>{markup}</strike>" if struck else markup


def _word(word: PrintedWord, struck: bool = False) -> str:
    written = ""
    for kind, tiles in groupby(word.tiles, key=lambda tile: tile.kind):
        letters = spell(tile.letter for tile in tiles)
        written += _KINDS[kind].format(to_markup(letters if kind == "letter" else letters.lower()))
    return _struck(written, struck) + PHONY * word.phony


def key(content: SheetContent, width: float) -> list[Flowable]:
    """What each mark on this sheet means, in as many columns as fit; nothing if it has none."""
    cells = content.cells
    words = [word for cell in cells for word in cell.words]
    tiles = [tile for word in words for tile in word.tiles]
    entries: list[tuple[Flowable, str]] = []
    if any(cell.bingo for cell in cells):
        entries.append((Figure(_SYMBOL, SMALLEST_SQUARE, _paint_bingo), "Bingo"))
    for blank, meaning in ((Tile("E", "blank"), "Blank"), (Tile("E", "power"), "3-point blank")):
        if any(tile.kind == blank.kind for tile in tiles):
            entries.append((_blank(blank, on_board=content.board is not None), meaning))
    if several := next((tile.letter for tile in tiles if len(tile.letter) > 1), None):
        entries.append((_example(to_markup(spell([several]))), "One tile"))
    if any(cell.withdrawn for cell in cells):
        entries.append((_example("<strike>ABC</strike>"), "Withdrawn"))
    if any(word.phony for word in words):
        entries.append((_example(f"ABC{PHONY}"), "Not in word list"))
    if content.board is not None:
        entries.append((Figure(_SYMBOL, SMALLEST_SQUARE, _paint_premiums), "Premiums"))
    if not entries:
        return []
    columns = int(width // _ENTRY)
    flat = [
        block for symbol, meaning in entries for block in (symbol, text_block(meaning, text_style(8, REGULAR, SOFT)))
    ]
    rows = list(zip_longest(*(flat[at :: 2 * columns] for at in range(2 * columns))))
    return [with_gap(1, grid(rows, [_SYMBOL, width / columns - _SYMBOL] * columns, "MIDDLE"))]


def _example(markup: str) -> Flowable:
    return text_block(f"<b>{markup}</b>")


def _paint_bingo(pen: Pen) -> None:
    pen.star(SMALLEST_SQUARE / 2, SMALLEST_SQUARE / 2, BINGO_RADIUS, ACCENT)


def _paint_premiums(pen: Pen) -> None:
    for at, label in enumerate(("2L", "3W")):
        draw_premium(pen, at * SMALLEST_SQUARE, 0, SMALLEST_SQUARE, label)


def _blank(tile: Tile, *, on_board: bool) -> Flowable:
    in_word = _example(_word(PrintedWord((tile,), phony=False)))
    if not on_board:
        return in_word
    drawn = Figure(SMALLEST_SQUARE, SMALLEST_SQUARE + 1, lambda pen: draw_tile(pen, 0, 0.5, SMALLEST_SQUARE, tile))
    return grid([[drawn, in_word]], [SMALLEST_SQUARE + 1 * mm, _SYMBOL - SMALLEST_SQUARE - 1 * mm], "MIDDLE")
