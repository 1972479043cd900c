"""Tiles, tile sets, and the notation in which words and racks are written."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from scorekeeper.core.errors import MalformedError

BLANK = "?"
POWER_BLANK_VALUE = 3

# One square of a typed word: a star for the 3-point blank, and then several letters in brackets, or one character.
_SQUARE = re.compile(r"(\*?)(?:\[([^\[\]]+)\]|([^\[\]*]))")
_MARKS = re.compile(r"[\[\]*]")
_FACE = re.compile(r"\[([^\[\]]+)\]|([^\s,])")  # One tile of a typed rack.


class Tile(NamedTuple):
    """A tile as it lies on the board. `letter` is in capitals, and may be several characters (CH)."""

    letter: str
    kind: Literal["letter", "blank", "power"] = "letter"

    def __str__(self) -> str:
        written = self.letter if len(self.letter) == 1 else f"[{self.letter}]"
        if self.kind == "letter":
            return written
        return written.lower() if self.kind == "blank" else "*" + written

    @property
    def face(self) -> str:
        """What the tile shows on a rack."""
        return self.letter if self.kind == "letter" else BLANK


class Letter(NamedTuple):
    """A letter of an alphabet. With no copies, only a blank can stand for it."""

    letter: str
    copies: int
    value: int


@dataclass(frozen=True)
class TileSet:
    """The tiles in a box, in the order of their alphabet."""

    name: str
    letters: tuple[Letter, ...]
    blanks: int

    def __hash__(self) -> int:
        return hash(self.name)  # Several caches go by a tile set, and hashing every letter would slow each look-up.

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").title()

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        return tuple(each.letter for each in self.letters)

    @cached_property
    def values(self) -> dict[str, int]:
        """The value of each face, the blank included."""
        return {each.letter: each.value for each in self.letters} | {BLANK: 0}

    @cached_property
    def counts(self) -> Counter[str]:
        """The copies of each face, the blank included."""
        return Counter({each.letter: each.copies for each in self.letters} | {BLANK: self.blanks})

    @property
    def size(self) -> int:
        return self.counts.total()

    def same_language(self, other: "TileSet") -> bool:
        """Return whether one word list serves both sets. The Super set's language is that of its standard set."""
        return self.name.removesuffix("-super") == other.name.removesuffix("-super")

    def value(self, tile: Tile) -> int:
        if tile.kind == "letter":
            return self.values[tile.letter]
        return POWER_BLANK_VALUE if tile.kind == "power" else 0


def spell(letters: Iterable[str]) -> str:
    """Return a word or rack as word lists hold it, with brackets round each tile of several letters."""
    return "".join([letter if len(letter) == 1 else f"[{letter}]" for letter in letters])


def plain_word(spelling: str) -> str:
    """Return a word as people write it: capitals, with no mark of blanks or of tiles of several letters."""
    return _MARKS.sub("", unicodedata.normalize("NFC", spelling)).strip().upper()


@lru_cache(maxsize=64)
def read_word(text: str) -> tuple[Tile | None, ...]:
    """Return the tiles of a typed word, with None for `.`. Lower case is a blank, `*S` the 3-point blank."""
    text = unicodedata.normalize("NFC", text).strip()
    if _SQUARE.sub("", text):
        advice = "Write a tile of several letters as [CH], and the 3-point blank as *S."
        raise MalformedError(f"Cannot read '{text}'. {advice}", field="word")
    return tuple([_tile(star, several or one) for star, several, one in _SQUARE.findall(text)])


@lru_cache(maxsize=256)
def _tile(star: str, typed: str) -> Tile | None:
    if star:
        return Tile(typed.upper(), "power")
    if typed == ".":
        return None
    return Tile(typed.upper(), "blank" if typed.islower() else "letter")


def read_rack(text: str) -> tuple[str, ...]:
    """Return the faces on a typed rack, in either case. Whether the set has them is not checked."""
    if text.isascii() and text.isalpha():
        return tuple(text.upper())
    return tuple([(several or one).upper() for several, one in _FACE.findall(unicodedata.normalize("NFC", text))])


# Unicode normalisation leaves these whole.
_LIGATURES = {"Œ": "OE", "Æ": "AE", "ẞ": "SS", "Ĳ": "IJ", "Ŀ": "L·"}
# What people type for the dot of the Catalan tile L·L.
_DOTS = re.compile(r"(?<=L)[.•∙‧](?=L)")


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
        # Every accent of Polish has its own tile, so a word with any other is foreign.
        if character in characters or tile_set.name == "polish":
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
