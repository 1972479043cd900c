"""Sorting millions of words in little memory: short runs are sorted and put in a scratch file, and then merged."""

import heapq
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from scorekeeper.core.priority import let_others_run

DefinedWord = tuple[str, str | None]  # A spelling and its definition. Neither holds a tab or a line break.

_WORDS_A_RUN = 20_000  # No other thread runs during a sort, and this many take about 5 ms.
_BYTES_A_READ = 8_192
_MOST_DEFINITION_CHARACTERS = 500_000  # In one batch.


class SortedWords:
    """Words in order, each once. Of several definitions of a word, the one that sorts last is kept."""

    def __init__(self, words: Iterable[DefinedWord], scratch: IO[bytes]) -> None:
        self.count_read = 0  # Repeated words included.
        self._scratch = scratch
        self._runs: list[tuple[int, int]] = []  # Where each starts and ends in the file.
        for batch in in_batches(words, _WORDS_A_RUN):
            # A tab sorts before any letter, and UTF-8 sorts as its text does, so these lines sort as their words do.
            lines = sorted(f"{spelling}\t{definition or ''}\n".encode() for spelling, definition in batch)
            start = scratch.tell()
            scratch.write(b"".join(lines))
            self._runs.append((start, scratch.tell()))
            self.count_read += len(batch)

    def __iter__(self) -> Iterator[DefinedWord]:
        previous: DefinedWord | None = None
        for line in heapq.merge(*(self._lines(start, end) for start, end in self._runs)):
            let_others_run()
            spelling, _, definition = line[:-1].decode().partition("\t")
            if previous and previous[0] != spelling:
                yield previous
            previous = spelling, definition or None
        if previous:
            yield previous

    def _lines(self, position: int, end: int) -> Iterator[bytes]:
        while position < end:
            self._scratch.seek(position)
            for line in self._scratch.readlines(_BYTES_A_READ):
                if position < end:
                    position += len(line)
                    yield line


@contextmanager
def sorted_words(words: Iterable[DefinedWord]) -> Iterator[SortedWords]:
    """Read all the words, and give them in order. The system removes the scratch file even if the process is killed."""
    with tempfile.TemporaryFile() as scratch:
        yield SortedWords(words, scratch)


def in_batches(words: Iterable[DefinedWord], size: int) -> Iterator[list[DefinedWord]]:
    """Yield the words `size` at a time, or fewer where their definitions are long."""
    batch: list[DefinedWord] = []
    characters = 0
    for spelling, definition in words:
        batch.append((spelling, definition))
        characters += len(definition or "")
        if len(batch) == size or characters > _MOST_DEFINITION_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
