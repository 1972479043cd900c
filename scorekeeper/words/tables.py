"""CSV, with commas, semicolons, tabs or bars between the cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from scorekeeper.files import FileError
from scorekeeper.words.source import COMMENT, HEADER, TITLE, Entry, Source, Tally
from scorekeeper.words.text import Text, is_word
from scorekeeper.words.titles import DEFINITION_HEADINGS, TOP, WORD_HEADINGS, is_comment

_FORMS = {"\t": "Tab-separated table", ";": "CSV table", ",": "CSV table", "|": "CSV table"}
_OTHER_HEADINGS = {*DEFINITION_HEADINGS, "length", "score", "points", "value", "frequency", "count", "notes", "id"}
_UNCLOSED = "A quotation mark opens here and is not closed, so the rows after it cannot be read."

Row = tuple[int, list[str]]  # the line on which it starts, and its cells


@dataclass(frozen=True)
class _Layout:
    """Which columns hold what. The lines in `titles` and the `header` row hold no word."""

    delimiter: str
    word: int
    definition: int | None
    width: int
    titles: set[int]
    header: Row | None


def read_headed_table(text: Text, sample: list[str]) -> Source | None:
    """The file as a table with a column headed "word", or None if it has no such header."""
    for delimiter in _FORMS:
        rows = _sample_rows(sample, delimiter)
        for index, (_, cells) in enumerate(rows[:TOP]):
            if (word := _headed_column(rows, index)) is not None:
                definition = _find(cells, DEFINITION_HEADINGS)
                titles = {number for number, _ in rows[:index]}
                return _source(text, _Layout(delimiter, word, definition, len(cells), titles, rows[index]))
    return None


def read_bare_table(text: Text, sample: list[str], titles: set[int]) -> Source | None:
    """The file as a table whose words are in the first column of letters, or None if it is not a table."""
    for delimiter in _FORMS:
        rows = [row for row in _sample_rows(sample, delimiter) if row[0] not in titles and not is_comment(row[1][0])]
        body = [cells for _, cells in rows]
        width = max(map(len, body), default=0)
        word = next((column for column in range(min(width, 50)) if _holds_words(body, column)), None)
        if word is None or not _is_table(body, word, delimiter, sample):
            continue
        header = rows[0] if _is_header(body, word) else None
        others = (column for column in range(min(width, 50)) if column != word)
        definition = next((column for column in others if _holds_definitions(body, column, word)), None)
        return _source(text, _Layout(delimiter, word, definition, min(map(len, body)), titles, header))
    return None


def _source(text: Text, layout: _Layout) -> Source:
    return Source(_FORMS[layout.delimiter], partial(_entries, text, layout))


def _entries(text: Text, layout: _Layout, tally: Tally) -> Iterator[Entry]:
    word, definition, join = layout.word, layout.definition, layout.delimiter.join
    header = layout.header[1] if layout.header else None
    # In the last column, a definition may hold delimiters without quotes.
    end = None if definition is None or (word < definition >= layout.width - 1) else definition + 1
    for number, cells in _rows(text.lines(tally), layout.delimiter):
        entry = cells[word].strip() if word < len(cells) else ""
        if number in layout.titles:
            tally.skip(TITLE, number, join(cells))
        elif cells == header:
            tally.skip(HEADER, number, join(cells))
        elif "#" in cells[0] and re.match(r"\s*#(?!\d)", cells[0]):
            tally.skip(COMMENT, number, join(cells))
        elif not entry:
            tally.skip("A row without a word", number, join(cells))
        else:
            yield number, entry, "" if definition is None else join(cells[definition:end]).rstrip(layout.delimiter)


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """The rows that are not empty."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if "\n" in (joined := "".join(cells)) and any(_has_swallowed_rows(cell, delimiter) for cell in cells):
                raise FileError(_UNCLOSED, number)
            if joined.strip():
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise FileError(_UNCLOSED, number) from error


