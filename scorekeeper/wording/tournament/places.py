"""Why each player and each team has its place: what tells it apart from the nearer of its two neighbours."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from scorekeeper.core.phrases import half_points, joined
from scorekeeper.tournament.phrases import listed
from scorekeeper.tournament.reports.standings import Standing
from scorekeeper.tournament.reports.teams import TeamStanding
from scorekeeper.tournament.settings import Tiebreak
from scorekeeper.wording.tournament import results
from scorekeeper.wording.tournament.knockout import finish_words

Row = TypeVar("Row", Standing, TeamStanding)

_Figures = Sequence[Any]  # A row's figure for each measure. A neighbour that is not there has none.
_MOST_NAMED = 3  # Of those who share a place.


class _Measure(NamedTuple, Generic[Row]):
    """Something that ranks: its name in a sentence, a row's figure, and how that figure is written."""

    name: str
    figure: Callable[[Row], Any]
    written: Callable[[Any], str]


_RECORD: list[_Measure[Standing]] = [
    _Measure("wins", lambda row: row.wins, half_points),
    _Measure("losses", lambda row: row.losses, half_points),
]
_TIEBREAKS: dict[Tiebreak, _Measure[Standing]] = {
    "spread": _Measure("spread", lambda row: row.spread, results.signed_score),
    "head-to-head": _Measure("head-to-head wins", lambda row: row.head_to_head or 0, half_points),
    "total-points": _Measure("total points", lambda row: row.total_points, results.score),
    "buchholz": _Measure("Buchholz", lambda row: row.buchholz, half_points),
}
_OF_TEAMS: list[_Measure[TeamStanding]] = [
    _Measure("share of wins", lambda row: row.share, results.percent),
    _Measure("wins", lambda row: row.wins, half_points),
    _Measure("spread for each game", lambda row: row.spread_per_game, results.signed_average),
]


def place_reasons(rows: Sequence[Standing], order: Sequence[Tiebreak]) -> dict[int, str]:
    """Return a reason such as `Ahead on total points, 2766 to 2450` by entrant's id. It is empty before any result.

    `rows` are the standings, or some of them in their order, and `order` is the event's order of tiebreaks.
    """
    if not any(row.last or row.spread for row in rows):
        return {row.entrant.id: "" for row in rows}
    measures = [*_RECORD, *(_TIEBREAKS[name] for name in order)]
    had_knockout = any(row.finish for row in rows)
    reasons = {}
    # A knockout outranks any record, so records are compared only among those who got equally far in it.
    for _, equally_far in groupby(rows, key=lambda row: row.finish and row.finish.place):
        group = list(equally_far)
        for row, reason in zip(group, _reasons(group, measures, lambda row: row.entrant.name), strict=True):
            if row.finish:
                reason = ". ".join(filter(None, [finish_words(row.finish), reason]))
            reasons[row.entrant.id] = reason or ("Not in the knockout" if had_knockout else "")
    return reasons


def has_unseen_reason(row: Standing) -> bool:
    """Return whether a reader cannot tell from the wins, the losses and the spread why a player has their place."""
    return bool(row.finish) or row.decided_by not in (None, "wins", "losses", "spread")


def team_reasons(rows: Sequence[TeamStanding]) -> dict[str, str]:
    """Return a reason such as `Ahead on share of wins, 75% to 62.5%` by team's name. It is empty before any result."""
    reasons = _reasons(rows, _OF_TEAMS, lambda row: row.name)
    begun = any(row.games for row in rows)
    return {row.name: reason if begun else "" for row, reason in zip(rows, reasons, strict=True)}


def _reasons(rows: Sequence[Row], measures: Sequence[_Measure[Row]], name_of: Callable[[Row], str]) -> list[str]:
    places = [list(level) for _, level in groupby(rows, key=lambda row: row.rank)]
    figures = [[measure.figure(level[0]) for measure in measures] for level in places]
    reasons = []
    for index, level in enumerate(places):
        if len(level) == 1:
            above = figures[index - 1] if index else []
            below = figures[index + 1] if index + 1 < len(places) else []
            reasons.append(_against_neighbours(figures[index], above, below, measures))
            continue
        level_on = joined(measure.name for measure in measures)
        for row in level:
            others = listed((name_of(each) for each in level if each is not row), _MOST_NAMED, total=len(level) - 1)
            reasons.append(f"Level with {others} on {level_on}")
    return reasons


def _against_neighbours(own: _Figures, above: _Figures, below: _Figures, measures: Sequence[_Measure[Row]]) -> str:
    """Compare a row with the neighbour that it took more measures to tell from it, or else with the one below."""
    from_above, from_below = _first_difference(own, above), _first_difference(own, below)
    is_ahead = from_below >= from_above
    index, rival = (from_below, below) if is_ahead else (from_above, above)
    if index < 0:
        return ""
    name, _, written = measures[index]
    if name == "losses" and is_ahead:
        name = "fewer losses"
    return f"{'Ahead' if is_ahead else 'Behind'} on {name}, {written(own[index])} to {written(rival[index])}"


def _first_difference(own: _Figures, other: _Figures) -> int:
    """Return the index of the first figure in which two rows differ, or -1."""
    for index, figure in enumerate(other):
        if figure != own[index]:
            return index
    return -1
