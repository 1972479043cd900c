"""Prizes and their winners in words."""

from dataclasses import dataclass

from scorekeeper.core.phrases import counted, half_points
from scorekeeper.tournament import rounds, settings
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.phrases import listed
from scorekeeper.tournament.reports import prizes, scorecards, standings
from scorekeeper.wording.tournament.labels import PRIZE_NAMES


@dataclass(frozen=True)
class Award:
    """A prize winner, as pages, printouts and the API show one. `value` is the share, and `detail` what won it."""

    entrant: Entrant
    title: str
    value: float
    detail: str
    shared: bool
    prizes: tuple[settings.Prize, ...]


def division_awards(event: Event, division_id: int) -> list[Award]:
    """Return the winners on the results so far, in the order of the division's prizes."""
    return [
        Award(win.entrant, listed(map(prize_title, win.prizes)), win.share, _detail(event, win), win.shared, win.prizes)
        for win in prizes.prize_winners(event, division_id)
    ]


def prize_title(prize: settings.Prize) -> str:
    """Return the prize's own name, or else one such as `2nd place in class B` or `High game under 1200`."""
    if prize.name:
        return prize.name
    if prize.kind in ("place", "class"):
        title = f"{_ordinal(prize.place)} place"
    else:
        title = PRIZE_NAMES[prize.kind] + (f", {_ordinal(prize.place)}" if prize.place > 1 else "")
    in_class = f" in class {prize.prize_class}" if prize.prize_class else ""
    return title + in_class + (f" under {prize.below}" if prize.below else "")


def _ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def _detail(event: Event, win: prizes.PrizeWinner) -> str:
    match win.merit.shown_by:
        case standings.Standing() as row:
            return f"{half_points(row.wins)}-{half_points(row.losses)} {row.spread:+}"
        case rounds.HighWord() as high:
            return f"{high.word} for {high.points}"
        case scorecards.ScorecardLine(opponent=int(opponent)) as line:
            rating_gap = f", rated {win.merit.value} higher," if win.contest.kind == "upset" else ""
            return f"{line.score}-{line.against} against {event.name(opponent)}{rating_gap} in round {line.round}"
    if win.contest.kind == "bingos":
        return counted(int(win.merit.value), "bingo")
    return f"{win.merit.value:+.2f} wins"
