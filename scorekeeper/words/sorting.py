"""Sorting millions of words in little memory: short runs are sorted and put in a scratch file, and then merged."""

import tempfile
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO

from scorekeeper.core.priority import let_others_run

DefinedWord = tuple[str, str | None]  # A spelling and its definition. Neither holds a tab or a line break.

_WORDS_A_RUN = 20_000  # No other thread runs during a sort, and this many take about 5 ms.
_BYTES_A_BLOCK = 50_000
_MOST_DEFINITION_CHARACTERS = 500_000  # In one batch.


class _Run:
    """A sorted stretch of the scratch file. `lines` holds those that have been read from it, and not yet taken."""

    def __init__(self, scratch: IO[bytes], lines: list[bytes]) -> None:
        self.lines: list[bytes] = []
        self._bytes_held = 0
        self._scratch = scratch
        self._position = scratch.tell()
        self._lines_unread = len(lines)
        scratch.write(b"".join(lines))

    def read_ahead(self, size: int) -> None:
        """Hold at least `size` bytes of lines, or all that are left."""
        if self._lines_unread and self._bytes_held < size:
            self._scratch.seek(self._position)
            more = self._scratch.readlines(size)[: self._lines_unread]
            length = sum(map(len, more))
            self.lines += more
            self._lines_unread -= len(more)
            self._position += length
            self._bytes_held += length

    def take_up_to(self, last: bytes) -> list[bytes]:
        count = bisect_right(self.lines, last)
        taken = self.lines[:count]
        del self.lines[:count]
        self._bytes_held -= sum(map(len, taken))
        return taken


class SortedWords:
    """Words in order, each once, to be gone through once. Of a word's definitions, the one that sorts last is kept."""

    def __init__(self, words: Iterable[DefinedWord], scratch: IO[bytes]) -> None:
        self.count_read = 0  # Repeated words included.
        self._runs = []
        for batch in in_batches(words, _WORDS_A_RUN):
            # A tab sorts before any letter, and UTF-8 sorts as its text does, so these lines sort as their words do.
            lines = sorted(f"{spelling}\t{definition or ''}\n".encode() for spelling, definition in batch)
            self._runs.append(_Run(scratch, lines))
            self.count_read += len(batch)

    def __iter__(self) -> Iterator[DefinedWord]:
        held_back: dict[str, str] = {}  # The latest word, which may come again in the next block.
        for block in self._blocks():
            lines = b"".join(block).decode().split("\n")[:-1]
            definitions = held_back | dict(line.split("\t") for line in lines)
            held_back = dict([definitions.popitem()])
            yield from [(spelling, definition or None) for spelling, definition in definitions.items()]
        yield from [(spelling, definition or None) for spelling, definition in held_back.items()]

    def _blocks(self) -> Iterator[list[bytes]]:
        """Yield all the runs' lines in order, some thousands at a time."""
        while True:
            let_others_run()
            for run in self._runs:
                run.read_ahead(_BYTES_A_BLOCK // len(self._runs) + 1)
            if not (runs := [run for run in self._runs if run.lines]):
                return
            last = min(run.lines[-1] for run in runs)  # No line that is still unread sorts before this one.
            yield sorted(chain.from_iterable(run.take_up_to(last) for run in runs))


@contextmanager
def sorted_words(words: Iterable[DefinedWord]) -> Iterator[SortedWords]:
    """Read all the words, and give them in order. The system removes the scratch file even if the process is killed."""
    with tempfile.TemporaryFile() as scratch:
        yield SortedWords(words, scratch)


def in_batches(words: Iterable[DefinedWord], size: int) -> Iterator[list[DefinedWord]]:
    """Yield the words `size` at a time, or fewer where their definitions are long."""
    batch: list[DefinedWord] = []
    characters = 0
    for word in words:
        batch.append(word)
        if definition := word[1]:
            characters += len(definition)
        if len(batch) == size or characters > _MOST_DEFINITION_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
