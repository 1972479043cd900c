"""Turning a word as people write it into the tiles that would spell it."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from scorekeeper.game.equipment.tiles import TileSet, spell

# Unicode normalisation leaves these whole.
_LIGATURES = {"Œ": "OE", "Æ": "AE", "ẞ": "SS", "Ĳ": "IJ", "Ŀ": "L·"}
# What people type for the dot of the Catalan tile L·L.
_DOTS = re.compile(r"(?<=L)[.•∙‧](?=L)")
# Every accent of Polish has its own tile, so a word with any other is foreign.
_KEEP_ALL_ACCENTS = {"polish"}


@lru_cache(maxsize=32)
def word_normalizer(tile_set: TileSet) -> Callable[[str], str | None]:
    """Return a function that gives a written word's spelling in tiles, or None if the set cannot spell it.

    Letters that the set has are kept and the rest lose their accents; tiles of several letters are
    matched first. With Spanish tiles, `chillón` is `[CH]I[LL]ON`.
    """
    characters = frozenset("".join(tile_set.alphabet))
    long_letters = sorted((letter for letter in tile_set.alphabet if len(letter) > 1), key=len, reverse=True)
    long_tile = re.compile("|".join(map(re.escape, long_letters)))
    whole_tiles = re.compile("(?:{})+".format("|".join(re.escape(spell([letter])) for letter in tile_set.alphabet)))

    @lru_cache(maxsize=1024)
    def unaccented(character: str) -> str:
        if character in characters or tile_set.name in _KEEP_ALL_ACCENTS:
            return character
        parts = _LIGATURES.get(character) or unicodedata.normalize("NFD", character)
        return "".join(part for part in parts if not unicodedata.combining(part))

    def normalize(text: str) -> str | None:
        word = unicodedata.normalize("NFC", text).upper()
        if not characters.issuperset(word):
            word = _DOTS.sub("·", "".join(map(unaccented, word)))
            for letter in long_letters:
                word = word.replace(f"[{letter}]", letter)
            if not characters.issuperset(word):
                return None
        if not long_letters:
            return word or None
        word = long_tile.sub(lambda match: f"[{match[0]}]", word)
        return word if whole_tiles.fullmatch(word) else None

    return normalize
