"""How scores, records and ranks are written, on an event's pages and its printouts."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from scorekeeper.core.phrases import counted, half_points
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.phrases import listed
from scorekeeper.tournament.reports.scorecards import ScorecardLine
from scorekeeper.tournament.reports.standings import Standing
from scorekeeper.tournament.reports.teams import TeamStanding
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.labels import NO_GAME_NAMES


def score(points: int) -> str:
    """Return points, with a true minus sign if they are negative."""
    return str(points).replace("-", "−")


def signed_score(points: float) -> str:
    """Return `+35`, `−35` or `0`."""
    return f"{points:+}".replace("-", "−") if points else "0"


def signed_average(points: float) -> str:
    """Return `+12.25` or `−3`, to two decimal places at most."""
    return signed_score(round(points, 2)).removesuffix(".0")


def percent(share: float) -> str:
    """Return a share from 0 to 1 as `62.5%`, to two decimal places at most."""
    return f"{round(100 * share, 2):g}%"


def scores(one: int, other: int) -> str:
    """Return `412–377`, or `−10 to −30` where a dash would be hard to read."""
    between = " to " if min(one, other) < 0 else "–"
    return score(one) + between + score(other)


def won_lost(wins: float, losses: float) -> str:
    return f"{half_points(wins)}–{half_points(losses)}"


def money(value: float) -> str:
    return f"{value:,.2f}".removesuffix(".00") if value else ""


def rank(row: Standing | TeamStanding) -> str:
    """Return `3`, or `=3` for a rank that is shared."""
    return f"={row.rank}" if row.decided_by is None else str(row.rank)


def outcome(line: ScorecardLine | None) -> str:
    """Return `Won 412–377` or `Bye`, or nothing for a round that has no result."""
    if line is None or line.kind == "unplayed":
        return ""
    if line.kind != "game":
        return NO_GAME_NAMES[line.kind]
    return f"{_verdict(line)} {scores(line.score, line.against)}"


def outcome_letter(line: ScorecardLine) -> str:
    """Return `W`, `L` or `T` for a game that was played."""
    return _verdict(line)[0]


def _verdict(line: ScorecardLine) -> str:
    if line.record.won == line.record.lost:
        return "Tied"
    return "Won" if line.record.won else "Lost"


def next_game(event: Event, line: ScorecardLine | None) -> str:
    """Return a player's next opponent and table, or why they have none."""
    if line and line.match and line.opponent:
        return f"{event.name(line.opponent)}, table {line.match.table}"
    return outcome(line)


def dispute_mark(line: ScorecardLine) -> str:
    return "†" if line.match and line.match.dispute is not None else ""


def dispute_key(lines: Iterable[ScorecardLine | None]) -> list[str]:
    """Return the sentence that explains the mark of a dispute, if any of the lines has one."""
    marked = any(line and dispute_mark(line) for line in lines)
    return ["† The result is disputed, and counts meanwhile."] if marked else []


def field_size(entrants: Sequence[Entrant]) -> str:
    """Return `12 players`, or `16 pairs` if every entrant has two names."""
    in_pairs = all(len(entrant.names) == 2 for entrant in entrants)
    return counted(len(entrants), "pair" if entrants and in_pairs else "player")


def rounds_named(first: int, last: int) -> str:
    return f"round {first}" if first == last else f"rounds {first} to {last}"


def cap_key(plan: Sequence[RoundPlan]) -> list[str]:
    """Return a sentence on the spread caps of these rounds, if they have any."""
    caps = []
    for cap, run in groupby(range(1, len(plan) + 1), key=lambda number: plan[number - 1].cap):
        numbers = list(run)
        if cap:
            caps.append(f"{cap} in {rounds_named(numbers[0], numbers[-1])}")
    return [f"Spread is capped at {listed(caps, len(caps))}."] if caps else []
