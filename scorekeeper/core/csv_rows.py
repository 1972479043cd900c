"""The rows of a CSV file, with a guard against the stray quotation mark that would swallow them."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain

from scorekeeper.core.errors import FileError

Row = tuple[int, list[str]]  # the line on which it starts, and its cells

_UNCLOSED = "A quotation mark opens here and is not closed, so the rows after it cannot be read."
# A line put after the last, which no text holds. It ends up inside a cell whose quotation mark is still open.
_END = "\ufeff"
_ENOUGH_ROWS = 100


def read_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """The rows that are not empty."""
    reader = csv.reader((line + "\n" for line in chain(lines, [_END])), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if "\n" in (joined := "".join(cells)) and any(_has_swallowed_rows(cell, delimiter) for cell in cells):
                raise FileError(_UNCLOSED, number)
            if joined.strip() and joined != _END:
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise FileError(_UNCLOSED, number) from error


def sample_rows(sample: list[str], delimiter: str) -> list[Row]:
    """Enough rows to tell the layout by. Faults in quoting are left for the reading of the whole file to refuse."""
    rows: list[Row] = []
    try:
        rows.extend(read_rows(sample, delimiter))
    except FileError:
        if len(rows) < _ENOUGH_ROWS:
            return [(number, line.split(delimiter)) for number, line in enumerate(sample, 1) if line.strip()]
    return rows


def _has_swallowed_rows(cell: str, delimiter: str) -> bool:
    """Whether a cell of several lines is really the rows that follow a stray quotation mark."""
    lines = [line for line in cell.split("\n")[1:] if line]
    rows = [line for line in lines if " " not in line.partition(delimiter)[0].strip()]
    return _END in cell or sum(delimiter in row for row in rows) > len(lines) / 2 or len(rows) == len(lines) >= 3
