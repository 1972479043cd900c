"""Turning entries as written into words in tiles, and saying why the rest are skipped."""

import re
from collections.abc import Iterable, Iterator

from scorekeeper.game.equipment.spelling import word_normalizer
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.words import limits
from scorekeeper.words.readers.entries import Entry, Tally, printable, too_many_words
from scorekeeper.words.readers.text import MARKERS

NAME = "Capitalised, so probably a name"

_LONG_TILE = re.compile(r"\[.*?\]")
_LETTER = re.compile(r"[^\W\d_]")
_FAULTS = (
    (re.compile(r"\ufffd"), "Has a character that could not be decoded"),
    (re.compile(r"\s"), "More than one word"),
    (re.compile(r"\d"), "Has a digit"),
    (re.compile(r"['’‘`´.‐‑–-]"), "Has an apostrophe, a hyphen or a full stop"),
    (re.compile(r"[^\w\u0300-\u036f·]|_|^$"), "Has a symbol, or no letters"),
)
# wolges writes the Spanish tiles of two letters as digits. Away from a vowel, as in MP3, a digit is only a digit.
_DIGIT_TILES = {"1": "CH", "2": "LL", "3": "RR"}
_DIGIT_TILE = re.compile(r"[123](?=(?i:[AEIOUÁÉÍÓÚ]))|(?<=[AEIOU])[123]")


class Sieve:
    """One pass over the entries of a file, which counts the words of each letter case."""

    def __init__(self, tile_set: TileSet, *, skip_names: bool) -> None:
        self.tally = Tally()
        self.words = 0
        self._capitalised = 0
        self._tile_set, self._skip_names = tile_set, skip_names
        self._fold = word_normalizer(tile_set)
        self._has_digit_tiles = set(_DIGIT_TILES.values()) <= set(tile_set.alphabet)

    @property
    def likely_names(self) -> int:
        """The capitalised words of a list that is mostly in lower case. German capitalises every noun."""
        return self._capitalised if self._capitalised < self.words / 2 and self._tile_set.name != "german" else 0

    def sift(self, entries: Iterable[Entry]) -> Iterator[tuple[str, str | None]]:
        fold, skip, shortest, longest = self._fold, self.tally.skip, limits.SHORTEST_WORD, limits.LONGEST_WORD
        for seen, (line, entry, definition) in enumerate(entries):
            if seen == limits.MAX_WORDS:
                raise too_many_words()
            if (spelling := fold(entry) or self._fold_marked(entry)) is None:
                skip(self._fault(entry), line, entry)
                continue
            length = len(_LONG_TILE.sub(".", spelling)) if "[" in spelling else len(spelling)
            if not shortest <= length <= longest:
                skip("Only one tile long" if length < shortest else f"Longer than {longest} tiles", line, entry)
                continue
            self.words += 1
            if not entry.islower():
                self._capitalised += 1
                if self._skip_names:
                    skip(NAME, line, entry)
                    continue
            yield spelling, printable(definition) if definition and _LETTER.search(definition) else None

    def _fold_marked(self, entry: str) -> str | None:
        word = entry.rstrip(MARKERS).lstrip("·")
        if self._has_digit_tiles:
            word = _DIGIT_TILE.sub(lambda digit: _DIGIT_TILES[digit[0]], word)
        return None if word == entry else self._fold(word)

    def _fault(self, entry: str) -> str:
        word = entry.rstrip(MARKERS)
        foreign = f"Has a letter that the {self._tile_set.title} tiles lack"
        return next((reason for pattern, reason in _FAULTS if pattern.search(word)), foreign)
