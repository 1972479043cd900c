"""Short ways to make a word list file in a test, and to read it."""

import io
import re
import struct
import zipfile
from itertools import groupby
from pathlib import Path

import pytest

from scorekeeper.core.errors import FileError
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.words.readers.reading import read_list

SAMPLES = Path(__file__).parent / "samples"
THIRTY = (SAMPLES / "plain.txt").read_text().split()


def reading(content, name="list", tiles="english", **options):
    return read_list(content.encode() if isinstance(content, str) else content, name, TILE_SETS[tiles], **options)


def words(content, *arguments, **options):
    """The words read, in the file's order, with a space between them."""
    return " ".join(word for word, _ in reading(content, *arguments, **options))


def skips(content, *arguments, **options):
    """For each reason, the (line, text) of its examples."""
    result = reading(content, *arguments, **options)
    list(result)
    return {skipped.reason: skipped.examples for skipped in result.log.skipped.values()}


def refusal(content, *arguments, **options):
    with pytest.raises(FileError) as caught:
        words(content, *arguments, **options)
    return caught.value


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def nodes_of(spellings, alphabet):
    """A minimal graph, as (first child, tile from 0, last sibling, word ends). Node 0 points at the root."""
    nodes, known = [None], {}

    def add(suffixes):
        run = []
        for tile, group in groupby(suffixes, key=lambda suffix: suffix[0]):
            rests = [suffix[1:] for suffix in group]
            run.append((add([rest for rest in rests if rest]), tile, not rests[0]))
        if run and tuple(run) not in known:
            known[tuple(run)] = len(nodes)
            nodes.extend((child, tile, place == len(run), end) for place, (child, tile, end) in enumerate(run, 1))
        return known.get(tuple(run), 0)

    tiles = (re.findall(r"\[.*?\]|.", spelling) for spelling in spellings)
    nodes[0] = (
        add(sorted({bytes(alphabet.index(tile.strip("[]")) for tile in word) for word in tiles})),
        -1,
        True,
        False,
    )
    return nodes


def kwg_of(nodes):
    return b"".join(
        struct.pack("<I", child | last << 22 | end << 23 | tile + 1 << 24) for child, tile, last, end in nodes
    )


def kwg(spellings, tiles="english"):
    return kwg_of(nodes_of(spellings, TILE_SETS[tiles].alphabet))


def quackle(spellings, alphabet, *, count=None, flags=0):
    """A version 1 file."""
    header = (
        b"\1" + bytes(range(16)) + (len(spellings) if count is None else count).to_bytes(3) + bytes([len(alphabet)])
    )
    nodes = (
        child.to_bytes(3) + bytes([max(tile, 0) | last << 6 | flags]) + (256 * end).to_bytes(3)
        for child, tile, last, end in nodes_of(spellings, alphabet)
    )
    return header + "".join(f"{letter} " for letter in alphabet).encode() + b"".join(nodes)
