"""Turning the bytes of a text file into text."""

import codecs
import io
import math
from collections.abc import Iterator

from charset_normalizer import from_bytes

from scorekeeper.core.errors import FileError

# Marks that editors leave and nobody sees: the byte order mark of a file that was joined to another, the end mark
# of DOS, and the spaces and hyphens that have no width.
INVISIBLE_MARKS = "\ufeff\x1a\u200b\u2060\xad"


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """Return the text of a file in UTF-8, in UTF-16 or UTF-32 with a byte order mark, or else in `code_page`."""
    # A sample of one byte and no threshold stop the library from judging how the text looks, so it takes the first
    # candidate that fits every byte. Left to judge, it garbles short lists and Portuguese in capitals.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", code_page],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise FileError("This is not text, or its encoding cannot be read. If it is text, save it as UTF-8.")
    return str(match)


def text_lines(data: bytes, code_page: str = "cp1252") -> Iterator[str]:
    """Yield the lines of a text file, without their ends. Only LF, CRLF and CR end a line."""
    for line in io.StringIO(decode(data, code_page), newline=None):
        yield line.removesuffix("\n")


_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's mark, with which it starts
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHUNK = 1 << 20


def encoding_of(data: bytes, fallback: str = "cp1252") -> str:
    """The encoding by its mark, else UTF-16 by its NULs, else UTF-8 if that fits. Guessers misread short files."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:2000]
    for encoding, high, low in (("utf-16-le", head[1::2], head[::2]), ("utf-16-be", head[::2], head[1::2])):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) / 20:
            return encoding
    return "utf-8" if _is_utf8(data) else fallback


def _is_utf8(data: bytes) -> bool:
    """Whether UTF-8 fits. One stray byte among many good accents must not garble them all."""
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    good = bad = 0
    for start in range(0, len(data), _CHUNK):
        text = decoder.decode(data[start : start + _CHUNK], final=start + _CHUNK >= len(data))
        stray = text.encode("utf-8", "replace").count(b"?") - text.count("?")
        bad += stray
        good += len(text) - len(text.encode("ascii", "ignore")) - stray
    return good >= 10 * bad
