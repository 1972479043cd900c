"""Reading the rows of a CSV file, whatever its delimiter."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain

from scorekeeper.core.errors import FileError

# An extra line after the last. If a quotation mark is still open, this ends up inside its cell.
_END_MARK = "\uffff"


def csv_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each row that is not empty. A quoted cell may span several lines."""
    ended_lines = (line + "\n" for line in chain(lines, [_END_MARK]))
    reader = csv.reader(ended_lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            content = "".join(cells)
            if content.endswith(_END_MARK + "\n"):
                raise unclosed_quote_error(line)
            if content.strip() and content != _END_MARK:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:  # A cell has grown past the csv module's limit.
        raise unclosed_quote_error(line) from error


def unclosed_quote_error(line: int) -> FileError:
    return FileError("A quotation mark opens here and is not closed, so the rows after it cannot be read.", line)
