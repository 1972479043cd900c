"""How text, racks and tiles are spelled in GCG."""

import re
import unicodedata
from functools import lru_cache

from scorekeeper.core.fields import MAX_WORD
from scorekeeper.game.equipment.tiles import TileSet, read_rack, spell

NO_RACK = "UNKNOWN"
# A note that starts so, under a bonus or a time penalty, says what those points were really for.
ADJUSTMENT = "Adjustment:"

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Text with single spaces, and without line ends or control characters."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


@lru_cache(maxsize=32)
def _bare_tiles(tile_set: TileSet) -> tuple[str, ...]:
    """The tiles of several letters that single tiles cannot spell, such as Catalan QU. GCG gives them no brackets."""
    several = [letter for letter in tile_set.alphabet if not set(letter) <= set(tile_set.alphabet)]
    return (*several, *map(str.lower, several))


def from_gcg(text: str, tile_set: TileSet) -> str:
    """A word or rack with brackets round every tile of several letters."""
    for tile in _bare_tiles(tile_set):
        text = text.replace(f"[{tile}]", tile).replace(tile, f"[{tile}]")
    return text


def to_gcg(text: str, tile_set: TileSet) -> str:
    for tile in _bare_tiles(tile_set):
        text = text.replace(f"[{tile}]", tile)
    return text


def faces_of(rack: str | None, tile_set: TileSet) -> tuple[str, ...]:
    """The tiles that a rack names; none unless all of them belong to the set."""
    if not rack or rack.upper() == NO_RACK:
        return ()
    faces = read_rack(from_gcg(rack, tile_set))
    return faces if len(spell(faces)) <= MAX_WORD and all(face in tile_set.values for face in faces) else ()


def face_value(faces: tuple[str, ...], tile_set: TileSet) -> int:
    return sum(tile_set.values[face] for face in faces)
