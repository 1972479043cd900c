"""Reading CSV, pasted text or an xlsx workbook, as people really save them, into rows of text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from itertools import islice
from typing import NamedTuple

from scorekeeper.core.archives import is_zip
from scorekeeper.core.errors import FileError, check_file_size
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress, ignore_progress, with_progress
from scorekeeper.core.text import csv_rows
from scorekeeper.formats.spreadsheet.workbook import NO_VALUE as NO_VALUE
from scorekeeper.formats.spreadsheet.workbook import XlsxFile
from scorekeeper.formats.spreadsheet.writing import csv_text
from scorekeeper.formats.text_files import MAX_BYTES, plain_lines

MAX_COLUMNS = 100
USUAL_EPOCH = date(1899, 12, 30)  # The day from which most spreadsheets count a date's serial number.
OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # How such a file starts.

_ALIGNED = " "  # stands for the delimiter of columns that are lined up with spaces
_DECLARED_DELIMITER = re.compile(r'"?sep=([\t;|,])"?[,;\t]*', re.IGNORECASE)
# The two ways of making a spreadsheet keep text as text: '=Eli and ="007".
_ESCAPED_TEXT = re.compile(r"""'([ ']*[-=+@].*)|="(.*)\"""")


class SheetLimits(NamedTuple):
    rows: int = 20_000  # That are not empty, in all the sheets together.
    size: int = MAX_BYTES
    unpacked: int = 20_000_000  # bytes in a workbook's sheets


LIST_LIMITS = SheetLimits()


class SheetRow(NamedTuple):
    """A row that is not empty, and the line on which it starts."""

    line: int
    cells: tuple[str, ...]  # Trimmed, and up to the last that is filled.
    width: int  # This counts the empty cells after that one too.
    only_formulas: bool  # Nothing was typed into this row of a workbook.

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Worksheet(NamedTuple):
    """One sheet of a workbook, or a text file."""

    title: str
    rows: list[SheetRow]
    delimiter: str
    lines: Sequence[str] = ()  # Those of a text file.
    epoch: date = USUAL_EPOCH

    @property
    def text(self) -> str:
        """The whole sheet as it could be pasted, with `delimiter`."""
        return "\n".join(self.lines) or csv_text((row.cells for row in self.rows), self.delimiter)


def read_sheets(
    data: bytes | str, limits: SheetLimits = LIST_LIMITS, on_progress: OnProgress = ignore_progress
) -> list[Worksheet]:
    """Return the visible sheets that hold something, of which there is at least one. Text is one sheet."""
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    check_file_size(len(data), limits.size)
    if data.startswith(OLD_EXCEL):
        raise FileError("This is an old Excel file, or one with a password. Save it as xlsx or CSV, without one.")
    if is_zip(data):
        sheets = _read_workbook(data, limits, on_progress)
    else:
        sheets = [_read_text(plain_lines(data, limits.size), limits.rows, on_progress)]
    if not any(sheet.rows for sheet in sheets):
        raise FileError("There is nothing in it.")
    return [sheet for sheet in sheets if sheet.rows]


def _single_spaced(cell: str) -> str:
    return " ".join(cell.split())


def _sheet_row(line: int, tidied: Iterable[str], width: int, only_formulas: bool) -> SheetRow:
    let_others_run()
    cells = list(tidied)
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MAX_COLUMNS:
        raise FileError(f"This row has more than {MAX_COLUMNS} columns.", line)
    return SheetRow(line, tuple(cells), width, only_formulas)


def _filled_rows(rows: Iterable[SheetRow], max_rows: int, earlier_rows: int = 0) -> list[SheetRow]:
    room = max_rows - earlier_rows
    filled = list(islice((row for row in rows if row.cells), room + 1))
    if len(filled) > room:
        raise FileError(f"A table has at most {max_rows:,} rows.", filled[-1].line)
    return filled


def _read_text(lines: list[str], max_rows: int, on_progress: OnProgress) -> Worksheet:
    declared = _DECLARED_DELIMITER.fullmatch(lines[0]) if lines else None
    delimiter = declared[1] if declared else _find_delimiter(lines)
    table = with_progress(["", *lines[1:]] if declared else lines, on_progress)
    split: Iterable[tuple[int, list[str]]]
    if delimiter == _ALIGNED:
        split = enumerate((re.split(" {2,}", line.strip()) for line in table), 1)
    else:
        split = csv_rows(table, delimiter)
    # Cells repeat a great deal, so the cache saves both time and memory.
    tidy = cache(lambda cell: _single_spaced(_unescape(cell)))
    rows = (_sheet_row(number, map(tidy, cells), len(cells), only_formulas=False) for number, cells in split)
    return Worksheet("", _filled_rows(rows, max_rows), delimiter, lines)


def _find_delimiter(lines: Sequence[str]) -> str:
    """Return the delimiter that a good part of the lines have outside quotes. Commas come last: names hold them."""
    sample = [re.sub(r'"[^"]*"', "", line).strip(" ") for line in islice(filter(str.strip, lines), 200)]
    lines_with = Counter(delimiter for line in sample for delimiter in "\t;|," if delimiter in line)
    for delimiter in "\t;|":
        if lines_with[delimiter] > lines_with[","] / 2:
            return delimiter
    aligned = sum(1 for line in sample if re.search(r"[^ ,] {2,}[^ ,]", line))
    return _ALIGNED if aligned > max(1, len(sample) / 2) and aligned >= lines_with[","] else ","


def _unescape(cell: str) -> str:
    escaped = _ESCAPED_TEXT.fullmatch(cell.strip())
    return (escaped[1] or escaped[2]) if escaped else cell


def _read_workbook(data: bytes, limits: SheetLimits, on_progress: OnProgress) -> list[Worksheet]:
    book = XlsxFile(data, limits.unpacked, on_progress)
    tidy = cache(_single_spaced)
    sheets = []
    rows_read = 0
    for title, part in book.sheets:
        rows = (_sheet_row(row.line, map(tidy, row.cells), row.width, row.only_formulas) for row in book.rows(part))
        sheets.append(Worksheet(title, _filled_rows(rows, limits.rows, rows_read), "\t", epoch=book.epoch.date()))
        rows_read += len(sheets[-1].rows)
    return sheets
