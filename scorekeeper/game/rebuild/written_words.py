"""Comparing a word as someone wrote it with words on the board."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from scorekeeper.game.equipment.tiles import BLANK, TileSet, plain_word, word_normalizer

_ANY_TILE = "." + BLANK  # People write a dot for a tile that was already there, and a question mark for a blank.


class WrittenWord:
    """A word on a sheet, without its case, its brackets, or accents that the tiles lack."""

    def __init__(self, text: str, tiles: TileSet) -> None:
        normalize = word_normalizer(tiles)
        whole = normalize(text.strip())
        # Brackets and stars only mark blanks, phonies and tiles that were there already.
        kept = re.findall(r"[^\W\d_]|[.?·]", plain_word(text.replace("(?)", "")))
        self.letters = plain_word(whole or "".join(normalize(each) or each for each in kept))
        self._tiles = self._split(tiles)

    def _split(self, tiles: TileSet) -> list[str]:
        """Return the word's letters, with those that share a tile kept together."""
        several = sorted((letter for letter in tiles.alphabet if len(letter) > 1), key=len, reverse=True)
        return re.findall("|".join([*map(re.escape, several), "."]), self.letters)

    def is_spelt_by(self, letters: list[str]) -> bool:
        """Return whether these letters of tiles are the word. An unnamed blank is any letter."""
        if len(letters) != len(self._tiles):
            return "".join(letters) == self.letters
        pairs = zip(self._tiles, letters, strict=True)
        return all(written == laid or written in _ANY_TILE or laid == BLANK for written, laid in pairs)

    def is_within(self, runs: Iterable[list[str]]) -> bool:
        """Return whether the word is a stretch of any of these runs of letters."""
        size = len(self._tiles)
        return size > 1 and any(
            self.is_spelt_by(run[start : start + size]) for run in runs for start in range(len(run) - size + 1)
        )

    def likeness(self, letters: list[str]) -> float:
        """Return how like the word these letters are, from 0 to 1."""
        return SequenceMatcher(None, self.letters, "".join(letters)).ratio()
