"""CSV, pasted text or xlsx, as people really save them, to rows of text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from scorekeeper.files import FileError
from scorekeeper.formats.tables_text import check_size, plain_lines
from scorekeeper.formats.tables_xlsx import MAX_COLUMNS, MAX_ROWS, workbook_rows

_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
# The ways of making a spreadsheet keep text as text: '=Eli and ="007".
_GUARDED = re.compile(r"""'([ ']*[-=+@].*)|="(.*)\"""")


class Row(NamedTuple):
    """A row that is not empty, with the line on which it starts. Cells are trimmed, and empty ones at the end gone."""

    line: int
    cells: tuple[str, ...]


class Sheet(NamedTuple):
    """A workbook's sheet, or a text file with the `separator` that it was found to use."""

    title: str
    rows: list[Row]
    separator: str | None = None


def read_sheets(data: bytes | str) -> list[Sheet]:
    """The visible sheets that hold something, of which there is at least one. Text is one sheet."""
    raw = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    check_size(raw)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError("This is an old Excel file, or one with a password. Save it as xlsx or CSV, without one.")
    if raw.startswith(b"PK\x03\x04"):
        sheets = [Sheet(title, _rows(rows)) for title, rows in workbook_rows(raw)]
    else:
        sheets = [_text_sheet(plain_lines(raw))]
    if not any(sheet.rows for sheet in sheets):
        raise FileError("There is nothing in it.")
    return [sheet for sheet in sheets if sheet.rows]


def _rows(raw: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    rows = []
    for line, written in raw:
        cells = [" ".join(cell.split()) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise FileError(f"This row has more than {MAX_COLUMNS} columns.", line)
        if cells:
            rows.append(Row(line, tuple(cells)))
        if len(rows) > MAX_ROWS:
            raise FileError(f"A table has at most {MAX_ROWS:,} rows.", line)
    return rows


def _text_sheet(lines: list[str]) -> Sheet:
    if lines and (declared := _DECLARED.fullmatch(lines[0])) and declared[1] in _SEPARATORS:
        separator, lines = declared[1], ["", *lines[1:]]
    else:
        separator = _separator(lines)
    if separator == " ":
        return Sheet("", _rows(enumerate((re.split(" {2,}", line.strip()) for line in lines), 1)), separator)
    return Sheet("", _rows(_records(lines, separator)), separator)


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
