"""How records, results and players are written on every printout."""

from collections.abc import Iterable
from itertools import groupby

from scorekeeper.core.phrases import half_points
from scorekeeper.sheets.layout.table import Cell
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.phrases import listed
from scorekeeper.tournament.reports.scorecards import ScorecardLine
from scorekeeper.tournament.reports.standings import Standing

NO_GAME = {"bye": "Bye", "walkover": "Won by forfeit", "forfeit": "Forfeit", "absence": "Absent"}
DISPUTED = "†"
_STATUS = {"active": "", "withdrawn": "withdrawn", "entered": "not checked in"}


def signed(points: float) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def won_lost(wins: float, losses: float) -> str:
    return f"{half_points(wins)}–{half_points(losses)}"


def score(points: int) -> str:
    return str(points).replace("-", "−")


def scores(one: int, other: int) -> str:
    """`412–377`, or `−10 to −30` where a dash would be hard to read."""
    return f"{score(one)}{' to ' if min(one, other) < 0 else '–'}{score(other)}"


def money(value: float) -> str:
    return f"{value:,.2f}".removesuffix(".00") if value else ""


def outcome(line: ScorecardLine) -> str:
    """`W`, `L` or `T` for a game that was played."""
    return "T" if line.record.won == line.record.lost else "W" if line.record.won else "L"


def disputed(line: ScorecardLine) -> str:
    return DISPUTED if line.match and line.match.dispute is not None else ""


def dispute_key(lines: Iterable[ScorecardLine | None]) -> list[str]:
    marked = any(line and disputed(line) for line in lines)
    return [f"{DISPUTED} The result is disputed, and counts meanwhile."] if marked else []


def player(entrant: Entrant) -> Cell:
    """The name, marked if the player is not taking part."""
    return Cell(entrant.name, _STATUS[entrant.status])


def rank(row: Standing) -> str:
    return f"={row.rank}" if row.decided_by is None else str(row.rank)


def rounds_named(first: int, last: int) -> str:
    return f"round {first}" if first == last else f"rounds {first} to {last}"


def cap_key(subject: Subject) -> list[str]:
    """A sentence on the spread caps of the rounds so far, if they have any."""
    caps = []
    for cap, run in groupby(enumerate(subject.division.plan[: subject.number], 1), key=lambda each: each[1].cap):
        numbers = [number for number, _ in run]
        caps += [f"{cap} in {rounds_named(numbers[0], numbers[-1])}"] if cap else []
    return [f"Spread is capped at {listed(caps, len(caps))}."] if caps else []
