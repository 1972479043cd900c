"""The cells of an xlsx workbook, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from itertools import islice
from typing import Any, NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.formats.text_files import check_size, plain_lines

MAX_ROWS = 20_000
MAX_COLUMNS = 100
MAX_UNPACKED = 20_000_000
_LAST_ROW = 1_048_576

Rows = list[tuple[int, list[str]]]


def workbook_rows(data: bytes) -> list[tuple[str, Rows]]:
    """Each visible sheet's title, and its filled rows with their numbers."""
    try:
        data = _unpacked(data)
        with warnings.catch_warnings(action="ignore"):
            sheets = zip(_sheets(data, values=True), _sheets(data, values=False), strict=True)
            return [(sheet.title, list(_filled(sheet, formulas))) for sheet, formulas in sheets]
    except FileError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its parsers raise.
        raise FileError("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.") from None


def _unpacked(data: bytes) -> bytes:
    """The archive without compression. No part is unpacked past its stated size, which may be false."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise FileError(f"The workbook unpacks to more than {MAX_UNPACKED // 10**6} MB. Save the list as CSV.")
        for part in {part.filename: part for part in archive.infolist()}.values():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            with archive.open(part) as packed:
                copy.writestr(part.filename, packed.read(part.file_size))
    return plain.getvalue()


def _sheets(data: bytes, *, values: bool) -> list[Any]:
    from openpyxl import load_workbook  # Slow to import, and most commands never need it.

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _filled(sheet: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    for each in (sheet, formulas):
        each.reset_dimensions()  # Many programs state a sheet's size wrongly.
    cells = 0
    for line, (row, written) in enumerate(zip(sheet.iter_rows(), formulas.iter_rows(), strict=True), 1):
        cells += len(row)
        if line > _LAST_ROW or cells > MAX_ROWS * MAX_COLUMNS:
            raise FileError(f"A table has at most {MAX_ROWS:,} rows of {MAX_COLUMNS} columns. Save the list as CSV.")
        if any(cell.value is not None for cell in row[MAX_COLUMNS:]):
            raise FileError(f"This row has more than {MAX_COLUMNS} columns.", line)
        for cell, formula in zip(row[:MAX_COLUMNS], written, strict=False):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                cause = "holds a formula without its value. Open the workbook in a spreadsheet and save it again."
                raise FileError(f"Cell {formula.coordinate} {cause}", line)
        if row:
            yield line, [_text(cell.value) for cell in row[:MAX_COLUMNS]]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
# The ways of making a spreadsheet keep text as text: '=Eli and ="007".
_GUARDED = re.compile(r"""'([ ']*[-=+@].*)|="(.*)\"""")


class SheetRow(NamedTuple):
    """A row that is not empty, with the line on which it starts. Cells are trimmed, and empty ones at the end gone."""

    line: int
    cells: tuple[str, ...]


class Worksheet(NamedTuple):
    """A workbook's sheet, or a text file with the `separator` that it was found to use."""

    title: str
    rows: list[SheetRow]
    separator: str | None = None


def read_sheets(data: bytes | str) -> list[Worksheet]:
    """The visible sheets that hold something, of which there is at least one. Text is one sheet."""
    raw = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    check_size(raw)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError("This is an old Excel file, or one with a password. Save it as xlsx or CSV, without one.")
    if raw.startswith(b"PK\x03\x04"):
        sheets = [Worksheet(title, _rows(rows)) for title, rows in workbook_rows(raw)]
    else:
        sheets = [_text_sheet(plain_lines(raw))]
    if not any(sheet.rows for sheet in sheets):
        raise FileError("There is nothing in it.")
    return [sheet for sheet in sheets if sheet.rows]


def _rows(raw: Iterable[tuple[int, Sequence[str]]]) -> list[SheetRow]:
    rows = []
    for line, written in raw:
        cells = [" ".join(cell.split()) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise FileError(f"This row has more than {MAX_COLUMNS} columns.", line)
        if cells:
            rows.append(SheetRow(line, tuple(cells)))
        if len(rows) > MAX_ROWS:
            raise FileError(f"A table has at most {MAX_ROWS:,} rows.", line)
    return rows


def _text_sheet(lines: list[str]) -> Worksheet:
    if lines and (declared := _DECLARED.fullmatch(lines[0])) and declared[1] in _SEPARATORS:
        separator, lines = declared[1], ["", *lines[1:]]
    else:
        separator = _separator(lines)
    if separator == " ":
        return Worksheet("", _rows(enumerate((re.split(" {2,}", line.strip()) for line in lines), 1)), separator)
    return Worksheet("", _rows(_records(lines, separator)), separator)


def _separator(lines: Sequence[str]) -> str:
    """The first separator that a good part of the lines have outside quotes. A space stands for aligned columns."""
    sample = [re.sub(r'"[^"]*"', "", line).strip(" ") for line in islice(filter(str.strip, lines), 200)]
    having = Counter(each for line in sample for each in _SEPARATORS if each in line)
    for separator in _SEPARATORS[:-1]:
        if having[separator] > having[","] / 2:
            return separator
    aligned = sum(bool(re.search(r"[^ ,] {2,}[^ ,]", line)) for line in sample)
    return " " if aligned > max(1, len(sample) / 2) and aligned >= having[","] else ","


def _records(lines: Sequence[str], separator: str) -> Iterable[tuple[int, list[str]]]:
    # The last line is a marker: a quote that is never closed swallows it.
    reader = csv.reader([*(line + "\n" for line in lines), "\n"], delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise FileError("A quotation mark on this line is never closed.", start)
            yield start, [_unguarded(cell.strip()) for cell in cells]
            start = reader.line_num + 1
    except csv.Error:
        raise FileError("A cell is far too long. Look for a quotation mark that is never closed.", start) from None


def _unguarded(cell: str) -> str:
    guarded = _GUARDED.fullmatch(cell)
    return guarded[1] or guarded[2] if guarded else cell
