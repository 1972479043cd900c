"""Text with one word on each line, and perhaps its definition after it, as Zyzzyva has."""

from collections.abc import Iterator

from scorekeeper.words.readers.entries import COMMENT, TITLE, Entry, Source, Tally
from scorekeeper.words.readers.text import Text

_OPENS_A_DEFINITION = "([{<#-–—:="


def read_lines(text: Text, body: list[str], titles: set[int]) -> Source:
    """`body` is a sample of the lines that hold entries, and `titles` has the numbers of those to drop."""
    rows = [line.split() for line in body]
    longer = [row for row in rows if len(row) > 1]
    wordy = sum(len(row) > 2 for row in longer) > len(longer) / 2
    defined = len(longer) >= max(1, len(rows) * (0.2 if wordy else 0.6))
    capitals = sum(row[0].isupper() for row in rows) >= 0.8 * len(rows)

    def defines(line: str, word: str, rest: str) -> bool:
        """Whether the rest of a line defines its first word. If not, the line is a phrase, such as `ad hoc`."""
        if line[len(word)] == "\t" or (word.isupper() and rest != rest.upper()):
            return True
        return (word.isupper() or not capitals) and (defined or rest[0] in _OPENS_A_DEFINITION)

    def entries(tally: Tally) -> Iterator[Entry]:
        for number, line in enumerate(map(str.strip, text.lines(tally)), 1):
            if not line:
                continue
            if number in titles:
                tally.skip(TITLE, number, line)
            elif line[0] == "#":
                tally.skip(COMMENT, number, line)
            elif len(fields := line.split(None, 1)) == 2 and defines(line, *fields):
                yield number, fields[0].removesuffix(":"), fields[1].removeprefix("- ")
            else:
                yield number, line, ""

    return Source("Text with definitions" if defined else "Plain text", entries)
