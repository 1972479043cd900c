"""How a cell's words are written, with marks for blanks, phonies and withdrawn plays, and the key to the marks."""

from itertools import groupby

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.equipment.tiles import Tile, spell
from scorekeeper.sheets.game.board_figure import SMALLEST_SQUARE, paint_premium, paint_tile
from scorekeeper.sheets.game.content import PrintedWord, SheetContent, TurnCell
from scorekeeper.sheets.layout.blocks import Figure, GridCell, grid, with_gap
from scorekeeper.sheets.layout.pen import ACCENT, SOFT, Pen
from scorekeeper.sheets.layout.text import text_block, text_style, to_markup

_PHONY_MARK = "†"
BINGO_RADIUS = 1.5 * mm

_SYMBOL_WIDTH = 9 * mm
_KEY_ENTRY_WIDTH = 28.6 * mm
# A blank is underlined as well as in lower case, since a small L looks like a capital I.
_TILE_MARKUP = {"letter": "{}", "blank": "<u>{}</u>", "power": '<u kind="double" gap="1.2">{}</u>'}


def main_word_markup(cell: TurnCell) -> str:
    """Return markup for the main word, or for the line's label if it has no words."""
    if cell.words:
        markup = f"<b>{_word_markup(cell.words[0], cell.withdrawn)}</b>"
    else:
        markup = f"<i>{_struck(to_markup(cell.label), cell.withdrawn)}</i>"
    if isinstance(cell.line, PlayLine) and cell.withdrawn:
        markup += f" <strike>{cell.line.claimed}</strike>"
    return markup


def other_words_markup(cell: TurnCell) -> str:
    """Return markup for what follows the main word: the other words, the other score and the note's number."""
    words = ", ".join(_word_markup(word, cell.withdrawn) for word in cell.words[1:])
    note = f"note {cell.note_number}" if cell.note_number else ""
    asides = ", ".join(aside.replace(" ", "\N{NO-BREAK SPACE}") for aside in (cell.other_score, note) if aside)
    return f"{words} <i>({asides})</i>".lstrip() if asides else words


def _struck(markup: str, struck: bool) -> str:
    return f"<strike>{markup}</strike>" if struck else markup


def _word_markup(word: PrintedWord, struck: bool = False) -> str:
    written = ""
    for kind, tiles in groupby(word.tiles, key=lambda tile: tile.kind):
        letters = spell(tile.letter for tile in tiles)
        written += _TILE_MARKUP[kind].format(to_markup(letters if kind == "letter" else letters.lower()))
    return _struck(written, struck) + (_PHONY_MARK if word.phony else "")


def key_to_marks(content: SheetContent, width: float) -> Flowable | None:
    """Return what each mark on this sheet means, in as many columns as fit, or None if it has no marks."""
    words = [word for cell in content.cells for word in cell.words]
    tiles = [tile for word in words for tile in word.tiles]
    symbols: dict[str, Flowable] = {}  # By their meaning.
    if any(cell.bingo for cell in content.cells):
        centre = SMALLEST_SQUARE / 2
        star = Figure(_SYMBOL_WIDTH, SMALLEST_SQUARE, lambda pen: pen.star(centre, centre, BINGO_RADIUS, ACCENT))
        symbols["Bingo"] = star
    for blank, meaning in ((Tile("E", "blank"), "Blank"), (Tile("E", "power"), "3-point blank")):
        if any(tile.kind == blank.kind for tile in tiles):
            symbols[meaning] = _blank_example(blank, on_board=content.board is not None)
    if long_letter := next((tile.letter for tile in tiles if len(tile.letter) > 1), None):
        symbols["One tile"] = text_block(f"<b>{to_markup(spell([long_letter]))}</b>")
    if any(cell.withdrawn for cell in content.cells):
        symbols["Withdrawn"] = text_block("<b><strike>ABC</strike></b>")
    if any(word.phony for word in words):
        symbols["Not in word list"] = text_block(f"<b>ABC{_PHONY_MARK}</b>")
    if content.board is not None:
        symbols["Premiums"] = Figure(_SYMBOL_WIDTH, SMALLEST_SQUARE, _paint_premiums)
    if not symbols:
        return None
    columns = int(width // _KEY_ENTRY_WIDTH)
    cells: list[GridCell] = []
    for meaning, symbol in symbols.items():
        cells += [symbol, text_block(meaning, text_style(colour=SOFT))]
    per_row = 2 * columns
    cells += [None] * (-len(cells) % per_row)  # Fill up the last row.
    rows = [cells[start : start + per_row] for start in range(0, len(cells), per_row)]
    return with_gap(1, grid(rows, [_SYMBOL_WIDTH, width / columns - _SYMBOL_WIDTH] * columns, "MIDDLE"))


def _paint_premiums(pen: Pen) -> None:
    for index, label in enumerate(("2L", "3W")):
        paint_premium(pen, index * SMALLEST_SQUARE, 0, SMALLEST_SQUARE, label)


def _blank_example(tile: Tile, *, on_board: bool) -> Flowable:
    """Return a blank as it is written in a word and, if the sheet has a board, as it is drawn there."""
    in_word = text_block(f"<b>{_word_markup(PrintedWord((tile,), phony=False))}</b>")
    if not on_board:
        return in_word
    drawn = Figure(SMALLEST_SQUARE, SMALLEST_SQUARE + 1, lambda pen: paint_tile(pen, 0, 0.5, SMALLEST_SQUARE, tile))
    return grid([[drawn, in_word]], [SMALLEST_SQUARE + 1 * mm, _SYMBOL_WIDTH - SMALLEST_SQUARE - 1 * mm], "MIDDLE")
