"""Lines such as `Division A`, which put the people below them in a division."""

import re
from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.formats.people.cells import LONGEST_CELL
from scorekeeper.formats.people.titles import bare_title
from scorekeeper.formats.spreadsheet.reading import SheetRow

# Div is also a first name, and Group or Section could start a pair's name, so those take only a letter or a number.
_NAME_LAST = re.compile(r"division\b[ :.–-]+(.+)|(?:div|section|group)\b[ :.–-]+([a-z]|\d{1,2})", re.IGNORECASE)
_NAME_FIRST = re.compile(r"(.+) (?:division|section)", re.IGNORECASE)


class DivisionTitles(NamedTuple):
    """The lines of a list that start a division, in order, and the name on each."""

    lines: list[int]
    names: list[str]

    def above(self, line: int) -> str:
        """Return the name of the division that a line is in, or "" if it is above them all."""
        before = bisect(self.lines, line)
        return self.names[before - 1] if before else ""


def division_titles(rows: Sequence[SheetRow]) -> DivisionTitles:
    """Find the titles. One line like `Open Division` could be an entrant's name, so that form must come twice."""
    lone_cells = {row.line: "".join(row.cells) for row in rows if sum(map(bool, row.cells)) == 1}
    texts = {line: bare_title(cell[:LONGEST_CELL]) for line, cell in lone_cells.items()}
    name_last = {line: title[1] or title[2] for line, text in texts.items() if (title := _NAME_LAST.fullmatch(text))}
    name_first = {line: title[1] for line, text in texts.items() if (title := _NAME_FIRST.fullmatch(text))}
    titles = name_first | name_last if len(name_first | name_last) > 1 else name_last
    names = [titles[line] for line in sorted(titles)]
    return DivisionTitles(sorted(titles), [name.upper() if len(name) == 1 else name for name in names])
