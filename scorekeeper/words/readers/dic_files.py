"""Lists whose lines are `WORD` or `WORD=meaning`, as in the .dic files of Scrabble3D.

Such a file has sections: [Header] with its settings, [Replace] with lines such as `1=CH` for the digits that stand
for tiles, and [Words]. A number after a semicolon, as in `WORD=meaning;1`, is a category, and the word counts.
"""

import re
from collections.abc import Iterator
from functools import partial

from scorekeeper.core.errors import FileError
from scorekeeper.words.readers.entries import COMMENT, TITLE, EntrySource, ListEntry, ReadingLog
from scorekeeper.words.readers.text import ListText, is_comment
from scorekeeper.words.readers.wrong_files import SAVE_AS_TEXT

_FORM = "Text with definitions"
_SECTION = re.compile(r"\[([A-Za-z ]{4,})\]")  # Shorter ones are tiles, such as [CH].
_CATEGORY = re.compile(r";[\d\s]*$")
_WORD_EQUALS = re.compile(r"[\w·]+=(?!=)")
_SETTING = re.compile(r"(Format|Version|Encoding|Author|Licen[cs]e|Release|Comment)=")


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
    return EntrySource(_FORM, partial(_entries, text, tiles=tiles, titles=set(), section=""))


def read_equals_lines(text: ListText, body: list[str], titles: set[int]) -> EntrySource | None:
    """Return a file without sections as `WORD=meaning` lines, or None if few of its definitions are written so.

    `body` is a sample of the lines that hold entries, and `titles` has the numbers of the lines to drop.
    """
    longer = [line for line in body if not line.isalpha() and not _SETTING.match(line)]
    if sum(1 for line in longer if _WORD_EQUALS.match(line)) <= len(longer) / 2:
        return None
    return EntrySource(_FORM, partial(_entries, text, tiles={}, titles=titles, section="words"))


def _entries(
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
