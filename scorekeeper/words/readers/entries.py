"""What the reader of each form of file gives: entries as they are written, and a log of what it left out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.core.priority import let_others_run
from scorekeeper.words import limits

# Reasons for skipping a line that was never meant as a word.
TITLE = "A title"
HEADER = "A header row"
COMMENT = "A comment"

# The line (None in a word graph), the word as written, and its definition or "". A plain tuple, as there are millions.
ListEntry = tuple[int | None, str, str]


class SkippedExample(NamedTuple):
    line: int | None
    text: str


@dataclass
class SkippedEntries:
    """The entries left out for one reason, with the first five of them."""

    reason: str
    count: int = 0
    examples: list[SkippedExample] = field(default_factory=list)


@dataclass
class ReadingLog:
    """One pass through a file: how far it has come, from 0 to 1, and what it has skipped, by reason."""

    progress: float = 0.0
    skipped: dict[str, SkippedEntries] = field(default_factory=dict)

    def skip(self, reason: str, line: int | None, text: str) -> None:
        let_others_run()
        skipped = self.skipped.get(reason) or self.skipped.setdefault(reason, SkippedEntries(reason))
        skipped.count += 1
        if skipped.count > limits.MAX_WORDS:
            raise limits.too_many_words()
        if skipped.count <= 5:
            skipped.examples.append(SkippedExample(line, printable(text[:80])))


class EntrySource(NamedTuple):
    """A file whose form, such as "CSV table", is known. Each call of `entries` reads it from the start."""

    form: str
    entries: Callable[[ReadingLog], Iterator[ListEntry]]
    column: int = 1  # of the words, counting from 1


def printable(text: str) -> str:
    """Return the text on one line, without the characters that a page or a database cannot hold."""
    if text.isprintable():
        return text.strip()
    return "".join(filter(str.isprintable, " ".join(text.split())))
