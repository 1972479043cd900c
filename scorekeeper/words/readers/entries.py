"""What the reader of each form gives: entries as they are written, and an account of what it left out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.words import limits

TITLE = "A title"
HEADER = "A header row"
COMMENT = "A comment"

_EXAMPLES = 5
_EXAMPLE_LENGTH = 80

# The line (a word graph has none), the word as written, and its definition or "".
Entry = tuple[int | None, str, str]


class Example(NamedTuple):
    line: int | None
    text: str


@dataclass
class Skipped:
    """The entries left out for one reason, with the first few of them."""

    reason: str
    count: int = 0
    examples: list[Example] = field(default_factory=list)


@dataclass
class Tally:
    """One pass through a file: how far it has come, from 0 to 1, and what it has skipped."""

    progress: float = 0.0
    skipped: dict[str, Skipped] = field(default_factory=dict)

    def skip(self, reason: str, line: int | None, text: str) -> None:
        if reason not in self.skipped:
            self.skipped[reason] = Skipped(reason)
        skipped = self.skipped[reason]
        skipped.count += 1
        if skipped.count > limits.MAX_WORDS:
            raise too_many_words()
        if skipped.count <= _EXAMPLES:
            skipped.examples.append(Example(line, printable(text[:_EXAMPLE_LENGTH])))


class Source(NamedTuple):
    """A file whose form is known. Each call of `entries` reads it from the start."""

    form: str
    entries: Callable[[Tally], Iterator[Entry]]


def too_many_words() -> FileError:
    return FileError(f"The file has more than the limit of {limits.MAX_WORDS:,} words.")


def printable(text: str) -> str:
    """The text on one line, without the characters that a page or a database cannot hold."""
    if text.isprintable():
        return text.strip()
    return "".join(filter(str.isprintable, " ".join(text.split())))
