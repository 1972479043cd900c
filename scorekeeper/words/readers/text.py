"""A word list's text: its lines, given a piece at a time, and which of them are comments, titles and headings."""

import io
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.text import INVISIBLE_MARKS, MISREAD_UTF8, encoding_of
from scorekeeper.words import limits
from scorekeeper.words.readers.entries import ReadingLog

SAVE_AS_TEXT = "Save the words as plain text, one on each line."
# What Zyzzyva puts after a word: marks of the lists that it belongs to, and the dot of a hook.
MARKERS = "#+!^*$%&@~·"
# Headings of the column of words, and of the column of definitions, in the languages of the tile sets.
WORD_HEADINGS = ("word", "words", "mot", "wort", "palabra", "paraula", "woord", "parola", "słowo", "ord", "palavra")
DEFINITION_HEADINGS = (
    "definition", "definitions", "meaning", "meanings", "def", "gloss", "description", "définition", "bedeutung",
    "definición", "definició", "betekenis", "definizione", "definicja", "definisjon", "definição",
)  # fmt: skip
TOP_LINES = 10  # Titles and headings are looked for in this many lines with text.

_CHUNK = 1 << 16
_SAMPLE_LINES = 1000
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_INVISIBLE = re.compile(f"[{INVISIBLE_MARKS}]")
_WORD = re.compile(rf"·?(?:[^\W\d_]|[\u0300-\u036f\[\]·]){{2,}}[{re.escape(MARKERS)}]*")
# What the accents of Mac, DOS and ISO encodings turn into when read as those of Windows.
_MISREAD_ACCENT = re.compile(r"(?<=[a-z])[ŠŒŽŸĽ]|(?<=[^\W\d])[‚ƒ„†‡ˆ‰‹›˜ˇ±¶¦¬¤¥³¹](?=[^\W\d]|$)", re.MULTILINE)


def is_word(text: str) -> bool:
    return _WORD.fullmatch(text) is not None


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


