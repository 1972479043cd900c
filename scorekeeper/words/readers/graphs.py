"""Measuring and walking a word graph, whichever file it came from."""

import re
import struct
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from statistics import correlation
from typing import NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.words import limits
from scorekeeper.words.readers.entries import Entry, Source, Tally, too_many_words
from scorekeeper.words.readers.wrong_layouts import refuse_alphagrams

_CHUNK = 1 << 12


@dataclass(frozen=True)
class Graph:
    """Nodes, as one column for each field. Node 0 only points at the root, and a child of 0 is none.

    A node's siblings follow it, up to the one marked in `lasts`. `letters` gives each tile number's letter.
    """

    children: Sequence[int]
    tiles: bytes
    lasts: bytes
    ends: bytes
    letters: dict[int, str]


class Size(NamedTuple):
    """The words of a graph, and how many of its nodes hold each tile number."""

    words: int
    tiles: list[int]


def masked(column: bytes, mask: int) -> bytes:
    return column.translate(bytes(byte & mask for byte in range(256)))


def numbers(low: bytes, middle: bytes, high: bytes) -> Sequence[int]:
    """Three columns of bytes as one column of numbers."""
    column = array("I")
    for start in range(0, len(low), _CHUNK):
        part = slice(start, start + _CHUNK)
        packed = bytearray(4 * len(low[part]))
        packed[0::4], packed[1::4], packed[2::4] = low[part], middle[part], high[part]
        column.extend(struct.unpack(f"<{len(packed) // 4}I", packed))
    return column


def damaged(fault: str) -> FileError:
    return FileError(f"The word graph is damaged or incomplete: {fault}.")


def measure(graph: Graph) -> Size:
    """Check every node that a walk would visit, and count the words without spelling them."""
    children, tiles, ends = graph.children, graph.tiles, graph.ends
    # What lies at and below each run of siblings that has been measured.
    words, visits, heights = array("I", [0]) * len(tiles), array("I", [0]) * len(tiles), bytearray(len(tiles))
    used = [0] * 256

    def visit(first: int, depth: int) -> None:
        found = visited = height = 0
        for node in _siblings(graph, first):
            used[tiles[node]] += 1
            if child := children[node]:
                if child >= len(tiles):
                    raise damaged("a node points past the end of the file")
                if depth + (heights[child] or 1) > limits.MAX_PATH:
                    raise damaged(f"it loops, or has a path of more than {limits.MAX_PATH} tiles")
                if not heights[child]:
                    visit(child, depth + 1)
                height = max(height, heights[child])
            found += words[child] + (ends[node] > 0)
            visited += visits[child] + 1
        if found > limits.MAX_WORDS:
            raise too_many_words()
        if visited > limits.MAX_NODES:
            raise FileError(f"Reading the word graph would visit more than the limit of {limits.MAX_NODES:,} nodes.")
        words[first], visits[first], heights[first] = found, visited, height + 1

    root = children[0]
    if root >= len(tiles):
        raise damaged("a node points past the end of the file")
    if root:
        visit(root, 1)
    return Size(words[root], used)


def _siblings(graph: Graph, first: int) -> range:
    for node in range(first, min(first + len(graph.letters), len(graph.tiles))):
        if graph.tiles[node] not in graph.letters:
            raise FileError(
                f"The word graph has a tile outside its alphabet of {len(graph.letters)} letters. "
                "It is damaged, or was made for another tile set."
            )
        if graph.lasts[node]:
            return range(first, node + 1)
    raise damaged("a run of letters does not end, or is longer than the alphabet of the chosen tile set")


def walk(graph: Graph, size: Size, tally: Tally) -> Iterator[Entry]:
    """The words of a graph that has been measured."""
    children, tiles, lasts, ends, letters = graph.children, graph.tiles, graph.lasts, graph.ends, graph.letters
    waiting = [(children[0], "")] if size.words else []
    done = 0
    while waiting:
        node, prefix = waiting.pop()
        while node:
            if not lasts[node]:
                waiting.append((node + 1, prefix))
            prefix += letters[tiles[node]]
            if ends[node]:
                done += 1
                tally.progress = done / size.words
                yield None, prefix, ""
            node = children[node]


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
