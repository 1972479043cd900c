"""The text of a word list, given a piece at a time, so that its millions of lines are never all in memory."""

import re
from collections.abc import Iterator
from itertools import islice

from scorekeeper.core.errors import FileError
from scorekeeper.core.text import INVISIBLE_MARKS
from scorekeeper.words import limits
from scorekeeper.words.readers.entries import ReadingLog, too_many_words

SAVE_AS_TEXT = "Save the words as plain text, one on each line."
# What Zyzzyva puts after a word: marks of the lists that it belongs to, and the dot of a hook.
MARKERS = "#+!^*$%&@~·"

_CHUNK = 1 << 16
_SAMPLE_LINES = 1000
_INVISIBLE = re.compile(f"[{INVISIBLE_MARKS}]")
_WORD = re.compile(rf"·?(?:[^\W\d_]|[\u0300-\u036f\[\]·]){{2,}}[{re.escape(MARKERS)}]*")


def is_word(text: str) -> bool:
    """Return whether the text is written like a word, in any alphabet."""
    return _WORD.fullmatch(text) is not None


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


class ListText:
    """A word list's text. `head` is its first piece."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.head = next(self.chunks(ReadingLog()), "")

    def chunks(self, log: ReadingLog) -> Iterator[str]:
        """Yield the text in pieces, with LF for every line end and without invisible marks."""
        start = 0
        while start < len(self._text):
            end = start + _CHUNK
            if self._text.startswith("\r\n", end - 1):
                end += 1
            log.progress = min(1, end / len(self._text))
            yield _INVISIBLE.sub("", self._text[start:end]).replace("\r\n", "\n").replace("\r", "\n")
            start = end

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

    def check_line_count(self) -> None:
        line_ends = max(self._text.count("\n"), self._text.count("\r"))
        if line_ends > limits.MAX_LINES:
            raise FileError(f"The file has more than the limit of {limits.MAX_LINES:,} lines.")
        if line_ends > limits.MAX_WORDS and sum(1 for line in self.lines(ReadingLog()) if line) > limits.MAX_WORDS:
            raise too_many_words()

    def sample(self) -> list[str]:
        """Return the first lines, from which the form is told. Blank lines do not count, and long ones count more."""
        sample = []
        size = 0
        for line in islice(self.lines(ReadingLog()), 10 * _SAMPLE_LINES):
            sample.append(line)
            if line:
                size += 1 + len(line) // 200
            if size >= _SAMPLE_LINES:
                break
        return sample
