"""JSON: an array of words, an object whose keys are the words, or an object that holds the array."""

import re
import reprlib
from collections.abc import Iterator
from functools import partial
from itertools import islice

from scorekeeper.files import FileError
from scorekeeper.words.json_stream import JsonStream
from scorekeeper.words.source import Entry, Source, Tally, printable
from scorekeeper.words.text import Text
from scorekeeper.words.titles import DEFINITION_HEADINGS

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
