"""Prizes and their winners in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.core.phrases import counted, half_points, ordinal
from scorekeeper.tournament import rounds, settings
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.phrases import listed
from scorekeeper.tournament.reports import prizes, scorecards, standings, teams
from scorekeeper.wording.tournament import places, results
from scorekeeper.wording.tournament.labels import PRIZE_NAMES


@dataclass(frozen=True)
class Award:
    """A prize winner, as pages, printouts and the API show one. `value` is the share, and `detail` what won it."""

    entrant: Entrant | None  # None for a team.
    title: str
    value: float
    detail: str
    shared: bool
    prizes: tuple[settings.Prize, ...]
    winner: str  # The player's or the team's name.
    reason: str  # Why it went to them and not to the next in line.


def division_awards(event: Event, division_id: int) -> list[Award]:
    """Return the winners on the results so far, in the order of the division's prizes."""
    winners = prizes.prize_winners(event, division_id)
    fields = {win.contest: win.field for win in winners}
    by_place = {contest: _place_reasons(event, field) for contest, field in fields.items()}
    return [
        Award(
            entrant=win.contender.entrant,
            title=listed(map(prize_title, win.prizes)),
            value=win.share,
            detail=_detail(event, win),
            shared=win.shared,
            prizes=win.prizes,
            winner=win.contender.name,
            reason=_reason(win, by_place[win.contest]),
        )
        for win in winners
    ]


def prize_title(prize: settings.Prize) -> str:
    """Return the prize's own name, or else one such as `2nd place in class B` or `High game under 1200`."""
    if prize.name:
        return prize.name
    if prize.kind in ("place", "class"):
        title = f"{ordinal(prize.place)} place"
    elif prize.kind == "team":
        title = f"{ordinal(prize.place)} team"
    else:
        title = PRIZE_NAMES[prize.kind] + (f", {ordinal(prize.place)}" if prize.place > 1 else "")
    in_class = f" in class {prize.prize_class}" if prize.prize_class else ""
    return title + in_class + (f" under {prize.below}" if prize.below else "")


def _detail(event: Event, win: prizes.PrizeWinner) -> str:
    merit = win.contender.merit
    match merit.shown_by:
        case standings.Standing() | teams.TeamStanding() as row:
            return f"{half_points(row.wins)}-{half_points(row.losses)} {row.spread:+}"
        case rounds.HighWord() as high:
            return f"{high.word} for {high.points}"
        case scorecards.ScorecardLine(opponent=int(opponent)) as line:
            rating_gap = f", rated {merit.value} higher," if win.contest.kind == "upset" else ""
            return f"{line.score}-{line.against} against {event.name(opponent)}{rating_gap} in round {line.round}"
    if win.contest.kind == "bingos":
        return counted(int(merit.value), "bingo")
    return f"{merit.value:+.2f} wins"


def _place_reasons(event: Event, field: Sequence[prizes.Contender]) -> Mapping[int, str] | Mapping[str, str]:
    """Return why each has their place in a contest that goes by the standings: by entrant's id, or by team's name."""
    shown_by = [each.merit.shown_by for each in field]
    if of_teams := [row for row in shown_by if isinstance(row, teams.TeamStanding)]:
        return places.team_reasons(of_teams)
    return places.place_reasons([row for row in shown_by if isinstance(row, standings.Standing)], event.settings.order)


def _reason(win: prizes.PrizeWinner, by_place: Mapping[Any, str]) -> str:
    winner = win.contender
    reason = by_place[winner.entrant.id if winner.entrant else winner.name] if by_place else _against_the_field(win)
    reason = reason or "Nobody else is in line for it"
    if win.shared:
        reason += ", so they share"
    if win.passed_from:
        names = listed((each.name for each in win.passed_from), 3)
        keeps = "keeps another prize" if len(win.passed_from) == 1 else "keep other prizes"
        return f"Passed down from {names}, who {keeps}. {reason}"
    return reason


def _against_the_field(win: prizes.PrizeWinner) -> str:
    """Return how the winner compares with the nearest of those who are in the contest, or nothing if they are alone."""
    winner = win.contender
    others = [each for each in win.field if each is not winner]
    if not others:
        return ""
    own = _figure(win.contest, winner)
    if win.shared:
        level = (each.name for each in others if each.merit.value == winner.merit.value)
        return f"Level with {listed(level, 3)} on {own}"
    rival = next((each for each in others if each.merit.value < winner.merit.value), others[-1])
    standing = "Ahead of" if rival.merit.value < winner.merit.value else "Behind"
    return f"{standing} {rival.name}, {own} to {_figure(win.contest, rival)}"


def _figure(contest: prizes.Contest, contender: prizes.Contender) -> str:
    """Return the figure that a contest other than for a place goes by."""
    value = contender.merit.value
    if contest.kind == "above-expectation":
        return f"{value:+.3f}".replace("-", "−")
    return results.score(int(-value if contest.kind == "low-win" else value))
