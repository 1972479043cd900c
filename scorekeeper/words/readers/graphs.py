"""Word graphs, the compact lists of Scrabble programs: KWG, and Quackle's two versions of DAWG.

A graph is an array of nodes. A node has a tile, points at its first child, and may end a word. Its siblings follow
it, up to the one marked as the last. Node 0 only points at the root, so a child of 0 means that there is none.
"""

import re
import sys
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from statistics import correlation
from typing import NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.words import limits
from scorekeeper.words.readers import entries, refusals

_QUACKLE = "Quackle word graph"
# Version 1 starts with its version, a hash of 16 bytes, a word count and the size of its alphabet.
_QUACKLE_WORD_COUNT = slice(17, 20)
_QUACKLE_ALPHABET_SIZE = 20
# Version 0 has no header. Its first node points at the root, which Quackle puts next, and has no playability.
_QUACKLE_VERSION_0 = re.compile(rb"\0\0\x01|\0(?!\0\xfe\xff)..[^\0]\0\0\0", re.DOTALL)
_BYTES_TO_TELL_A_KWG = 16_384
_NODES_TO_TELL_A_LANGUAGE = 10_000
_MOST_TILES = 40  # more than any alphabet has


@dataclass(frozen=True)
class _Graph:
    """A graph's nodes, as one sequence for each field to save memory. `letters` gives each tile number's letter."""

    first_child: Sequence[int]
    tile: bytes
    is_last: bytes
    ends_word: bytes
    letters: dict[int, str]


class _Size(NamedTuple):
    """How many words a graph has, and how many of its nodes hold each tile number."""

    words: int
    tile_counts: list[int]


def read_graph(data: bytes, tile_set: TileSet) -> entries.EntrySource | None:
    """Return the file as a word graph, or None if it is not laid out like one."""
    if graph := _parse_quackle_1(data):
        size = _measure(graph)
        stated = int.from_bytes(data[_QUACKLE_WORD_COUNT], "big")
        if size.words != stated:
            raise _damaged(f"its header counts {stated:,} words, but it holds {size.words:,}")
        return _source(_QUACKLE, graph, size)
    if _QUACKLE_VERSION_0.match(data):
        form = _QUACKLE
        graph = _parse_quackle_nodes(data, tile_set.alphabet, version=0)
    elif _is_kwg(data):
        form = "KWG word graph"
        graph = _parse_kwg(data, tile_set)
    else:
        return None
    size = _measure(graph)
    _check_language(size.tile_counts[min(graph.letters) :], tile_set)
    return _source(form, graph, size)


def _source(form: str, graph: _Graph, size: _Size) -> entries.EntrySource:
    first_words = [word for _, word, _ in islice(_walk(graph, size, entries.ReadingLog()), 1000)]
    refusals.refuse_alphagrams(first_words, {letter: number for number, letter in graph.letters.items()})
    return entries.EntrySource(form, partial(_walk, graph, size))


def _damaged(fault: str) -> FileError:
    return FileError(f"The word graph is damaged or incomplete: {fault}.")


def _is_kwg(data: bytes) -> bool:
    """KWG has no header. Every fourth byte is a small tile number: 0 in the first node, and seldom in the rest."""
    tiles = data[3:_BYTES_TO_TELL_A_KWG:4]
    small = sum(tile < 64 for tile in tiles)
    return tiles.startswith(b"\0") and tiles.count(0) <= len(tiles) / 2 and small > 0.9 * len(tiles)


def _parse_kwg(data: bytes, tile_set: TileSet) -> _Graph:
    """A node is 4 bytes, the lowest first: 22 bits of child, two flags, and a tile that counts from 1."""
    if len(data) % 4:
        raise _damaged("it ends in the middle of a node")
    low, middle, flags, tiles = _columns(data, 4)
    return _Graph(
        first_child=_join_bytes(low, middle, _masked(flags, 0x3F)),
        tile=tiles,
        is_last=_masked(flags, 0x40),
        ends_word=_masked(flags, 0x80),
        letters=dict(enumerate(tile_set.alphabet, 1)),
    )


def _parse_quackle_1(data: bytes) -> _Graph | None:
    """Return the graph of a version 1 file, whose header ends with its alphabet: each letter, and a space."""
    if len(data) <= _QUACKLE_ALPHABET_SIZE or data[0] != 1 or not data[_QUACKLE_ALPHABET_SIZE]:
        return None
    pattern = re.compile(rb"([^\0- ]{1,16} ){%d}" % data[_QUACKLE_ALPHABET_SIZE])
    alphabet = pattern.match(data, _QUACKLE_ALPHABET_SIZE + 1)
    if alphabet is None:
        return None
    # A tile of several letters may be written |CH|.
    letters = [letter.decode(errors="replace").strip("|") for letter in alphabet[0].split()]
    return _parse_quackle_nodes(data[alphabet.end() :], letters, version=1)


