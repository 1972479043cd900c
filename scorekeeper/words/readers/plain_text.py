"""Text with one word on each line, and perhaps its definition after it.

Zyzzyva writes `WORD definition`. Scrabble3D's .dic files have `WORD=meaning;1`, where the number is a category and
the word counts. They come in sections: [Header], [Replace] with lines such as `1=CH` for the digits that stand for
tiles, and [Words].
"""

import re
from collections.abc import Iterator
from functools import partial

from scorekeeper.core.errors import FileError
from scorekeeper.words.readers.entries import COMMENT, TITLE, EntrySource, ListEntry, ReadingLog
from scorekeeper.words.readers.text import SAVE_AS_TEXT, ListText, is_comment

_OPENS_A_DEFINITION = "([{<#-–—:="
_WITH_DEFINITIONS = "Text with definitions"
_SECTION = re.compile(r"\[([A-Za-z ]{4,})\]")  # Shorter ones are tiles, such as [CH].
_CATEGORY = re.compile(r";[\d\s]*$")
_WORD_EQUALS = re.compile(r"[\w·]+=(?!=)")
_SETTING = re.compile(r"(Format|Version|Encoding|Author|Licen[cs]e|Release|Comment)=")


def read_plain_text(text: ListText) -> EntrySource:
    rows = [line.split() for line in text.body]
    longer = [row for row in rows if len(row) > 1]
    # A line of two words may well be a phrase, such as "ad hoc", so more of those are needed to show definitions.
    mostly_sentences = sum(len(row) > 2 for row in longer) > len(longer) / 2
    has_definitions = len(longer) >= max(1, len(rows) * (0.2 if mostly_sentences else 0.6))
    in_capitals = sum(row[0].isupper() for row in rows) >= 0.8 * len(rows)

    def is_defined(line: str, word: str, rest: str) -> bool:
        """Return whether the rest of a line defines its first word. If not, the line is a phrase."""
        if line[len(word)] == "\t" or (word.isupper() and rest != rest.upper()):
            return True
        if in_capitals and not word.isupper():
            return False
        return has_definitions or rest[0] in _OPENS_A_DEFINITION

    def entries(log: ReadingLog) -> Iterator[ListEntry]:
        for number, line in enumerate(map(str.strip, text.lines(log)), 1):
            if not line:
                continue
            if number in text.titles:
                log.skip(TITLE, number, line)
            elif line[0] == "#":
                log.skip(COMMENT, number, line)
            elif len(fields := line.split(None, 1)) == 2 and is_defined(line, *fields):
                word, definition = fields
                yield number, word.removesuffix(":"), definition.removeprefix("- ")
            else:
                yield number, line, ""

    return EntrySource(_WITH_DEFINITIONS if has_definitions else "Plain text", entries)


def read_dic_file(text: ListText) -> EntrySource | None:
    """Return the file as a list in sections, or None if it has no [Words] section."""
    lines = [line.strip() for line in text.sample]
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
    return EntrySource(_WITH_DEFINITIONS, partial(_equals_entries, text, tiles=tiles, section=""))


def read_equals_lines(text: ListText) -> EntrySource | None:
    """Return a file without sections as `WORD=meaning` lines, or None if few of its definitions are written so."""
    longer = [line for line in text.body if not line.isalpha() and not _SETTING.match(line)]
    if sum(1 for line in longer if _WORD_EQUALS.match(line)) <= len(longer) / 2:
        return None
    return EntrySource(_WITH_DEFINITIONS, partial(_equals_entries, text, tiles={}, section="words"))


def _equals_entries(text: ListText, log: ReadingLog, *, tiles: dict[int, str], section: str) -> Iterator[ListEntry]:
    """Yield the entries of the [Words] section. `section` is the one in which the file starts."""
    titles = text.titles if section == "words" else set()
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
