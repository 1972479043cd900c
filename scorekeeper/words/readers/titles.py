"""Telling the title and the heading at the top of a list from its first words."""

import re
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.words.readers.text import is_comment

# Headings of the column of words, and of the column of definitions, in the languages of the tile sets.
WORD_HEADINGS = ("word", "words", "mot", "wort", "palabra", "paraula", "woord", "parola", "słowo", "ord", "palavra")
DEFINITION_HEADINGS = (
    "definition", "definitions", "meaning", "meanings", "def", "gloss", "description", "définition", "bedeutung",
    "definición", "definició", "betekenis", "definizione", "definicja", "definisjon", "definição",
)  # fmt: skip
TOP_LINES = 10  # Titles and headings are looked for in this many lines with text.

_FIRST_FIELD = re.compile(r"([^\s,;|=]*)(.?)(.*)", re.DOTALL)
_WORD_COUNT = re.compile(r"\d\s*words\b", re.IGNORECASE)


class _Line(NamedTuple):
    """A line with text, split after its first field."""

    number: int
    text: str
    first: str
    separator: str
    rest: str

    def has_case_of(self, other: "_Line") -> bool:
        return all(case(self.first) == case(other.first) for case in (str.isupper, str.islower, str.istitle))

    def looks_like(self, other: "_Line") -> bool:
        same_rest = self.separator == other.separator and self.rest.isupper() == other.rest.isupper()
        return same_rest and self.has_case_of(other)


def filled_lines(sample: list[str]) -> list[tuple[int, str]]:
    """Return the number and the text of each line that is neither empty nor a comment."""
    return [(number, line) for number, line in enumerate(sample, 1) if _trim(line) and not is_comment(line)]


def title_lines(sample: list[str], *, expect_heading: bool) -> set[int]:
    """Return the numbers of the lines at the top that are not entries."""
    lines = [_split(number, _trim(line)) for number, line in filled_lines(sample) if not is_comment(_trim(line))]
    if not lines:
        return set()
    # The gap is the first empty line after the start. Titles often stand above it.
    start = lines[0].number
    gap = next((number for number, line in enumerate(sample, 1) if number > start and not _trim(line)), 0)
    titles: set[int] = set()
    for index, line in enumerate(lines[:TOP_LINES]):
        below = lines[index + 1 :]
        if _is_heading(line, below, expected=expect_heading):
            return titles | {line.number}
        above_gap = line.number < gap <= start + TOP_LINES
        entries = [other for other in below if other.number > gap] if above_gap else below
        if not _is_title(line, entries, above_gap=above_gap, at_gap=line.number + 1 == gap):
            break
        titles.add(line.number)
    return titles


def _trim(line: str) -> str:
    """Return a line without the empty cells and quotes that a spreadsheet puts round it."""
    return line.strip().strip(',;|" \t')


def _split(number: int, text: str) -> _Line:
    first, separator, rest = _FIRST_FIELD.findall(text)[0]
    return _Line(number, text, first, separator, rest)


def _is_title(line: _Line, entries: list[_Line], *, above_gap: bool, at_gap: bool) -> bool:
    """Return whether a line stands apart from the entries below it. `at_gap` says that the gap comes next."""
    if line.text.startswith(("sep=", "```")):  # Excel's note of the delimiter, and Markdown's fence
        return True
    like_an_entry = any(map(line.looks_like, entries))
    if _WORD_COUNT.search(line.text):
        return above_gap or not like_an_entry or not line.first.isupper()
    if not any(map(str.isalpha, line.text)) and " " not in line.text:  # a line ruled under the title
        return above_gap
    if " " not in line.text or not entries:
        return False
    if like_an_entry:
        return at_gap and not line.first.isupper() and _breaks_the_order(line, entries)
    if line.first.isupper() and not line.rest.isupper():  # like a word with its definition
        return at_gap
    return above_gap or (len(entries) >= 5 and not any(map(line.has_case_of, entries)))


def _is_heading(line: _Line, below: list[_Line], *, expected: bool) -> bool:
    """Return whether a line heads the words. WORD is a word too, so something must set it apart."""
    if line.first.casefold().rstrip(":") not in WORD_HEADINGS or not below:
        return False
    if line.rest:
        return line.rest.strip().casefold() in DEFINITION_HEADINGS
    return expected or not any(map(line.has_case_of, below)) or _breaks_the_order(line, below)


def _breaks_the_order(line: _Line, below: list[_Line]) -> bool:
    """Return whether the lines below are in alphabetical order, and this one would not come first among them."""
    words = [other.first.upper() for other in below]
    steps_back = sum(before > after for before, after in pairwise(words))
    return len(words) >= 3 and steps_back <= len(words) / 10 and line.first.upper() > words[0]
