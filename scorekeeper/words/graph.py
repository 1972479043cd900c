"""Measuring and walking a word graph, whichever file it came from."""

import struct
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.files import FileError
from scorekeeper.words import limits
from scorekeeper.words.source import Entry, Tally, too_many_words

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
