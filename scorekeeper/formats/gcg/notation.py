"""How text, tiles and racks are spelled in GCG, and what it calls boards and word lists."""

import re
from functools import lru_cache

from scorekeeper.core.fields import MAX_WORD
from scorekeeper.core.names import clean_name
from scorekeeper.game.equipment.tiles import TileSet, read_rack, spell

Faces = tuple[str, ...]  # Tiles, as they show on a rack.

NO_RACK = "UNKNOWN"
ADJUSTMENT = "Adjustment:"  # A note that starts so says what a bonus or a time penalty was really for.
BOARD_LAYOUTS = {"standard": "CrosswordGame", "super": "SuperCrosswordGame"}
# GCG has no pragma for house rules, and other readers refuse one that they do not know, so they go in the description.
HOUSE_MARK = "Scorekeeper options:"

# For each tile set, how the names of the published word lists in its language begin.
_LEXICONS = {
    "english": "cel collins csw ecwl nswl nwl ospd otcwl owl sowpods twl",
    "catalan": "disc",
    "dutch": "dsw",
    "french": "fra ods",
    "german": "deutsch rd",
    "norwegian": "nsf",
    "polish": "osps",
    "spanish": "file fise",
}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Return text with single spaces, and without line ends or control characters."""
    return clean_name(_INVISIBLE.sub("", text))


def lexicon_tiles(lexicon: str) -> str | None:
    """Return the name of the tile set that goes with a published word list, such as CSW21."""
    family = re.split("[^a-z]", lexicon.lower())[0]
    return next((tiles for tiles, families in _LEXICONS.items() if family in families.split()), None)


@lru_cache(maxsize=32)
def _bare_tiles(tile_set: TileSet) -> tuple[str, ...]:
    """Return the tiles that GCG writes without brackets, because single tiles cannot spell them: Catalan QU."""
    several = [letter for letter in tile_set.alphabet if not set(letter) <= set(tile_set.alphabet)]
    return (*several, *map(str.lower, several))


def from_gcg(text: str, tile_set: TileSet) -> str:
    """Return a word or a rack as the engine spells it, with brackets round every tile of several letters."""
    for tile in _bare_tiles(tile_set):
        text = text.replace(f"[{tile}]", tile).replace(tile, f"[{tile}]")
    return text


def to_gcg(text: str, tile_set: TileSet) -> str:
    for tile in _bare_tiles(tile_set):
        text = text.replace(f"[{tile}]", tile)
    return text


def faces_of(rack: str | None, tile_set: TileSet) -> Faces:
    """Return the tiles that a rack names, or none at all if one of them is not in the set."""
    if not rack or rack.upper() == NO_RACK:
        return ()
    faces = read_rack(from_gcg(rack, tile_set))
    return faces if tile_set.values.keys() >= set(faces) and len(spell(faces)) <= MAX_WORD else ()


def face_value(faces: Faces, tile_set: TileSet) -> int:
    return sum(tile_set.values[face] for face in faces)
