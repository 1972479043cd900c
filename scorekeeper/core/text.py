"""Reading text files: bytes into text, and lines into the rows of a CSV file."""

import csv
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from charset_normalizer import from_bytes

from scorekeeper.core.errors import FileError

# Marks that editors leave and nobody sees: the byte order mark of a file that was joined to another, the end mark
# of DOS, and the spaces and hyphens that have no width.
INVISIBLE_MARKS = "\ufeff\x1a\u200b\u2060\xad"
# What the accents of UTF-8 turn into when one stray byte has made a file read as Windows text.
MISREAD_UTF8 = re.compile(r"[ÃĂ][¡-¿€‚„†‡ˆ‰Š‹ŒŽšœŸ]|[ÄÅĹ][‚„…†‡™›ş¼źĽ]|â€|ï»¿")

# An extra line after the last. If a quotation mark is still open, this ends up inside its cell.
_END_MARK = "\uffff"


def encoding_of(data: bytes, code_page: str) -> str:
    """Return the first encoding that fits: UTF-16 or UTF-32 with a byte order mark, UTF-8, or `code_page`."""
    # A sample of one byte and no threshold stop the library from judging how the text looks, so it takes the first
    # candidate that fits every byte. Left to judge, it garbles short lists and Portuguese in capitals.
    candidates = ["utf_8", "utf_16", "utf_32", code_page]
    match = from_bytes(
        data, cp_isolation=candidates, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    # UTF-16 without its mark fits the other encodings too, as text in which every second character is NUL.
    if match is None or str(match).count("\0") > len(data) / 4:
        raise FileError("This is not text, or its encoding cannot be read. If it is text, save it as UTF-8.")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def decode(data: bytes, code_page: str = "cp1252") -> str:
    return data.decode(encoding_of(data, code_page))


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
