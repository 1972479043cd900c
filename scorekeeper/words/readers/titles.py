"""Telling the title and the heading at the top of a list from its first words."""

import re
from itertools import pairwise
from typing import NamedTuple

# Headings of the column of words, and of the column of definitions, in the languages of the tile sets.
WORD_HEADINGS = ("word", "words", "mot", "wort", "palabra", "paraula", "woord", "parola", "słowo", "ord", "palavra")
DEFINITION_HEADINGS = (
    "definition", "definitions", "meaning", "meanings", "def", "gloss", "description", "définition", "bedeutung",
    "definición", "definició", "betekenis", "definizione", "definicja", "definisjon", "definição",
)  # fmt: skip
TOP = 10  # lines with text, among which titles and headers are looked for

_FIELDS = re.compile(r"([^\s,;|]*)(.?)(.*)", re.DOTALL)
_COUNT = re.compile(r"\d\s*words\b", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    text: str
    first: str
    separator: str
    rest: str

    @property
    def case(self) -> tuple[bool, bool, bool]:
        return self.first.isupper(), self.first.islower(), self.first.istitle()

    @property
    def shape(self) -> tuple[object, ...]:
        return self.case, self.separator, self.rest.isupper()


def bare(line: str) -> str:
    """A line without the empty cells and quotes that a spreadsheet puts round it."""
    return line.strip().strip(',;|" \t')


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def title_lines(sample: list[str], *, headed: bool) -> set[int]:
    """The numbers of the lines at the top that are not entries. `headed` says that a heading is to be expected."""
    lines = [
        _Line(number, text, *_FIELDS.findall(text)[0])
        for number, line in enumerate(sample, 1)
        if (text := bare(line)) and not is_comment(text)
    ]
    gap = next(
        (number for number, line in enumerate(sample, 1) if lines and number > lines[0].number and not bare(line)), 0
    )
    titles: set[int] = set()
    for index, line in enumerate(lines[:TOP]):
        above_gap = line.number < gap <= lines[0].number + TOP
        below = [other for other in lines[index + 1 :] if not above_gap or other.number > gap]
        if _is_heading(line, lines[index + 1 :], headed):
            return titles | {line.number}
        if not _is_title(line, below, above_gap=above_gap, at_gap=line.number + 1 == gap):
            break
        titles.add(line.number)
    return titles


def _is_title(line: _Line, below: list[_Line], *, above_gap: bool, at_gap: bool) -> bool:
    if line.text.startswith(("sep=", "```")):  # Excel's note of the delimiter, and Markdown's fence
        return True
    alike = any(other.shape == line.shape for other in below)
    if _COUNT.search(line.text):
        return above_gap or not alike or not line.first.isupper()
    if not line.rest:
        return above_gap and not any(map(str.isalpha, line.text))
    if " " not in line.text or not below:
        return False
    if alike:
        return at_gap and not line.first.isupper() and _out_of_order(line, below)
    if line.first.isupper() and not line.rest.isupper():  # like a word with its definition
        return at_gap
    return above_gap or (len(below) >= 5 and all(other.case != line.case for other in below))


def _is_heading(line: _Line, below: list[_Line], headed: bool) -> bool:
    """WORD is a word too, so alone on a line it is a heading only if something sets it apart."""
    if line.first.casefold().rstrip(":") not in WORD_HEADINGS or not below:
        return False
    if line.rest:
        return line.rest.strip().casefold() in DEFINITION_HEADINGS
    return headed or all(other.case != line.case for other in below) or _out_of_order(line, below)


def _out_of_order(line: _Line, below: list[_Line]) -> bool:
    words = [other.first.upper() for other in below]
    falls = sum(before > after for before, after in pairwise(words))
    return len(words) >= 3 and falls <= len(words) / 10 and line.first.upper() > words[0]
