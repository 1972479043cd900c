"""Text with one word on each line, and perhaps its definition after it.

Zyzzyva writes `WORD definition`. Scrabble3D's .dic files have `WORD=meaning;1`, where the number is a category and
the word counts. They come in sections: [Header], [Replace] with lines such as `1=CH` for the digits that stand for
tiles, and [Words].
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.words.readers.entries import COMMENT, TITLE, EntrySource, ListEntry, ReadingLog
from scorekeeper.words.readers.text import SAVE_AS_TEXT, ListText, is_comment

_OPENS_A_DEFINITION = "([{<#-–—:="

_WITH_DEFINITIONS = "Text with definitions"
_SECTION = re.compile(r"\[([A-Za-z ]{4,})\]")  # Shorter ones are tiles, such as [CH].
_CATEGORY = re.compile(r";[\d\s]*$")
_WORD_EQUALS = re.compile(r"[\w·]+=(?!=)")
_SETTING = re.compile(r"(Format|Version|Encoding|Author|Licen[cs]e|Release|Comment)=")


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
    form = _WITH_DEFINITIONS if style.has_definitions else "Plain text"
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


def read_dic_file(text: ListText, sample: list[str]) -> EntrySource | None:
    """Return the file as a list in sections, or None if it has no [Words] section."""
    lines = [line.strip() for line in sample]
    if "[words]" not in map(str.casefold, lines):
        return None
    section = ""
    tiles = {}
    for number, line in enumerate(lines, 1):
        name, _, value = map(str.strip, line.partition("="))
        if heading := _SECTION.fullmatch(line):
            section = heading[1].casefold()
        elif section == "replace" and len(name) == 1 and value:
            tiles[ord(name)] = value
        elif section == "header" and name.casefold() == "key" and value:
            raise FileError(f"The words of this dictionary are encrypted, and cannot be read. {SAVE_AS_TEXT}", number)
    return EntrySource(_WITH_DEFINITIONS, partial(_equals_entries, text, tiles=tiles, titles=set(), section=""))


def read_equals_lines(text: ListText, body: list[str], titles: set[int]) -> EntrySource | None:
    """Return a file without sections as `WORD=meaning` lines, or None if few of its definitions are written so.

    `body` is a sample of the lines that hold entries, and `titles` has the numbers of the lines to drop.
    """
    longer = [line for line in body if not line.isalpha() and not _SETTING.match(line)]
    if sum(1 for line in longer if _WORD_EQUALS.match(line)) <= len(longer) / 2:
        return None
    return EntrySource(_WITH_DEFINITIONS, partial(_equals_entries, text, tiles={}, titles=titles, section="words"))


def _equals_entries(
    text: ListText, log: ReadingLog, *, tiles: dict[int, str], titles: set[int], section: str
) -> Iterator[ListEntry]:
    """Yield the entries of the [Words] section. `section` is the one in which the file starts."""
    for number, line in enumerate(map(str.strip, text.lines(log)), 1):
        if not line:
            continue
        if heading := _SECTION.fullmatch(line):
            section = heading[1].casefold()
        if heading or section != "words" or number in titles or _SETTING.match(line):
            log.skip(TITLE, number, line)
        elif is_comment(line):
            log.skip(COMMENT, number, line)
        else:
            word, _, meaning = _CATEGORY.sub("", line).partition("=")
            yield number, word.strip().translate(tiles), meaning
