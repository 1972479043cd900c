"""A text file, read a piece at a time, with a sample of its start by which to tell its form."""

import re
from collections.abc import Iterator
from itertools import islice

from scorekeeper.core.errors import FileError
from scorekeeper.core.text import encoding_of, open_text
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.words import limits
from scorekeeper.words.readers.entries import Tally, too_many_words
from scorekeeper.words.readers.wrong_files import AS_TEXT

# What Zyzzyva puts after a word: marks of the lists that it belongs to, and the dot of a hook.
MARKERS = "#+!^*$%&@~·"

_CHUNK = 1 << 16
_SAMPLE_LINES = 1000
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1b-\x1f]")
# Byte order marks where files were joined, the end mark of DOS, and spaces and hyphens that have no width.
_INVISIBLE = re.compile("[\ufeff\x1a\u200b\xad]")
# What the accents of Mac, DOS and ISO encodings turn into when they are read as those of Windows.
_GARBLED = re.compile(r"(?<=[a-z])[ŠŒŽŸĽ]|(?<=[^\W\d])[\ufffd‚ƒ„†‡ˆ‰‹›˜ˇ±¶¦¬¤¥³¹](?=[^\W\d]|$)", re.MULTILINE)
_WORD = re.compile(rf"·?(?:[^\W\d_]|[\u0300-\u036f\[\]·]){{2,}}[{re.escape(MARKERS)}]*")


def is_word(text: str) -> bool:
    """Whether the text is written like a word, in any alphabet."""
    return _WORD.fullmatch(text) is not None


class Text:
    """Bytes that are known to be text. `head` is how it starts."""

    def __init__(self, data: bytes, tile_set: TileSet) -> None:
        self._data = data
        fallback = "cp1250" if "Ł" in tile_set.alphabet else "cp1252"
        self._encoding = encoding_of(data, fallback)
        self.head = next(self.chunks(Tally()), "")
        if len(_CONTROL.findall(self.head)) > len(self.head) / 50:
            raise FileError(f"This is not text, nor a whole word graph of a kind that can be read. {AS_TEXT}")
        if self._encoding == fallback and 5 * len(_GARBLED.findall(self.head)) > len(re.findall("[^\0-~]", self.head)):
            raise FileError("The accents are in an encoding that cannot be read. Save the file as UTF-8.")

    def chunks(self, tally: Tally) -> Iterator[str]:
        with open_text(self._data, self._encoding) as stream:
            while chunk := stream.read(_CHUNK):
                tally.progress = stream.buffer.tell() / len(self._data)
                yield _INVISIBLE.sub("", chunk)

    def lines(self, tally: Tally) -> Iterator[str]:
        done, unfinished = 0, ""
        for chunk in self.chunks(tally):
            lines = (unfinished + chunk).split("\n")
            if len(lines[0]) > limits.MAX_LINE:
                raise FileError(f"The line is longer than {limits.MAX_LINE:,} characters. {AS_TEXT}", done + 1)
            unfinished = lines.pop()
            done += len(lines)
            yield from lines
        if unfinished:
            yield unfinished

    def sample(self) -> list[str]:
        """The first lines, through which the form is told. A file with too many lines is refused."""
        ends = max(self._data.count(b"\n"), self._data.count(b"\r"))
        if ends > limits.MAX_LINES:
            raise FileError(f"The file has more than the limit of {limits.MAX_LINES:,} lines.")
        if ends > limits.MAX_WORDS and sum(map(bool, self.lines(Tally()))) > limits.MAX_WORDS:
            raise too_many_words()
        sample, size = [], 0
        for line in islice(self.lines(Tally()), 10 * _SAMPLE_LINES):
            sample.append(line)
            size += bool(line) + len(line) // 200
            if size >= _SAMPLE_LINES:
                break
        return sample
