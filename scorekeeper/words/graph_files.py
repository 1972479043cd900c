"""The layouts of word graph files: KWG, and Quackle's two versions of DAWG."""

import re
from functools import partial
from itertools import islice
from statistics import correlation

from scorekeeper.files import FileError
from scorekeeper.game.equipment import TILE_SETS
from scorekeeper.game.tiles import TileSet
from scorekeeper.words.graph import Graph, Size, damaged, masked, measure, numbers, walk
from scorekeeper.words.look_alikes import refuse_alphagrams
from scorekeeper.words.source import Source, Tally

_QUACKLE = "Quackle word graph"
_QUACKLE_ALPHABET = 21  # after the version, a 16-byte hash, a 3-byte word count and the alphabet's size
# Version 0 has no header. Its first node points at the root, which Quackle puts next, and has no playability.
_QUACKLE_0 = re.compile(rb"\0\0\x01|\0(?!\0\xfe\xff)..[^\0]\0\0\0", re.DOTALL)
_HEAD = 1 << 14
_NODES_TO_TELL_A_LANGUAGE = 10_000
_TILES = 40  # more than any alphabet has


def read_graph(data: bytes, tile_set: TileSet) -> Source | None:
    """The file as a word graph, or None if it is not laid out like one."""
    if header := _quackle_header(data):
        letters, start = header
        graph = _quackle(data, start, letters)
        size = measure(graph)
        if size.words != (stated := int.from_bytes(data[17:20], "big")):
            raise damaged(f"its header counts {stated:,} words, but it holds {size.words:,}")
        return _source(_QUACKLE, graph, size)
    if _QUACKLE_0.match(data):
        form, graph = _QUACKLE, _quackle(data, 0, tile_set.alphabet)
    elif _is_kwg(data):
        form, graph = "KWG word graph", _kwg(data, tile_set)
    else:
        return None
    size = measure(graph)
    _check_alphabet(size.tiles[min(graph.letters) :], tile_set)
    return _source(form, graph, size)


def _source(form: str, graph: Graph, size: Size) -> Source:
    order = {letter: number for number, letter in graph.letters.items()}
    refuse_alphagrams([word for _, word, _ in islice(walk(graph, size, Tally()), 1000)], order)
    return Source(form, partial(walk, graph, size))


def _is_kwg(data: bytes) -> bool:
    """KWG has no header. Every fourth byte is a small tile number: 0 in the first node, and seldom in the rest."""
    tiles = data[3:_HEAD:4]
    return tiles[:1] == b"\0" and tiles.count(0) <= len(tiles) / 2 and masked(tiles, 0xC0).count(0) > 0.9 * len(tiles)


def _kwg(data: bytes, tile_set: TileSet) -> Graph:
    if len(data) % 4:
        raise damaged("it ends in the middle of a node")
    flags = data[2::4]
    children = numbers(data[0::4], data[1::4], masked(flags, 0x3F))
    return Graph(children, data[3::4], masked(flags, 0x40), masked(flags, 0x80), dict(enumerate(tile_set.alphabet, 1)))


def _quackle_header(data: bytes) -> tuple[tuple[str, ...], int] | None:
    """The alphabet of a version 1 file, and where its nodes start."""
    if len(data) < _QUACKLE_ALPHABET or data[0] != 1 or not (size := data[_QUACKLE_ALPHABET - 1]):
        return None
    if not (alphabet := re.compile(rb"([^\0- ]{1,16} ){%d}" % size).match(data, _QUACKLE_ALPHABET)):
        return None
    # A tile of several letters may be written |CH|.
    return tuple(letter.decode(errors="replace").strip("|") for letter in alphabet[0].split()), alphabet.end()


def _quackle(data: bytes, start: int, letters: tuple[str, ...]) -> Graph:
    """The nodes from `start` on, which is 0 in version 0."""
    if (len(data) - start) % 7 or len(data) == start:
        raise damaged("it ends in the middle of a node")
    high, middle, low, flags, *playability = (data[start + offset :: 7] for offset in range(7))
    if start:
        tiles, ends = masked(flags, 0x3F), bytes(map(any, zip(*playability, strict=True)))
    else:
        tiles, ends = masked(flags, 0x1F), masked(flags, 0x20)
    return Graph(numbers(low, middle, high), tiles, masked(flags, 0x40), ends, dict(enumerate(letters)))


def _check_alphabet(used: list[int], tile_set: TileSet) -> None:
    """Refuse a graph whose common tiles are clearly another set's: read with this one, it would be gibberish.

    Across a dictionary's graph, the use of each tile correlates at 0.9 or more with its copies in the right set.
    """
    if sum(used) < _NODES_TO_TELL_A_LANGUAGE:
        return

    def fit(candidate: TileSet) -> float:
        copies = [letter.copies for letter in candidate.letters]
        return correlation(used[:_TILES], copies + [0] * (_TILES - len(copies)))

    best = max(TILE_SETS.values(), key=fit)
    if best.alphabet != tile_set.alphabet and fit(best) > max(0.8, fit(tile_set) + 0.1):
        raise FileError(
            f"The word graph's letters fit the {best.title} tiles, and not the {tile_set.title} ones. "
            "The file does not name its alphabet: choose the tile set that it was made for."
        )
