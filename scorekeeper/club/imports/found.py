"""What was found in a file of results: its games, and the rows that gave none."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.club.results import ResultState, ScoreDetails

MAX_EXAMPLES = 50  # How many rows are kept to show, for each reason.
NO_DETAILS = ScoreDetails()


class RowPlace(NamedTuple):
    sheet: str  # Empty for a text file.
    line: int

    def __str__(self) -> str:
        return f"sheet “{self.sheet}”, line {self.line}" if self.sheet else f"line {self.line}"


class FoundSeat(NamedTuple):
    name: str
    score: int
    place: int = 0  # 0 until it is known.
    details: ScoreDetails = NO_DETAILS


class FoundGame(NamedTuple):
    date: str
    seats: tuple[FoundSeat, ...]
    state: ResultState = "counts"
    game_id: str = ""  # In one of our own exports, the recorded game that the row is about.


class RowRemark(NamedTuple):
    place: RowPlace
    text: str


@dataclass
class RowList:
    """How many rows have something in common, and the first few of them."""

    count: int = 0
    examples: list[RowRemark] = field(default_factory=list)

    def add(self, place: RowPlace, text: str, rows: int = 1) -> None:
        self.count += rows
        if len(self.examples) < MAX_EXAMPLES:
            self.examples.append(RowRemark(place, text))


@dataclass
class RowLog:
    """The rows that the organiser should know about."""

    doubtful: RowList = field(default_factory=RowList)  # These cannot be read. Each has its cause.
    unusual: RowList = field(default_factory=RowList)  # These are imported, but a score or a date may be wrong.
    skipped: dict[str, RowList] = field(default_factory=dict)  # These are not games, by the reason, such as "bye".

    def skip(self, reason: str, place: RowPlace, text: str) -> None:
        self.skipped.setdefault(reason, RowList()).add(place, text)

    @property
    def skipped_count(self) -> int:
        return sum(rows.count for rows in self.skipped.values())