def _has_swallowed_rows(cell: str, delimiter: str) -> bool:
    """Whether a cell of several lines is really the rows that follow a stray quotation mark."""
    lines = [line for line in cell.split("\n")[1:] if line]
    rows = sum(" " not in line.partition(delimiter)[0].strip() and delimiter in line for line in lines)
    return rows > len(lines) / 2 or (len(lines) >= 3 and all(" " not in line.partition(delimiter)[0] for line in lines))


def _sample_rows(sample: list[str], delimiter: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(FileError):  # If the delimiter is right, reading the entries meets the fault again.
        rows.extend(_rows(sample, delimiter))
    return rows


def _find(cells: list[str], headings: Iterable[str]) -> int | None:
    names = [cell.strip().casefold() for cell in cells]
    return next((names.index(heading) for heading in headings if heading in names), None)


def _column(body: list[list[str]], column: int) -> list[str]:
    return [cells[column].strip() if column < len(cells) else "" for cells in body]


def _headed_column(rows: list[Row], index: int) -> int | None:
    """The column of words, if this row is a header and not an entry that happens to hold WORD."""
    cells = rows[index][1]
    if len(cells) < 2 or (word := _find(cells, WORD_HEADINGS)) is None:
        return None
    if _find(cells, _OTHER_HEADINGS) is not None and not any(
        len(above) > 1 and all(above) for _, above in rows[:index]
    ):
        return word
    above = [cells for _, cells in rows[:index] if not is_comment(cells[0])]
    below = [cells for _, cells in rows[index + 1 :]]
    apart = index > 0 and rows[index][0] > rows[index - 1][0] + 1 and len(below) > index
    follows_words = any(map(is_word, _column(above, word))) and not (
        apart and _find(cells, _OTHER_HEADINGS) is not None
    )
    defined = any(len(cell.split()) > 3 for cell in cells)
    return word if not follows_words and not defined and _holds_words(below, word) else None


def _holds_words(body: list[list[str]], column: int) -> bool:
    words = [cell for cell in _column(body, column) if is_word(cell)]
    return (
        len(words) >= max(1, len(body) / 2)
        and len(set(words)) > len(words) / 10
        and len(set(words)) >= min(2, len(words) - 1)
    )


def _holds_definitions(body: list[list[str]], column: int, word: int) -> bool:
    cells = [cell for cell in _column(body, column) if cell]
    prose = sum(" " in cell for cell in cells) > len(cells) / 3
    return prose or (column == word + 1 == max(map(len, body)) - 1 and any(map(is_word, cells)))


def _is_table(body: list[list[str]], word: int, delimiter: str, sample: list[str]) -> bool:
    """Whether delimiters part the cells, rather than occur in definitions that follow a space."""
    if all(len(cells) == 1 for cells in body):
        return delimiter == "," and any(re.fullmatch(r'\s*"[^"]*"\s*', line) for line in sample)
    firsts = [cell.split() for cell in _column(body, 0)]
    if word > 0:
        heads = {first[0] for first in firsts if len(first) > 1 and is_word(first[0])}
        return len(heads) < 0.8 * len(body)
    spaced = sum(len(first) > 1 for first, cells in zip(firsts, body, strict=True) if len(cells) == 1)
    if delimiter == "\t":
        return not spaced or any(re.search(r'(^|\t)"', line) for line in sample)
    parted = sum(len(first) == 1 for first, cells in zip(firsts, body, strict=True) if len(cells) > 1)
    return parted > spaced


def _is_header(body: list[list[str]], word: int) -> bool:
    """Whether the first row names its columns, though it calls none of them "word"."""
    first, *rest = body
    for column, cell in enumerate(first[:50]):
        if column != word and rest and any(map(str.isalpha, cell)):
            numbers = all(re.fullmatch(r"-?[\d.,]+%?", below) for below in _column(rest, column))
            if numbers or cell.strip().casefold() in _OTHER_HEADINGS:
                return True
    return False
