"""What every reader of people's files shares: its refusal, and the decoding of text."""

import codecs
import io
from collections.abc import Iterator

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


def open_text(data: bytes, encoding: str) -> "io.TextIOWrapper[io.BytesIO]":
    """The bytes as a stream of text, with LF for every line end and U+FFFD for what cannot be decoded."""
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """Return a file's text, which may be in UTF-8, in UTF-16 or in the language's `code_page`."""
    return data.decode(encoding_of(data, code_page), errors="replace")


def text_lines(data: bytes, fallback: str = "cp1252") -> Iterator[str]:
    """The lines of a text file, without their ends. Only LF, CRLF and CR end a line."""
    with open_text(data, encoding_of(data, fallback)) as text:
        for line in text:
            yield line.removesuffix("\n")
