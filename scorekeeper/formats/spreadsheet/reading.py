"""Reading CSV, pasted text or an xlsx workbook, as people really save them, into rows of text."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from itertools import islice
from typing import Any, NamedTuple

from scorekeeper.core.archives import is_zip, unzip, zip_names
from scorekeeper.core.errors import FileError, check_file_size
from scorekeeper.core.text import csv_rows
from scorekeeper.formats.spreadsheet.writing import csv_text
from scorekeeper.formats.text_files import MAX_BYTES, plain_lines

MAX_ROWS = 20_000
MAX_COLUMNS = 100
MAX_UNPACKED = 20_000_000  # bytes in a workbook
# The text given for a formula that was saved without its value, as programs other than spreadsheets save them.
NO_VALUE = "#NOVALUE!"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # How such a file starts.

_ALIGNED = " "  # stands for the delimiter of columns that are lined up with spaces
_DECLARED_DELIMITER = re.compile(r'"?sep=([\t;|,])"?[,;\t]*', re.IGNORECASE)
# The two ways of making a spreadsheet keep text as text: '=Eli and ="007".
_ESCAPED_TEXT = re.compile(r"""'([ ']*[-=+@].*)|="(.*)\"""")


class SheetRow(NamedTuple):
    """A row that is not empty, and the line on which it starts."""

    line: int
    cells: tuple[str, ...]  # Trimmed, and up to the last that is filled.
    width: int  # This counts the empty cells after that one too.
    only_formulas: bool  # Nothing was typed into this row of a workbook.

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Worksheet(NamedTuple):
    """One sheet of a workbook, or a text file. `text` is the whole sheet as it could be pasted, with `delimiter`."""

    title: str
    rows: list[SheetRow]
    text: str
    delimiter: str


def read_sheets(data: bytes | str, max_rows: int = MAX_ROWS) -> list[Worksheet]:
    """Return the visible sheets that hold something, of which there is at least one. Text is one sheet."""
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    check_file_size(len(data), MAX_BYTES)
    if data.startswith(OLD_EXCEL):
        raise FileError("This is an old Excel file, or one with a password. Save it as xlsx or CSV, without one.")
    sheets = _read_workbook(data, max_rows) if is_zip(data) else [_read_text(plain_lines(data), max_rows)]
    if not any(sheet.rows for sheet in sheets):
        raise FileError("There is nothing in it.")
    return [sheet for sheet in sheets if sheet.rows]


def _sheet_row(line: int, written: Sequence[str], *, only_formulas: bool = False) -> SheetRow:
    cells = [" ".join(cell.split()) for cell in written]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MAX_COLUMNS:
        raise FileError(f"This row has more than {MAX_COLUMNS} columns.", line)
    return SheetRow(line, tuple(cells), len(written), only_formulas)


def _filled_rows(rows: Iterable[SheetRow], max_rows: int) -> list[SheetRow]:
    filled = list(islice((row for row in rows if row.cells), max_rows + 1))
    if len(filled) > max_rows:
        raise FileError(f"A table has at most {max_rows:,} rows.", filled[-1].line)
    return filled


def _read_text(lines: list[str], max_rows: int) -> Worksheet:
    declared = _DECLARED_DELIMITER.fullmatch(lines[0]) if lines else None
    delimiter = declared[1] if declared else _find_delimiter(lines)
    table = ["", *lines[1:]] if declared else lines
    if delimiter == _ALIGNED:
        rows = (_sheet_row(number, re.split(" {2,}", line.strip())) for number, line in enumerate(table, 1))
    else:
        rows = (_sheet_row(number, list(map(_unescape, cells))) for number, cells in csv_rows(table, delimiter))
    return Worksheet("", _filled_rows(rows, max_rows), "\n".join(lines), delimiter)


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


def _read_workbook(data: bytes, max_rows: int) -> list[Worksheet]:
    # openpyxl unpacks without a limit, so it is given a copy that is already unpacked.
    copy = io.BytesIO()
    parts = unzip(data, zip_names(data), MAX_UNPACKED)
    try:
        with zipfile.ZipFile(copy, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        with warnings.catch_warnings(action="ignore"):
            # openpyxl gives either the values of a workbook or its formulas, so it is opened twice.
            pairs = zip(_visible_sheets(copy, values=True), _visible_sheets(copy, values=False), strict=True)
            sheets = [
                (values.title, _filled_rows(_workbook_rows(values, formulas), max_rows)) for values, formulas in pairs
            ]
    except FileError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its parsers raise.
        raise FileError("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.") from None
    return [Worksheet(title, rows, csv_text((row.cells for row in rows), "\t"), "\t") for title, rows in sheets]


def _visible_sheets(file: io.BytesIO, *, values: bool) -> list[Any]:
    from openpyxl import load_workbook  # Slow to import, and most commands never need it.

    book = load_workbook(io.BytesIO(file.getvalue()), read_only=True, data_only=values, keep_links=False)
    sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # Many programs state a sheet's size wrongly.
    return sheets


def _workbook_rows(values: Any, formulas: Any) -> Iterator[SheetRow]:
    cells_read = 0
    for line, (shown, written) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        cells_read += len(shown)
        if line > 1_048_576 or cells_read > MAX_ROWS * MAX_COLUMNS:  # Excel has no more rows than that.
            raise FileError(f"A table has at most {MAX_ROWS:,} rows of {MAX_COLUMNS} columns. Save the list as CSV.")
        only_formulas = all(cell.value is None or cell.data_type == "f" for cell in written)
        yield _sheet_row(line, list(map(_cell_text, shown, written)), only_formulas=only_formulas)


def _cell_text(shown: Any, written: Any) -> str:
    value = shown.value
    if value is None:
        # A formula whose value is empty text has the type of text. One without a value has the default type, "n".
        return NO_VALUE if written.data_type == "f" and shown.data_type == "n" else ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
