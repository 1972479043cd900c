"""Tables, with commas, semicolons, tabs or bars between the cells: finding the column of words, and reading it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from scorekeeper.core.csv_rows import Row, read_rows, sample_rows
from scorekeeper.words.readers.entries import COMMENT, HEADER, TITLE, Entry, Source, Tally
from scorekeeper.words.readers.text import Text, is_word
from scorekeeper.words.readers.titles import DEFINITION_HEADINGS, TOP, WORD_HEADINGS, is_comment

_FORMS = {"\t": "Tab-separated table", ";": "CSV table", ",": "CSV table", "|": "CSV table"}
_OTHER_HEADINGS = {*DEFINITION_HEADINGS, "length", "score", "points", "value", "frequency", "count", "notes", "id"}
_HASHED_VALUE = re.compile(r"#[A-Z\d/!?]+")  # a row number, or a spreadsheet's error such as #N/A
_COLUMNS = 50  # searched for words and definitions, where no header names them
_LABELS = 20

Body = list[list[str]]


@dataclass(frozen=True)
class _Layout:
    """Which columns hold what. The lines in `titles`, and rows equal to `header`, hold no word."""

    delimiter: str
    word: int
    definition: int | None
    width: int
    titles: set[int]
    header: list[str] | None


def read_headed_table(text: Text, sample: list[str]) -> Source | None:
    """The file as a table with a column headed "word", or None if it has no such header."""
    for delimiter, form in _FORMS.items():
        rows = sample_rows(sample, delimiter)
        for index, (_, cells) in enumerate(rows[:TOP]):
            if (word := _headed_column(rows, index)) is not None:
                titles = {number for number, _ in rows[:index]}
                layout = _Layout(delimiter, word, _find(cells, DEFINITION_HEADINGS), len(cells), titles, cells)
                return Source(form, partial(_entries, text, layout))
    return None


def read_bare_table(text: Text, sample: list[str], titles: set[int]) -> Source | None:
    """The file as a table whose words are in the first column of letters, or None if it is not a table."""
    quoted = any(re.match(r'\s*"[^"]*"\s*$', line) for line in sample)
    for delimiter, form in _FORMS.items():
        rows = sample_rows(sample, delimiter)
        body = [cells[:_COLUMNS] for number, cells in rows if number not in titles and not is_comment(cells[0])]
        columns = range(max(map(len, body), default=0))
        word = next((column for column in columns if _holds_words(body, column)), None)
        if word is None or not (_is_table(body, word, delimiter) if len(columns) > 1 else quoted and delimiter == ","):
            continue
        definition = next((column for column in columns if _holds_definitions(body, column, word)), None)
        layout = _Layout(delimiter, word, definition, min(map(len, body)), titles, _header(body, word))
        return Source(form, partial(_entries, text, layout))
    return None


def _entries(text: Text, layout: _Layout, tally: Tally) -> Iterator[Entry]:
    word, definition, join = layout.word, layout.definition, f"{layout.delimiter} ".join
    # In the last column, a definition may hold delimiters without quotes.
    end = None if definition is None or (word < definition >= layout.width - 1) else definition + 1
    for number, cells in read_rows(text.lines(tally), layout.delimiter):
        entry = cells[word].strip() if word < len(cells) else ""
        if number in layout.titles:
            reason = TITLE
        elif cells == layout.header:
            reason = HEADER
        elif is_comment(cells[0]) and not (word and _HASHED_VALUE.fullmatch(cells[0])):
            reason = COMMENT
        elif not entry:
            reason = "A row without a word"
        else:
            yield number, entry, "" if definition is None else join(filter(None, cells[definition:end]))
            continue
        tally.skip(reason, number, layout.delimiter.join(cells))


def _find(cells: list[str], headings: Iterable[str]) -> int | None:
    names = [cell.strip().casefold() for cell in cells]
    return next((names.index(heading) for heading in headings if heading in names), None)


def _column(body: Body, column: int) -> list[str]:
    return [cells[column].strip() if column < len(cells) else "" for cells in body]


def _headed_column(rows: list[Row], index: int) -> int | None:
    """The column of words, if this row is a header and not an entry that happens to hold WORD."""
    number, cells = rows[index]
    if len(cells) < 2 or (word := _find(cells, WORD_HEADINGS)) is None:
        return None
    above = [row for _, row in rows[:index] if not is_comment(row[0])]
    below = [row for _, row in rows[index + 1 :]]
    follows_entries = any(map(is_word, _column([row for row in above if sum(map(bool, row)) > 1], word)))
    if _find(cells, _OTHER_HEADINGS) is not None:
        return word if not follows_entries or number > rows[index - 1][0] + 1 else None
    if any(map(is_word, _column(above, word))) or _are_defined_words(below):
        return None
    return word if _holds_words(below, word) else None


def _header(body: Body, word: int) -> list[str] | None:
    """The first row, if it names its columns without calling any of them "word"."""
    first, *rest = body
    for column, cell in enumerate(first):
        if column != word and rest and any(map(str.isalpha, cell)):
            numbers = all(re.fullmatch(r"-?[\d.,]+%?", below) for below in _column(rest, column))
            if numbers or cell.strip().casefold() in _OTHER_HEADINGS:
                return first
    return None


def _holds_words(body: Body, column: int) -> bool:
    """Whether a column is mostly words, and not a few labels, such as parts of speech, over and over."""
    words = [cell for cell in _column(body, column) if is_word(cell)]
    labels = len(words) >= 3 and len(set(words)) <= max(1, min(len(words) / 10, _LABELS))
    return len(words) >= max(1, len(body) / 2) and not labels


def _holds_definitions(body: Body, column: int, word: int) -> bool:
    cells = [cell for cell in _column(body, column) if cell]
    prose = sum(" " in cell for cell in cells) > len(cells) / 3
    return column != word and (prose or (column == word + 1 == max(map(len, body)) - 1 and any(map(is_word, cells))))


def _are_defined_words(body: Body) -> bool:
    """Whether the first cells are words with their definitions, which only happen to hold a delimiter."""
    firsts = [cell.split() for cell in _column(body, 0)]
    heads = {first[0] for first in firsts if first and is_word(first[0])}
    return len(heads) >= 0.8 * len(body) and sum(len(first) > 1 for first in firsts) >= len(body) / 2


def _is_table(body: Body, word: int, delimiter: str) -> bool:
    """Whether the delimiter parts cells, rather than occurs in definitions or indents lines."""
    if word > 0:
        return not _are_defined_words(body)
    spaced = sum(" " in cells[0].strip() for cells in body if len(cells) == 1)
    if delimiter == "\t":  # Zyzzyva puts a space or a tab after a word, and quotes nothing.
        stray_quote = any(cell.startswith('"') and cell.count('"') % 2 for cells in body for cell in cells)
        return not spaced and not stray_quote and any(cells[0] and any(cells[1:]) for cells in body)
    return sum(" " not in cells[0].strip() for cells in body if len(cells) > 1) > spaced
