"""Turning entries as they are written into words in tiles, and saying why the rest are skipped."""

import re
from collections.abc import Iterator

from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress, ignore_progress
from scorekeeper.game.equipment.tiles import TileSet, word_normalizer
from scorekeeper.words import limits
from scorekeeper.words.readers.entries import COMMENT, HEADER, TITLE, EntrySource, ReadingLog, printable
from scorekeeper.words.readers.refusals import PUT_WORD_FIRST
from scorekeeper.words.readers.text import MARKERS

NAME = "Capitalised, so probably a name"

_ENTRIES_BETWEEN_PAUSES = 200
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


class FilteredWords:
    """A list's words, streamed as (spelling, definition or None). A word may come more than once.

    Each iteration reads the file from its start, and may raise FileError at any point: keep nothing until it ends.
    Then `log` says what was skipped, and `likely_names` counts the capitalised words of a mostly lower-case list.
    """

    def __init__(self, source: EntrySource, tile_set: TileSet, *, skip_names: bool) -> None:
        self.form = source.form
        self.log = ReadingLog()
        self.likely_names = 0
        self.on_progress: OnProgress = ignore_progress
        self._entries = source.entries
        self._tile_set = tile_set
        self._normalize = word_normalizer(tile_set)
        self._long_tiles = [letter for letter in tile_set.alphabet if len(letter) > 1]
        self._skip_names = skip_names
        self._passes_done = 0

    @property
    def progress(self) -> float:
        """How much has been read, from 0 to 1."""
        return (self._passes_done + self.log.progress) / (2 if self._skip_names else 1)

    def __iter__(self) -> Iterator[tuple[str, str | None]]:
        self._passes_done = 0
        if self._skip_names:
            # Only the whole list shows its usual case, since some lists put all their names first.
            for _ in self._read(skip_names=False):
                pass
            self._passes_done = 1
        return self._read(skip_names=self._skip_names and self.likely_names > 0)

    def _read(self, *, skip_names: bool) -> Iterator[tuple[str, str | None]]:
        self.log = log = ReadingLog()
        words = capitalised = unspellable = 0
        jumbled = 0  # words such as dhUffXYX, which are more likely code than language
        for seen, (line, entry, definition) in enumerate(self._entries(log)):
            if seen % _ENTRIES_BETWEEN_PAUSES == 0:
                let_others_run()
                self.on_progress(self.progress)
            if seen == limits.MAX_WORDS:
                raise limits.too_many_words()
            spelling = self._normalize(entry) or self._normalize_marked(entry)
            if spelling is None:
                unspellable += 1
                log.skip(self._fault(entry), line, entry)
                continue
            tiles = len(_LONG_TILE.sub(".", spelling)) if "[" in spelling else len(spelling)
            if not limits.SHORTEST_WORD <= tiles <= limits.LONGEST_WORD:
                too_short = tiles < limits.SHORTEST_WORD
                log.skip("Only one tile long" if too_short else f"Longer than {limits.LONGEST_WORD} tiles", line, entry)
                continue
            words += 1
            if not entry.islower():
                capitalised += 1
                if not entry.isupper() and not entry.istitle():
                    jumbled += 1
                if skip_names:
                    log.skip(NAME, line, entry)
                    continue
            yield spelling, printable(definition) if definition and _LETTER.search(definition) else None
        if not words:
            raise self._refusal("The file holds no words")
        unreadable = unspellable + jumbled
        total = unspellable + words
        # A short list may have a few faults for each word, since the report of what was skipped shows them.
        if unreadable > total / 2 and unreadable >= min(10, 5 * (total - unreadable)):
            raise self._refusal(f"Most of the file cannot be read: {unreadable:,} of {total:,} entries are not words")
        # German capitalises every noun.
        self.likely_names = capitalised if capitalised < words / 2 and self._tile_set.name != "german" else 0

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

    def _refusal(self, cause: str) -> FileError:
        """Return a refusal of the whole list, with an example of its commonest fault."""
        faults = [each for each in self.log.skipped.values() if each.reason not in (TITLE, HEADER, COMMENT, NAME)]
        if not faults:
            return FileError(f"{cause}.")
        commonest = max(faults, key=lambda each: each.count)
        line, text = commonest.examples[0]
        reason = commonest.reason[0].lower() + commonest.reason[1:]
        return FileError(f"{cause}. One that was skipped is “{text}” ({reason}). {PUT_WORD_FIRST}", line)
