"""Turning a word as people write it into the tiles that would spell it."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from scorekeeper.game.tiles import TileSet, spell

# Unicode normalisation leaves these whole.
_LIGATURES = {"Œ": "OE", "Æ": "AE", "ẞ": "SS", "Ĳ": "IJ", "Ŀ": "L·"}


@lru_cache(maxsize=32)
def folder(tile_set: TileSet) -> Callable[[str], str | None]:
    """A function from a written word to its spelling in tiles, or to None if the set cannot spell it.

    Letters that the set has are kept and the rest lose their accents; tiles of several letters are
    matched first. With Spanish tiles, `chillón` is `[CH]I[LL]ON`.
    """
    singles = frozenset(letter for letter in tile_set.alphabet if len(letter) == 1)
    several = sorted((letter for letter in tile_set.alphabet if len(letter) > 1), key=len, reverse=True)
    kept, tiles = frozenset("".join(tile_set.alphabet)), frozenset(tile_set.alphabet)
    split = re.compile("|".join([*map(re.escape, several), "."]), re.DOTALL).findall

    def bare(character: str) -> str:
        if character in kept:
            return character
        parts = _LIGATURES.get(character) or unicodedata.normalize("NFD", character)
        return "".join(part for part in parts if not unicodedata.combining(part))

    def fold(text: str) -> str | None:
        word = unicodedata.normalize("NFC", text).upper()
        if not kept.issuperset(word):
            word = "".join(map(bare, word))
        if not several:
            return word if word and singles.issuperset(word) else None
        letters = split(word.replace("L.L", "L·L").replace("[", "").replace("]", ""))
        return spell(letters) if letters and tiles.issuperset(letters) else None

    return fold
