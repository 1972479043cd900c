"""A sample of each column of a table, which shows what kind of thing its cells hold."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from statistics import median
from typing import NamedTuple

from scorekeeper.formats.results import cells
from scorekeeper.formats.results.dates import read_date, time_of_day
from scorekeeper.formats.results.headings import ColumnHeading, is_something_else, read_heading
from scorekeeper.formats.spreadsheet.reading import SheetRow

_SAMPLE_SIZE = 300
_STRETCH = 30
MOST_HANDICAP = 200
USUAL_SCORES = (60, 900)  # Where the middle one of a column of scores lies.


class SampledColumn(NamedTuple):
    at: int
    title: str
    heading: ColumnHeading | None
    values: list[str]  # One for each row of the sample.
    content: str  # What most of the filled cells are: date, time, number, scores, outcome, mark or text.

    @property
    def kind(self) -> str | None:
        return self.heading.kind if self.heading else None

    @property
    def side(self) -> str:
        return self.heading.side.replace("own", "") if self.heading else ""

    @property
    def middle(self) -> float:
        return median([number for number in map(cells.number_in, self.values) if number] or [0])

    @property
    def is_like_scores(self) -> bool:
        return self.content == "number" and USUAL_SCORES[0] <= self.middle <= USUAL_SCORES[1]

    @property
    def is_gap(self) -> bool:
        return not self.title and not any(self.values)

    @property
    def is_unknown(self) -> bool:
        return self.heading is None and not is_something_else(self.title)


def sample_columns(headings: Sequence[str], rows: Sequence[SheetRow]) -> list[SampledColumn]:
    step = len(rows) // _SAMPLE_SIZE + 1
    widest = nlargest(10, rows, key=lambda row: len(row.cells)) if step > 1 else []  # Games of four may be rare.
    sample = [row for row in (*_stretches(rows, step), *widest) if sum(map(bool, row.cells)) > 1]
    columns = []
    for at in range(max([len(headings), *(len(row.cells) for row in sample)])):
        title = headings[at] if at < len(headings) else ""
        values = [row.cell(at) for row in sample]
        contents = Counter(filter(None, map(_content, values)))
        content = max(contents, key=lambda each: (contents[each], each == "text"), default="")
        columns.append(SampledColumn(at, title, read_heading(title), values, content))
    return columns


def _stretches(rows: Sequence[SheetRow], step: int) -> list[SheetRow]:
    """Return one in every `step` stretches of rows. Rows that are together show which of them share a game."""
    return [row for start in range(0, len(rows), step * _STRETCH) for row in rows[start : start + _STRETCH]]


@cells.cell_cache
def _content(cell: str) -> str:
    if cells.is_empty(cell) or cells.why_not_played(cell) or cells.DITTO.fullmatch(cell) or cell.startswith("#"):
        return ""
    if read_date(cell):
        return "date"
    if cells.number_in(cell) is not None:
        return "number"
    if cells.two_scores(cell) and (time_of_day(cell) is None or len(cell) > 5):
        return "scores"
    if time_of_day(cell) is not None:
        return "time"
    if any(pattern.fullmatch(cell) for pattern in (cells.WIN, cells.LOSS, cells.TIE)):
        return "outcome"
    is_mark = any(pattern.fullmatch(cell) for pattern in (cells.YES, cells.NO, cells.VERSUS))
    return "text" if cells.could_be_name(cell) and not is_mark else "mark"
