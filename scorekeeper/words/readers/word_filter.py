"""Turning entries as they are written into words in tiles, and saying why the rest are skipped."""

import re
from collections.abc import Iterable, Iterator

from scorekeeper.core.errors import FileError
from scorekeeper.game.equipment.tiles import TileSet, word_normalizer
from scorekeeper.words import limits
from scorekeeper.words.readers.entries import COMMENT, HEADER, TITLE, ListEntry, ReadingLog, printable, too_many_words
from scorekeeper.words.readers.refusals import PUT_WORD_FIRST
from scorekeeper.words.readers.text import MARKERS

NAME = "Capitalised, so probably a name"

_LONG_TILE = re.compile(r"\[.*?\]")
_LETTER = re.compile(r"[^\W\d_]")
_FAULTS = {
    "Has a character that could not be decoded": re.compile(r"\ufffd"),
    "More than one word": re.compile(r"\s"),
    "Has a digit": re.compile(r"\d"),
    "Has an apostrophe, a hyphen or a full stop": re.compile(r"['’‘`´.‐‑–-]"),
    "Has a symbol, or no letters": re.compile(r"[^\w\u0300-\u036f·]|_|^$"),
}
# Spanish and Catalan lists may write their three tiles of several letters as 1, 2 and 3, in the alphabet's order.
# Away from a vowel, as in MP3, a digit is only a digit.
_DIGIT_TILE = re.compile(r"[123](?=(?i:[AEIOUÀÁÈÉÍÏÒÓÚ]))|(?<=[AEIOU])[123]")
# A list is not refused for fewer unreadable entries than this, since the report of what was skipped shows them.
_FEW_UNREADABLE = 10


class WordFilter:
    """One pass over the entries of a file."""

    def __init__(self, tile_set: TileSet, *, skip_names: bool) -> None:
        self.log = ReadingLog()
        self._tile_set = tile_set
        self._skip_names = skip_names
        self._normalize = word_normalizer(tile_set)
        self._long_tiles = [letter for letter in tile_set.alphabet if len(letter) > 1]
        self._words = 0
        self._capitalised = 0
        self._jumbled_case = 0  # words such as dhUffXYX, which are more likely code than language
        self._unspellable = 0

    @property
    def likely_names(self) -> int:
        """The number of capitalised words in a list that is mostly in lower case. German capitalises every noun."""
        return self._capitalised if self._capitalised < self._words / 2 and self._tile_set.name != "german" else 0

    def words(self, entries: Iterable[ListEntry]) -> Iterator[tuple[str, str | None]]:
        """Yield each word's spelling and definition. At the end, refuse a list that was mostly unreadable."""
        for seen, (line, entry, definition) in enumerate(entries):
            if seen == limits.MAX_WORDS:
                raise too_many_words()
            spelling = self._normalize(entry) or self._normalize_marked(entry)
            if spelling is None:
                self._unspellable += 1
                self.log.skip(self._fault(entry), line, entry)
                continue
            tiles = len(_LONG_TILE.sub(".", spelling)) if "[" in spelling else len(spelling)
            if not limits.SHORTEST_WORD <= tiles <= limits.LONGEST_WORD:
                too_short = tiles < limits.SHORTEST_WORD
                reason = "Only one tile long" if too_short else f"Longer than {limits.LONGEST_WORD} tiles"
                self.log.skip(reason, line, entry)
                continue
            self._words += 1
            if not entry.islower():
                self._capitalised += 1
                if not entry.isupper() and not entry.istitle():
                    self._jumbled_case += 1
                if self._skip_names:
                    self.log.skip(NAME, line, entry)
                    continue
            yield spelling, printable(definition) if definition and _LETTER.search(definition) else None
        self._refuse_if_unreadable()

    def _normalize_marked(self, entry: str) -> str | None:
        """Return the spelling of an entry that has Zyzzyva's marks round it or digits for tiles, or else None."""
        word = entry.rstrip(MARKERS).lstrip("·")
        if len(self._long_tiles) == 3:
            word = _DIGIT_TILE.sub(lambda digit: self._long_tiles[int(digit[0]) - 1], word)
        return None if word == entry else self._normalize(word)

    def _fault(self, entry: str) -> str:
        word = entry.rstrip(MARKERS)
        for reason, pattern in _FAULTS.items():
            if pattern.search(word):
                return reason
        return f"Has a letter that the {self._tile_set.title} tiles lack"

    def _refuse_if_unreadable(self) -> None:
        unreadable = self._unspellable + self._jumbled_case
        readable = self._words - self._jumbled_case
        if not self._words:
            cause = "The file holds no words"
        elif unreadable > readable and unreadable >= _FEW_UNREADABLE:
            cause = (
                f"Most of the file cannot be read: {unreadable:,} of {unreadable + readable:,} entries are not words"
            )
        else:
            return
        faults = [each for each in self.log.skipped.values() if each.reason not in (TITLE, HEADER, COMMENT, NAME)]
        if not faults:
            raise FileError(f"{cause}.")
        commonest = max(faults, key=lambda each: each.count)
        example = commonest.examples[0]
        reason = commonest.reason[0].lower() + commonest.reason[1:]
        raise FileError(f"{cause}. One that was skipped is “{example.text}” ({reason}). {PUT_WORD_FIRST}", example.line)
