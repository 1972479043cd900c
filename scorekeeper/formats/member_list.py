"""A club's list of members. Only the names are read, so nothing in another column can spoil it."""

import re
from collections.abc import Iterator, Sequence

from scorekeeper.files import FileError
from scorekeeper.formats.roster_columns import columns_of, heading_at
from scorekeeper.formats.tables import Row, Sheet, read_sheets
from scorekeeper.formats.tables_text import tidy

# A list's own number or bullet, an email address, or a telephone number.
_NO_PART_OF_A_NAME = re.compile(r"^(\d+[.)]?|[-*•]) |\S+@\S+|[+(]*\d[\d ()-]{5,}")
_TOTAL = re.compile(r"total( members)?[\W\d]*", re.IGNORECASE)
_SURNAME_FIRST = re.compile(r"^([^,]+), ?(?! |(?:[JS]n?r|I+)\b)([^,]{2,})$")


def read_members(data: bytes | str) -> list[str]:
    """Every name, as often as it is written, or a FileError that names the first doubtful row."""
    sheets = read_sheets(data)
    sheets = [sheet for sheet in sheets if heading_at(sheet.rows) is not None] or sheets
    if len(sheets) > 1:
        raise FileError("Several of its sheets could be the list. Copy the names from one, and paste them here.")
    rows = _written(sheets[0], typed=isinstance(data, str))
    names = [_SURNAME_FIRST.sub(r"\2 \1", name) for name in rows]
    if not (names := [name for name in names if _has_letters(name) and not _TOTAL.fullmatch(name)]):
        raise FileError("The list has nobody on it.")
    return names


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _bare(cell: str) -> str:
    return _NO_PART_OF_A_NAME.sub("", cell[:500]).strip(" -–:;,")


def _written(sheet: Sheet, *, typed: bool) -> Iterator[str]:
    if (at := heading_at(sheet.rows)) is None:
        yield from (tidy(_unheaded(row, typed and sheet.separator == ","), row.line) for row in sheet.rows)
        return
    heading = sheet.rows[at]
    columns = columns_of(heading)
    wanted = [columns[each] for each in (["name"] if "name" in columns else ["first", "last"]) if each in columns]
    for row in sheet.rows[at + 1 :]:
        if len(heading.cells) == 1 and row.cells != heading.cells:
            yield tidy(_unheaded(row, sheet.separator == ","), row.line)
        elif row.cells != heading.cells:
            yield tidy(_headed(row, wanted, len(heading.cells)), row.line)


def _headed(row: Row, wanted: Sequence[int], width: int) -> str:
    cells = [row.cells[index] for index in wanted if index < len(row.cells)]
    if len(row.cells) > width or any(cell.startswith("#") for cell in cells):
        raise FileError("This row does not fit the heading. Name every column, and check the name here.", row.line)
    return " ".join(map(_bare, cells))


def _unheaded(row: Row, commas: bool) -> str:
    """`Moss, Ada` is one name. `Ada Moss, paid` may not be."""
    cells = [cell for cell in map(_bare, row.cells) if _has_letters(cell)]
    if len(cells) > 1 and not (commas and len(cells) == 2 and " " not in cells[0]):
        how = "Put one name on each line, or begin with a line that names the columns, such as: First name, Surname."
        raise FileError(f"It is not clear what {cells[1][:40]!r} is. {how}", row.line)
    return ", ".join(cells)
