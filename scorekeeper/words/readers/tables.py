"""Tables, with commas, semicolons, tabs or bars between the cells: finding the column of words, and reading it."""

import re
from collections.abc import Iterable, Iterator

from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.text import csv_rows, unclosed_quote_error
from scorekeeper.words.readers.entries import COMMENT, HEADER, TITLE, EntrySource, ListEntry, ReadingLog, printable
from scorekeeper.words.readers.text import DEFINITION_HEADINGS, TOP_LINES, WORD_HEADINGS, ListText, is_comment, is_word

_DELIMITERS = "\t;,|"
_OTHER_HEADINGS = {*DEFINITION_HEADINGS, "length", "score", "points", "value", "frequency", "count", "notes", "id"}
_HASHED_VALUE = re.compile(r"#[A-Z\d/!?]+")  # a row number, or a spreadsheet's error such as #N/A
_STARTS_WITH_A_WORD = re.compile(r"[^\W\d_]{2,}(?=[^\w\s@.])")
_COLUMNS_SEARCHED = 50  # for words and definitions, where no header names them
_MOST_LABELS = 20  # in a column such as the part of speech

_Rows = list[list[str]]


class ChooseColumnError(FileError):
    """A table in which the column of words must be chosen. `columns` has the first cells of each, numbered from 1."""

    def __init__(self, columns: dict[int, str]) -> None:
        super().__init__("Several columns could hold the words. Choose one, or head it “word” in the file.")
        self.columns = columns


def read_headed_table(text: ListText) -> EntrySource | None:
    """Return the file as a table with a column headed "word", or None if it has no such header."""
    for delimiter in _DELIMITERS:
        rows = _sample_rows(text.sample, delimiter)
        for line, cells in list(rows.items())[:TOP_LINES]:
            if (word := _headed_word_column(rows, line)) is not None:
                definition = _find_heading(cells, DEFINITION_HEADINGS)
                return _table(text, delimiter, word, definition, len(cells), titles=set(range(line)), header=cells)
    return None


def read_bare_table(text: ListText, chosen: int | None) -> EntrySource | None:
    """Return the file as a table with no column headed "word", or None. `chosen` is the user's column, from 1."""
    has_quoted_lines = any(re.match(r'\s*"[^"]*"\s*$', line) for line in text.sample)
    for delimiter in _DELIMITERS:
        untitled = [cells for line, cells in _sample_rows(text.sample, delimiter).items() if line not in text.titles]
        body = [cells[:_COLUMNS_SEARCHED] for cells in untitled if not is_comment(cells[0])]
        columns = range(max(map(len, body), default=0))
        word = next((column for column in columns if _holds_words(body, column)), None)
        is_quoted_column = len(columns) == 1 and has_quoted_lines and delimiter == ","
        if word is not None and (is_quoted_column or _is_table(body, word, delimiter)):
            header = _other_header(body, word)
            word = _choose_column(body[1:] if header else body, word, chosen)
            definition = next((each for each in columns if each != word and _holds_definitions(body, each, word)), None)
            return _table(text, delimiter, word, definition, min(map(len, body)), text.titles, header)
    return None


def _table(
    text: ListText, delimiter: str, word: int, definition: int | None, width: int, titles: set[int], header: list[str]
) -> EntrySource:
    """Return a table whose `word` and `definition` columns are known. Its `titles` and `header` hold no word."""
    definition_cells = slice(0)
    if definition is not None:
        # In the last column a definition may hold delimiters without quotes, and so run over several cells.
        is_last = definition > word and definition >= width - 1
        definition_cells = slice(definition, None if is_last else definition + 1)
    rejoin = f"{delimiter} ".join

    def entries(log: ReadingLog) -> Iterator[ListEntry]:
        for line, cells in _checked_rows(text.lines(log), delimiter):
            entry = cells[word].strip() if word < len(cells) else ""
            if line in titles or cells == header:
                log.skip(TITLE if line in titles else HEADER, line, delimiter.join(cells))
            elif is_comment(cells[0]) and not (word > 0 and _HASHED_VALUE.fullmatch(cells[0])):
                log.skip(COMMENT, line, delimiter.join(cells))
            elif not entry:
                log.skip("A row without a word", line, delimiter.join(cells))
            else:
                yield line, entry, "" if definition is None else rejoin(filter(None, cells[definition_cells]))

    return EntrySource("Tab-separated table" if delimiter == "\t" else "CSV table", entries, word + 1)


def _checked_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows, but refuse a stray quotation mark that a later one closes: the rows between would be lost."""
    for line, cells in csv_rows(lines, delimiter):
        let_others_run()
        if "\n" in "".join(cells) and any(_has_swallowed_rows(cell, delimiter) for cell in cells):
            raise unclosed_quote_error(line)
        yield line, cells


def _has_swallowed_rows(cell: str, delimiter: str) -> bool:
    """Return whether the later lines of a cell look like rows, which start with a single word."""
    lines = [line for line in cell.split("\n")[1:] if line]
    like_rows = [line for line in lines if " " not in line.partition(delimiter)[0].strip()]
    return sum(delimiter in line for line in like_rows) > len(lines) / 2 or (len(lines) >= 3 and like_rows == lines)


def _sample_rows(sample: list[str], delimiter: str) -> dict[int, list[str]]:
    """Return the sample's rows by line. Faults in quoting are left for the reading of the whole file to refuse."""
    rows = {}
    try:
        for line, cells in _checked_rows(sample, delimiter):
            rows[line] = cells
    except FileError:
        if len(rows) < 100:  # too few to tell the layout by
            return {number: line.split(delimiter) for number, line in enumerate(sample, 1) if line.strip()}
    return rows


