"""A bulletin as plain text. A chat's font lines up no columns, so each row reads as a sentence."""

import unicodedata
from collections.abc import Iterator

from scorekeeper.wording.bulletin import Bulletin, BulletinCell, BulletinRow, BulletinSection

_RIGHT_TO_LEFT = ("R", "AL")


def bulletin_text(bulletin: Bulletin) -> str:
    blocks = [[bulletin.title, bulletin.subtitle], *map(_section_lines, bulletin.sections)]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in blocks) + "\n"


def _section_lines(section: BulletinSection) -> Iterator[str]:
    yield section.heading
    for row in section.rows:
        yield _row_line(section, row)
    yield from section.sentences


def _row_line(section: BulletinSection, row: BulletinRow) -> str:
    cells = zip(section.columns, row.cells, strict=True)
    line = "".join(column.in_text.format(_cell_text(cell)) for column, cell in cells if cell.text)
    return f"{line}. {row.note}" if row.note else line


def _cell_text(cell: BulletinCell) -> str:
    return _isolated(cell.text) + (f" ({_isolated(cell.aside)})" if cell.aside else "")


def _isolated(text: str) -> str:
    """Fence off a name in Arabic or Hebrew, which would otherwise turn round the figures beside it."""
    if any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text