def _parse_quackle_nodes(nodes: bytes, letters: Sequence[str], *, version: int) -> _Graph:
    """A node is 7 bytes: 3 of child, the highest first; a tile from 0 with its flags; and 3 of playability."""
    if len(nodes) % 7 or not nodes:
        raise _damaged("it ends in the middle of a node")
    high, middle, low, flags, *playability = _columns(nodes, 7)
    if version == 0:
        tiles = _masked(flags, 0x1F)
        ends_word = _masked(flags, 0x20)
    else:
        tiles = _masked(flags, 0x3F)
        ends_word = _merged(playability)
    return _Graph(_join_bytes(low, middle, high), tiles, _masked(flags, 0x40), ends_word, dict(enumerate(letters)))


def _columns(nodes: bytes, width: int) -> Iterator[bytes]:
    """Yield the first byte of every node, then the second, and so on."""
    for offset in range(width):
        let_others_run()
        yield nodes[offset::width]


def _merged(columns: list[bytes]) -> bytes:
    """Return a column that has a zero only where all of these have."""
    bits = 0
    for column in columns:
        let_others_run()
        bits |= int.from_bytes(column)
    return bits.to_bytes(len(columns[0]))


def _masked(column: bytes, mask: int) -> bytes:
    """Return the bytes with only the bits of `mask` kept."""
    return column.translate(bytes(byte & mask for byte in range(256)))


def _join_bytes(low: bytes, middle: bytes, high: bytes) -> Sequence[int]:
    """Return the numbers whose three bytes are in these columns."""
    packed = bytearray(4 * len(low))
    packed[0::4], packed[1::4], packed[2::4] = low, middle, high
    numbers = array("I", packed)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _measure(graph: _Graph) -> _Size:
    """Check every node that a walk would visit, and count the words unspelt: a tiny file can encode billions."""
    nodes = len(graph.tile)
    # What lies at and below each run of siblings that has been measured, by the run's first node.
    words = array("I", [0]) * nodes
    visits = array("I", [0]) * nodes
    heights = bytearray(nodes)
    tile_counts = [0] * 256

    def visit(first: int, depth: int) -> None:
        let_others_run()
        found = visited = height = 0
        for node in _siblings(graph, first):
            tile_counts[graph.tile[node]] += 1
            if child := graph.first_child[node]:
                if child >= nodes:
                    raise _damaged("a node points past the end of the file")
                if depth + (heights[child] or 1) > limits.MAX_PATH:
                    raise _damaged(f"it loops, or has a path of more than {limits.MAX_PATH} tiles")
                if not heights[child]:
                    visit(child, depth + 1)
                height = max(height, heights[child])
            found += words[child] + (1 if graph.ends_word[node] else 0)
            visited += visits[child] + 1
        if found > limits.MAX_WORDS:
            raise limits.too_many_words()
        if visited > limits.MAX_NODES:
            raise FileError(f"Reading the word graph would visit more than the limit of {limits.MAX_NODES:,} nodes.")
        words[first] = found
        visits[first] = visited
        heights[first] = height + 1

    root = graph.first_child[0]
    if root >= nodes:
        raise _damaged("a node points past the end of the file")
    if root:
        visit(root, 1)
    return _Size(words[root], tile_counts)


def _siblings(graph: _Graph, first: int) -> range:
    for node in range(first, min(first + len(graph.letters), len(graph.tile))):
        if graph.tile[node] not in graph.letters:
            raise FileError(
                f"The word graph has a tile outside its alphabet of {len(graph.letters)} letters. "
                "It is damaged, or was made for another tile set."
            )
        if graph.is_last[node]:
            return range(first, node + 1)
    raise _damaged("a run of letters does not end, or is longer than the alphabet of the chosen tile set")


def _walk(graph: _Graph, size: _Size, log: entries.ReadingLog) -> Iterator[entries.ListEntry]:
    """Yield the words of a graph that has been measured."""
    waiting = [(graph.first_child[0], "")] if size.words else []
    words_done = 0
    while waiting:
        let_others_run()
        node, prefix = waiting.pop()
        while node:
            if not graph.is_last[node]:
                waiting.append((node + 1, prefix))
            prefix += graph.letters[graph.tile[node]]
            if graph.ends_word[node]:
                words_done += 1
                log.progress = words_done / size.words
                yield None, prefix, ""
            node = graph.first_child[node]


def _check_language(tile_counts: list[int], tile_set: TileSet) -> None:
    """Refuse a graph whose common tiles are clearly another set's: read with this one, it would be gibberish.

    Across a dictionary's graph, the use of each tile correlates at 0.9 or more with its copies in the right set.
    """
    if sum(tile_counts) < _NODES_TO_TELL_A_LANGUAGE:
        return

    def fit(candidate: TileSet) -> float:
        copies = [letter.copies for letter in candidate.letters]
        return correlation(tile_counts[:_MOST_TILES], copies + [0] * (_MOST_TILES - len(copies)))

    best = max(TILE_SETS.values(), key=fit)
    if best.alphabet != tile_set.alphabet and fit(best) > max(0.8, fit(tile_set) + 0.1):
        raise FileError(
            f"The word graph's letters fit the {best.title} tiles, and not the {tile_set.title} ones. "
            "The file does not name its alphabet: choose the tile set that it was made for."
        )