def _find_heading(cells: list[str], headings: Iterable[str]) -> int | None:
    names = [cell.strip().casefold() for cell in cells]
    return next((names.index(heading) for heading in headings if heading in names), None)


def _column(rows: _Rows, column: int) -> list[str]:
    let_others_run()
    return [cells[column].strip() if column < len(cells) else "" for cells in rows]


def _headed_word_column(rows: dict[int, list[str]], line: int) -> int | None:
    """Return the column of words, if the row on this line is a header and not an entry that happens to hold WORD."""
    word = _find_heading(rows[line], WORD_HEADINGS)
    if word is None or len(rows[line]) < 2:
        return None
    above = [cells for number, cells in rows.items() if number < line and not is_comment(cells[0])]
    below = [cells for number, cells in rows.items() if number > line]
    if _find_heading(rows[line], _OTHER_HEADINGS) is not None:
        wide_rows_above = [cells for cells in above if len(list(filter(None, cells))) > 1]
        follows_an_entry = line - 1 in rows and any(map(is_word, _column(wide_rows_above, word)))
        return None if follows_an_entry else word
    among_entries = any(map(is_word, _column(above, word))) or _are_defined_words(below)
    return word if _holds_words(below, word) and not among_entries else None


def _other_header(body: _Rows, word: int) -> list[str]:
    """Return the first row if it names its columns without calling any of them "word", or else no cells."""
    first, *rest = body
    for column, cell in enumerate(first):
        if column != word and rest and any(map(str.isalpha, cell)):
            heads_numbers = all(re.fullmatch(r"-?[\d.,]+%?", below) for below in _column(rest, column))
            if heads_numbers or cell.strip().casefold() in _OTHER_HEADINGS:
                return first
    return []


def _choose_column(body: _Rows, first: int, chosen: int | None) -> int:
    """Return the column of words: the `first` that holds words if it has no rival, and else the user's choice."""
    candidates = [column for column in range(max(map(len, body))) if column == first or _rivals(body, column, first)]
    if len(candidates) == 1:
        return first
    if chosen is not None and chosen - 1 in candidates:
        return chosen - 1
    examples = {column + 1: printable(", ".join(_column(body[:3], column)))[:80] for column in candidates}
    raise ChooseColumnError(examples)


def _rivals(body: _Rows, column: int, first: int) -> bool:
    """Return whether a column has a different word in nearly every row, and so could be meant in place of `first`."""
    cells = _column(body, column)
    if column < first:  # It may hold the words with something joined on, such as cat/n.
        words = [start[0] for start in map(_STARTS_WITH_A_WORD.match, cells) if start]
    else:
        in_capitals = all(map(str.isupper, _column(body, first)))  # Lower case beside capitals is a definition.
        words = [cell for cell in cells if is_word(cell) and (cell.isupper() or not in_capitals)]
    return len(set(words)) >= max(2, 0.9 * len(body))


def _holds_words(body: _Rows, column: int) -> bool:
    """Return whether a column is mostly words, and not a few labels, such as parts of speech, over and over."""
    words = [cell for cell in _column(body, column) if is_word(cell)]
    are_labels = len(words) >= 3 and len(set(words)) <= max(1, min(len(words) / 10, _MOST_LABELS))
    return len(words) >= max(1, len(body) / 2) and not are_labels


def _holds_definitions(body: _Rows, column: int, word: int) -> bool:
    """Return whether a column holds phrases, or is the only one after the words and holds text."""
    cells = [cell for cell in _column(body, column) if cell]
    is_only_one_after = column == word + 1 and column == max(map(len, body)) - 1
    return sum(" " in cell for cell in cells) > len(cells) / 3 or (is_only_one_after and any(map(is_word, cells)))


def _are_defined_words(body: _Rows) -> bool:
    """Return whether the first cells are words with their definitions, which only happen to hold a delimiter."""
    first_cells = [cell.split() for cell in _column(body, 0)]
    headwords = {words[0] for words in first_cells if words and is_word(words[0])}
    return len(headwords) >= 0.8 * len(body) and sum(len(words) > 1 for words in first_cells) >= len(body) / 2


def _is_table(body: _Rows, word: int, delimiter: str) -> bool:
    """Return whether the delimiter parts cells, rather than occurs in definitions or indents lines."""
    if word > 0:
        return not _are_defined_words(body)
    undelimited_phrases = sum(" " in cells[0].strip() for cells in body if len(cells) == 1)
    if delimiter == "\t":  # Zyzzyva puts a space or a tab after a word, and quotes nothing.
        stray_quote = any(cell.startswith('"') and cell.count('"') % 2 for cells in body for cell in cells)
        return not undelimited_phrases and not stray_quote and any(cells[0] and any(cells[1:]) for cells in body)
    return sum(" " not in cells[0].strip() for cells in body if len(cells) > 1) > undelimited_phrases