class ListText:
    """A list's text, which is never all in memory. `head` is its first piece."""

    def __init__(self, data: bytes, code_page: str, *, expect_heading: bool) -> None:
        self._data = data
        self._expect_heading = expect_heading  # The file is named like a table, so WORD alone at the top is no word.
        accented = _from_first_accent(data)
        self._encoding = encoding_of(accented, code_page)
        self.head = next(self.chunks(ReadingLog()), "")
        if len(re.findall(r"[\0-\x08\x0e-\x19\x1b-\x1f]", self.head)) > len(self.head) / 50:
            advice = "Save the words as plain text in UTF-8, one on each line."
            raise FileError(f"This is not text, nor a whole word graph of a kind that can be read. {advice}")
        if self._encoding == code_page and _is_garbled(accented.decode(code_page)):
            raise FileError("The accents are in an encoding that cannot be read. Save the file as UTF-8.")

    def chunks(self, log: ReadingLog) -> Iterator[str]:
        """Yield the text in pieces, with LF for every line end and without invisible marks."""
        with io.TextIOWrapper(io.BytesIO(self._data), self._encoding, errors="replace") as stream:
            while chunk := stream.read(_CHUNK):
                let_others_run()
                log.progress = stream.buffer.tell() / len(self._data)
                yield _INVISIBLE.sub("", chunk)

    def lines(self, log: ReadingLog) -> Iterator[str]:
        lines_done = 0
        unfinished = ""
        for chunk in self.chunks(log):
            lines = (unfinished + chunk).split("\n")
            if len(lines[0]) > limits.MAX_LINE:  # No later line can be, since a chunk is shorter than the limit.
                cause = f"The line is longer than {limits.MAX_LINE:,} characters. {SAVE_AS_TEXT}"
                raise FileError(cause, lines_done + 1)
            unfinished = lines.pop()
            lines_done += len(lines)
            yield from lines
        if unfinished:
            yield unfinished

    @cached_property
    def sample(self) -> list[str]:
        """The first lines, from which the form is told. A file with too many lines is refused."""
        line_ends = max(sum(piece.count(end) for _, piece in _pieces(self._data)) for end in (b"\n", b"\r"))
        if line_ends > limits.MAX_LINES:
            raise FileError(f"The file has more than the limit of {limits.MAX_LINES:,} lines.")
        if line_ends > limits.MAX_WORDS and sum(1 for line in self.lines(ReadingLog()) if line) > limits.MAX_WORDS:
            raise limits.too_many_words()
        sample = []
        size = 0
        for line in islice(self.lines(ReadingLog()), 10 * _SAMPLE_LINES):
            sample.append(line)
            size += (1 + len(line) // 200) if line else 0  # Blank lines do not count, and long ones count more.
            if size >= _SAMPLE_LINES:
                break
        return sample

    @cached_property
    def titles(self) -> set[int]:
        """The numbers of the lines at the top that are not entries."""
        return _title_lines(self.sample, expect_heading=self._expect_heading)

    @cached_property
    def body(self) -> list[str]:
        """The lines of the sample that hold entries."""
        untitled = (line for number, line in enumerate(self.sample, 1) if number not in self.titles)
        return [line for line in untitled if _trim(line) and not is_comment(line)]


def _pieces(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield a file in pieces, each with its start. One search through all of it would hold up the games."""
    for start in range(0, len(data), _CHUNK):
        let_others_run()
        yield start, data[start : start + _CHUNK]


def _from_first_accent(data: bytes) -> bytes:
    """Return a megabyte from just before the first byte that is not ASCII. Decoding more would double the memory."""
    accented_piece = next((start for start, piece in _pieces(data) if not piece.isascii()), len(data))
    accent = re.compile(rb"[\x80-\xff]").search(data, accented_piece)
    start = max(0, accent.start() - 100) if accent else 0
    end = start + (1 << 20)
    while not data[end : end + 1].isascii():  # No character may be cut in two, whatever its width.
        end += 4
    return data[start:end]


def _is_garbled(text: str) -> bool:
    """Return whether many accents are misread. Symbols count only in a line's word, since m³ may define one."""
    lines = text.split("\n")
    words = [word for piece in _joined(lines) for word in re.findall(r"(?m)^[\W\d]{0,20}[^\s,;|=]*", piece)]

    def count(pattern: re.Pattern[str], among: list[str]) -> int:
        return sum(len(pattern.findall(piece)) for piece in _joined(among))

    return any(
        count(misread, part) > count(_NOT_ASCII, part) / 5
        for misread, part in ((_MISREAD_ACCENT, words), (MISREAD_UTF8, lines))
    )


def _joined(lines: list[str]) -> Iterator[str]:
    """Yield the lines as text, a few hundred at a time."""
    for start in range(0, len(lines), 500):
        let_others_run()
        yield "\n".join(lines[start : start + 500])


class _Line(NamedTuple):
    """A line with text, split after its first field."""

    number: int
    text: str
    first: str
    separator: str
    rest: str

    def has_case_of(self, other: "_Line") -> bool:
        return all(case(self.first) == case(other.first) for case in (str.isupper, str.islower, str.istitle))

    def looks_like(self, other: "_Line") -> bool:
        same_rest = self.separator == other.separator and self.rest.isupper() == other.rest.isupper()
        return same_rest and self.has_case_of(other)


def _title_lines(sample: list[str], *, expect_heading: bool) -> set[int]:
    lines = [
        _Line(number, text, *re.findall(r"(?s)([^\s,;|=]*)(.?)(.*)", text)[0])
        for number, text in enumerate(map(_trim, sample), 1)
        if text and not is_comment(text)
    ]
    if not lines:
        return set()
    # The gap is the first empty line after the start. Titles often stand above it.
    start = lines[0].number
    gap = next((number for number, line in enumerate(sample, 1) if number > start and not _trim(line)), 0)
    titles: set[int] = set()
    for index, line in enumerate(lines[:TOP_LINES]):
        below = lines[index + 1 :]
        if _is_heading(line, below, expected=expect_heading):
            return titles | {line.number}
        above_gap = line.number < gap <= start + TOP_LINES
        entries = [other for other in below if other.number > gap] if above_gap else below
        if not _is_title(line, entries, above_gap=above_gap, at_gap=line.number + 1 == gap):
            break
        titles.add(line.number)
    return titles


def _trim(line: str) -> str:
    """Return a line without the empty cells and quotes that a spreadsheet puts round it."""
    return line.strip().strip(',;|" \t')


def _is_title(line: _Line, entries: list[_Line], *, above_gap: bool, at_gap: bool) -> bool:
    """Return whether a line stands apart from the entries below it. `at_gap` says that the gap comes next."""
    if line.text.startswith(("sep=", "```")):  # Excel's note of the delimiter, and Markdown's fence
        return True
    like_an_entry = any(map(line.looks_like, entries))
    if re.search(r"(?i)\d\s*words\b", line.text):
        return above_gap or not like_an_entry or not line.first.isupper()
    if not any(map(str.isalpha, line.text)) and " " not in line.text:  # a line ruled under the title
        return above_gap
    if " " not in line.text or not entries:
        return False
    if like_an_entry:
        return at_gap and not line.first.isupper() and _breaks_the_order(line, entries)
    if line.first.isupper() and not line.rest.isupper():  # like a word with its definition
        return at_gap
    return above_gap or (len(entries) >= 5 and not any(map(line.has_case_of, entries)))


def _is_heading(line: _Line, below: list[_Line], *, expected: bool) -> bool:
    """Return whether a line heads the words. WORD is a word too, so something must set it apart."""
    if line.first.casefold().rstrip(":") not in WORD_HEADINGS or not below:
        return False
    if line.rest:
        return line.rest.strip().casefold() in DEFINITION_HEADINGS
    return expected or not any(map(line.has_case_of, below)) or _breaks_the_order(line, below)


def _breaks_the_order(line: _Line, below: list[_Line]) -> bool:
    """Return whether the lines below are in alphabetical order, and this one would not come first among them."""
    words = [other.first.upper() for other in below]
    steps_back = sum(before > after for before, after in pairwise(words))
    return len(words) >= 3 and steps_back <= len(words) / 10 and line.first.upper() > words[0]
