"""A bulletin as plain text. A chat's font lines up no columns, so each row reads as a sentence."""

import re
from collections.abc import Iterator

from scorekeeper.wording.bulletin import Bulletin, BulletinCell, BulletinRow, BulletinSection

_RIGHT_TO_LEFT_WORD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"  # Hebrew, Arabic and their neighbours.
_RIGHT_TO_LEFT = re.compile(f"{_RIGHT_TO_LEFT_WORD}(?:[ &-]+{_RIGHT_TO_LEFT_WORD})*")


def bulletin_text(bulletin: Bulletin) -> str:
    blocks = [[bulletin.title, bulletin.subtitle], *map(_section_lines, bulletin.sections)]
    text = "\n\n".join("\n".join(filter(None, lines)) for lines in blocks) + "\n"
    # A name that is written from right to left is fenced off, or it would change places with the figures beside it.
    return _RIGHT_TO_LEFT.sub("\N{FIRST STRONG ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", text)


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
    return f"{cell.text} ({cell.aside})" if cell.aside else cell.text
