"""Stepping through a JSON document. Loaded whole, a list of millions of words would take hundreds of megabytes."""

import json
import re
from collections.abc import Iterator

from scorekeeper.files import FileError
from scorekeeper.words import limits

_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


class JsonStream:
    """A position in a document. The caller reads one value at each step of `items` or `members`."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text = ""
        self._at = 0
        self._refill_at = 0
        self.line = 1

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while True:
            if self._at >= self._refill_at:
                self._refill()
            character = self._text[self._at : self._at + 1]
            if not character.isspace():
                return character
            space = _SPACE.match(self._text, self._at)
            assert space is not None
            self.line += space[0].count("\n")
            self._at = space.end()

    def value(self) -> object:
        self.peek()
        try:
            value, end = _DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            if len(self._text) - self._at > limits.MAX_LINE and (
                error.pos - self._at > limits.MAX_LINE or error.msg.startswith("Unterminated")
            ):
                raise FileError("The JSON has a value here that is too large to be a word.", self.line) from error
            self.line += self._text.count("\n", self._at, error.pos)
            raise self.broken(error.msg.removesuffix(" at").removesuffix(" starting").lower()) from error
        except (RecursionError, ValueError) as error:
            raise self.broken("a value is nested too deeply or is too large") from error
        self.line += self._text.count("\n", self._at, end)
        self._at = end
        return value

    def items(self, closing: str = "]") -> Iterator[None]:
        """One step for each item of the array that opens here."""
        self.peek()
        self._at += 1
        while self.peek() != closing:
            yield
            if (following := self.peek()) == ",":
                self._at += 1
            elif following != closing:
                raise self.broken(f"expecting a comma or {closing}" if following else "the file ends too soon")
        self._at += 1

    def members(self) -> Iterator[str]:
        """The keys of the object that opens here."""
        for _ in self.items("}"):
            key = self.value()
            if not isinstance(key, str) or self.peek() != ":":
                raise self.broken("expecting a key in double quotes, and a colon")
            self._at += 1
            yield key

    def broken(self, fault: str) -> FileError:
        return FileError(f"The JSON cannot be read: {fault}.", self.line)

    def _refill(self) -> None:
        """Keep more than the longest value ahead of the position, so that none is cut in two."""
        self._text, self._at = self._text[self._at :], 0
        for chunk in self._chunks:
            self._text += chunk
            if len(self._text) > 3 * limits.MAX_LINE:
                self._refill_at = len(self._text) - 2 * limits.MAX_LINE
                return
        self._refill_at = len(self._text) + 1
