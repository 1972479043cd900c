"""Stepping through a JSON document. Loaded whole, a list of millions of words would take hundreds of megabytes."""

import json
import re
import reprlib
from collections.abc import Iterator
from functools import partial
from itertools import islice

from scorekeeper.core.errors import FileError
from scorekeeper.words import limits
from scorekeeper.words.readers.entries import Entry, Source, Tally, printable
from scorekeeper.words.readers.text import Text
from scorekeeper.words.readers.titles import DEFINITION_HEADINGS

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


# A Spanish list may start with [CH], and a title with [Club].
_START = re.compile(r"""\s*(\{|\[\s*(["'\[\]{]|(-?[\d.]+|true|false|null)\s*,|\Z))""")
_LIST_KEYS = {"words", "wordlist", "word_list", "list", "data", "entries", "dictionary", "items"}
_WRAPPER_KEYS = 20  # an object with more keys than this is itself the list
_LONG = 1000  # an array with this many items is no word's definitions
_ONE_ARRAY = "Keep one array of words, or one object whose keys are the words."


def read_json(text: Text) -> Source | None:
    """The file as JSON, or None if it does not start like JSON."""
    if not _START.match(text.head):
        return None
    stream = JsonStream(text.chunks(Tally()))
    return Source("JSON", partial(_entries, text, _list_key(stream) if stream.peek() == "{" else None))


def _list_key(stream: JsonStream) -> str | None:
    """The key that holds the array of words, or None if the keys are the words."""
    values: dict[str, object] = {}
    for key in islice(stream.members(), _WRAPPER_KEYS + 1):
        if stream.peek() != "[":
            values[key] = stream.value()
            continue
        values[key] = items = [stream.value() for _ in islice(stream.items(), _LONG)]
        if len(items) == _LONG:
            return key
    if len(values) > _WRAPPER_KEYS:
        return None
    arrays = [key for key, value in values.items() if isinstance(value, list)]
    lists = [key for key in arrays if _is_list(values[key])]
    if named := [key for key in lists if key.casefold() in _LIST_KEYS]:
        return named[0]
    if len(arrays) == 1 and (lists or len(values) == 1):
        return arrays[0]
    if len(lists) > len(arrays) / 2:
        raise FileError(f"The JSON holds several arrays of words: {printable(', '.join(lists))}. {_ONE_ARRAY}")
    for key, value in values.items():
        if isinstance(value, dict) and not _definition(value) and (len(values) == 1 or key.casefold() in _LIST_KEYS):
            raise FileError(f"The JSON has its words nested under {printable(key)}. {_ONE_ARRAY}")
    return None


def _is_list(value: object) -> bool:
    """Whether a value is an array of words, rather than of one word's definitions."""
    words = [_word(item) for item in value] if isinstance(value, list) else []
    return sum(word is not None and " " not in word.strip() for word in words) > len(words) / 2


def _entries(text: Text, list_key: str | None, tally: Tally) -> Iterator[Entry]:
    stream = JsonStream(text.chunks(tally))
    if stream.peek() == "[":
        yield from _array(stream, tally)
    else:
        for key in stream.members():
            line = stream.line
            if list_key is None:
                yield line, key.strip(), _definition(stream.value())
            elif key == list_key and stream.peek() == "[":
                yield from _array(stream, tally)
            elif _is_list(stream.value()) and list_key.casefold() not in _LIST_KEYS:
                raise FileError(f"The JSON holds several arrays of words. {_ONE_ARRAY}", line)
            else:
                tally.skip("A key beside the array of words", line, key)
    if stream.peek():
        raise stream.broken("there is more after its end")


def _array(stream: JsonStream, tally: Tally) -> Iterator[Entry]:
    for _ in stream.items():
        line, item = stream.line, stream.value()
        if isinstance(item, str):
            yield line, item.strip(), ""
        elif (word := _word(item)) is not None:
            yield line, word.strip(), _definition(item)
        else:
            tally.skip("A JSON value that is not a string", line, reprlib.repr(item))


def _word(item: object) -> str | None:
    """The word of an item of the array: a string, or an object with the key "word"."""
    if isinstance(item, dict):
        item = next((value for key, value in item.items() if key.casefold() == "word"), None)
    return item if isinstance(item, str) else None


def _definition(value: object) -> str:
    if isinstance(value, dict):
        value = next((each for key, each in value.items() if key.casefold() in DEFINITION_HEADINGS), None)
    if isinstance(value, list):
        return "; ".join(each for each in value if isinstance(each, str))
    return value if isinstance(value, str) else ""
