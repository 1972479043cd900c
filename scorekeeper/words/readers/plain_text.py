"""Text with one word on each line, and perhaps its definition after it, as Zyzzyva writes it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from scorekeeper.words.readers.entries import COMMENT, TITLE, EntrySource, ListEntry, ReadingLog
from scorekeeper.words.readers.text import ListText

_OPENS_A_DEFINITION = "([{<#-–—:="


class _Style(NamedTuple):
    """How most lines of a list are written."""

    has_definitions: bool
    in_capitals: bool


def read_plain_text(text: ListText, body: list[str], titles: set[int]) -> EntrySource:
    """Return the file as plain text. `body` is a sample of its entries, and `titles` numbers the lines to drop."""
    rows = [line.split() for line in body]
    longer = [row for row in rows if len(row) > 1]
    # A line of two words may well be a phrase, such as "ad hoc", so more of those are needed to show definitions.
    mostly_sentences = sum(len(row) > 2 for row in longer) > len(longer) / 2
    share_needed = 0.2 if mostly_sentences else 0.6
    style = _Style(
        has_definitions=len(longer) >= max(1, len(rows) * share_needed),
        in_capitals=sum(row[0].isupper() for row in rows) >= 0.8 * len(rows),
    )
    form = "Text with definitions" if style.has_definitions else "Plain text"
    return EntrySource(form, partial(_entries, text, titles, style))


def _entries(text: ListText, titles: set[int], style: _Style, log: ReadingLog) -> Iterator[ListEntry]:
    for number, line in enumerate(map(str.strip, text.lines(log)), 1):
        if not line:
            continue
        if number in titles:
            log.skip(TITLE, number, line)
        elif line[0] == "#":
            log.skip(COMMENT, number, line)
        elif len(fields := line.split(None, 1)) == 2 and _is_definition(line, style):
            word, definition = fields
            yield number, word.removesuffix(":"), definition.removeprefix("- ")
        else:
            yield number, line, ""


def _is_definition(line: str, style: _Style) -> bool:
    """Return whether the rest of a line defines its first word. If not, the line is a phrase, such as `ad hoc`."""
    word, rest = line.split(None, 1)
    if line[len(word)] == "\t" or (word.isupper() and rest != rest.upper()):
        return True
    if style.in_capitals and not word.isupper():
        return False
    return style.has_definitions or rest[0] in _OPENS_A_DEFINITION
