"""JSON: an array of words, an object whose keys are the words, or an object that holds the array.

The document is streamed. Loaded whole, a list of millions of words would take hundreds of megabytes.
"""

import re
import reprlib
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import ijson

from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.words import limits
from scorekeeper.words.readers.entries import EntrySource, ListEntry, ReadingLog, printable
from scorekeeper.words.readers.text import DEFINITION_HEADINGS, ListText

# A bracket is not enough: a Spanish list may start with [CH], and a title with [Club].
_START = re.compile(r"""\s*(\{|\[\s*(["'\[\]{]|(-?[\d.]+|true|false|null)\s*,|\Z))""")
# A comma after the last item, as editing by hand leaves one. No string holds a line break, or ends a document.
_TRAILING_COMMA = re.compile(r",(?=[ \t]*\n\s*[\]}]|\s*[\]}][\s,\]}]{0,20}\Z)")
_LIST_KEYS = {"words", "wordlist", "word_list", "list", "data", "entries", "dictionary", "items"}
_NESTING = {"start_array": 1, "start_map": 1, "end_array": -1, "end_map": -1}
_MOST_WRAPPER_KEYS = 20  # An object with more keys than this is itself the list.
_LONG_ARRAY = 1000  # An array with this many items is no word's definitions.
_KEEP_ONE_ARRAY = "Keep one array of words, or one object whose keys are the words."
_TOO_LARGE = "The JSON has a value here that is too large or nested too deeply to be a word."

# One of ijson's events with its line: (3, "string", "cat") or (1, "start_array", None).
_Event = tuple[int, str, Any]


def read_json(text: ListText) -> EntrySource | None:
    """Return the file as JSON, or None if it does not start like JSON."""
    start = _START.match(text.head)
    if start is None:
        return None
    list_key = _find_list_key(_events(text, ReadingLog())) if start[1] == "{" else None
    return EntrySource("JSON", partial(_entries, text, list_key))


def _events(text: ListText, log: ReadingLog) -> Iterator[_Event]:
    """Yield the parser's events. It counts no lines, so it is sent one at a time."""
    found = ijson.sendable_list()
    parser = ijson.basic_parse_coro(found)
    line = 1
    bytes_without_event = 0
    try:
        for chunk in text.chunks(log):
            for piece in _TRAILING_COMMA.sub("", chunk).encode().splitlines(keepends=True):
                parser.send(piece)
                bytes_without_event = 0 if found else bytes_without_event + len(piece)
                if bytes_without_event > limits.MAX_LINE:
                    raise FileError(_TOO_LARGE, line)
                let_others_run()
                for kind, value in found:
                    let_others_run()
                    yield line, kind, value
                found.clear()
                line += piece.count(b"\n")
        parser.close()
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        cause = "The JSON is broken or cut short here. Look for a missing or extra comma, quotation mark or bracket."
        raise FileError(cause, line) from error


def _children(events: Iterator[_Event]) -> Iterator[_Event]:
    """Yield the first event of each item or key of the array or object just opened. The caller reads the rest."""
    for event in events:
        if event[1] in ("end_array", "end_map"):
            return
        yield event


def _whole_value(first: _Event, events: Iterator[_Event]) -> object:
    line, kind, value = first
    if kind not in ("start_array", "start_map"):
        return value
    builder = ijson.ObjectBuilder()
    builder.event(kind, value)
    depth = 1
    for _, kind, value in islice(events, limits.MAX_JSON_PARTS):
        builder.event(kind, value)
        depth += _NESTING.get(kind, 0)
        if depth == 0:
            return builder.value
    raise FileError(_TOO_LARGE, line)


def _find_list_key(events: Iterator[_Event]) -> str | None:
    """Return the key of an object that holds the array of words, or None if its keys are the words."""
    next(events)
    values: dict[str, object] = {}
    for _, _, key in islice(_children(events), _MOST_WRAPPER_KEYS + 1):
        _, kind, _ = first = next(events)
        if kind == "start_array":
            values[key] = items = [_whole_value(item, events) for item in islice(_children(events), _LONG_ARRAY)]
            if len(items) == _LONG_ARRAY:
                return str(key)
        else:
            values[key] = _whole_value(first, events)
    return None if len(values) > _MOST_WRAPPER_KEYS else _list_key_among(values)


def _list_key_among(values: dict[str, object]) -> str | None:
    """Return which of a small object's keys holds the array of words, or None if the keys are the words."""
    arrays = [key for key, value in values.items() if isinstance(value, list)]
    lists = [key for key in arrays if _is_word_list(values[key])]
    if named := [key for key in lists if key.casefold() in _LIST_KEYS]:
        return named[0]
    if len(arrays) == 1 and (lists or len(values) == 1):
        return arrays[0]
    if len(lists) > len(arrays) / 2:
        raise FileError(f"The JSON holds several arrays of words: {printable(', '.join(lists))}. {_KEEP_ONE_ARRAY}")
    for key, value in values.items():
        if isinstance(value, dict) and not _definition(value) and (len(values) == 1 or key.casefold() in _LIST_KEYS):
            raise FileError(f"The JSON has its words nested under {printable(key)}. {_KEEP_ONE_ARRAY}")
    return None


def _entries(text: ListText, list_key: str | None, log: ReadingLog) -> Iterator[ListEntry]:
    events = _events(text, log)
    _, kind, _ = next(events)
    yield from _array_entries(events, log) if kind == "start_array" else _object_entries(events, list_key, log)
    next(events, None)  # Reading on to the end makes the parser refuse anything after the document.


def _object_entries(events: Iterator[_Event], list_key: str | None, log: ReadingLog) -> Iterator[ListEntry]:
    for line, _, key in _children(events):
        _, kind, _ = first = next(events)
        if list_key is None:
            yield line, key.strip(), _definition(_whole_value(first, events))
        elif key == list_key and kind == "start_array":
            yield from _array_entries(events, log)
        elif _is_word_list(_whole_value(first, events)) and list_key.casefold() not in _LIST_KEYS:
            raise FileError(f"The JSON holds several arrays of words. {_KEEP_ONE_ARRAY}", line)
        else:
            log.skip("A key beside the array of words", line, key)


def _array_entries(events: Iterator[_Event], log: ReadingLog) -> Iterator[ListEntry]:
    for first in _children(events):
        line, _, _ = first
        item = _whole_value(first, events)
        if isinstance(item, str):
            yield line, item.strip(), ""
        elif (word := _word(item)) is not None:
            yield line, word.strip(), _definition(item)
        else:
            log.skip("A JSON value that is not a string", line, reprlib.repr(item))


def _is_word_list(value: object) -> bool:
    """Return whether a value is an array of words, rather than of one word's definitions."""
    words = [_word(item) for item in value] if isinstance(value, list) else []
    return sum(word is not None and " " not in word.strip() for word in words) > len(words) / 2


def _word(item: object) -> str | None:
    """Return the word of an item of the array: a string, or an object with the key "word"."""
    if isinstance(item, dict):
        item = next((value for key, value in item.items() if key.casefold() == "word"), None)
    return item if isinstance(item, str) else None


def _definition(value: object) -> str:
    """Return the definition in a string, an array of strings, or an object with a key such as "definition"."""
    if isinstance(value, dict):
        value = next((each for key, each in value.items() if key.casefold() in DEFINITION_HEADINGS), None)
    if isinstance(value, list):
        return "; ".join(each for each in value if isinstance(each, str))
    return value if isinstance(value, str) else ""
