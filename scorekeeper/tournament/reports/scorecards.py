"""Scorecards: what each round was for each player. Standings, ratings, prizes and files are all read from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Literal, get_args

from scorekeeper.core.ranking import TWELFTHS, WinLoss
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import SitOutKind
from scorekeeper.tournament.remembering import remembered
from scorekeeper.tournament.rounds import Match, Round, Ruling, SitOut


# Lines are shared, so never change one. They are not frozen only because a frozen one takes four times as long to make.
@dataclass(slots=True)
class ScorecardLine:
    """One player's round. `margin` is the true one; `record` is what it adds to the standings.

    The record's spread is the margin under the round's cap, and then any `penalty`, which no cap limits.
    """

    round: int
    # A walkover is the win over an opponent who forfeits. `unplayed` is paired and without a result yet.
    kind: Literal["game", "unplayed", "bye", "walkover", "forfeit", "absence", "out"]
    record: WinLoss
    margin: int = 0
    opponent: int | None = None
    match: Match | None = None
    score: int = 0
    against: int = 0
    penalty: int = 0

    @property
    def game_spread(self) -> float:
        """The margin under the round's cap, without any penalty."""
        return self.record.spread - self.penalty

    @property
    def started(self) -> bool | None:
        """Whether the player went first, or None if that is not known or there is no game."""
        if self.match is None or self.match.starter is None or self.match.forfeited:
            return None
        return self.match.starter != self.opponent


Scorecards = dict[int, list[ScorecardLine]]


def division_scorecards(event: Event, division_id: int, after: int | None = None) -> Scorecards:
    """Return each entrant's lines, for the published rounds up to `after`."""
    division = event.division(division_id)
    cards: Scorecards = {entrant.id: [] for entrant in division.entrants}
    usual_spreads = [(kind, event.settings.spread_for(kind)) for kind in get_args(SitOutKind)]
    for round_, plan in zip(division.published[:after], division.plan, strict=False):
        for entrant, line in _round_lines(round_, plan.cap, *usual_spreads).items():
            cards[entrant].append(line)
    for ruling in division.rulings:
        card = cards[ruling.entrants[0]]
        for index, line in enumerate(card):
            if line.round == ruling.round:
                record = line.record + WinLoss(margin=TWELFTHS * ruling.spread)
                card[index] = replace(line, record=record, penalty=line.penalty + ruling.spread)
    return cards


def rulings_in_force(division: Division, entrant: int | None = None, number: int | None = None) -> list[Ruling]:
    """Return the rulings of the published rounds, by round: all of them, or one entrant's, or one round's."""
    in_force = [each for each in division.rulings if each.round <= len(division.published)]
    asked_for = [each for each in in_force if entrant in (None, *each.entrants) and number in (None, each.round)]
    return sorted(asked_for, key=lambda each: each.round)


def penalty_totals(division: Division, after: int | None = None) -> Counter[int]:
    """Return what penalties have added to each entrant's spread, in the published rounds up to `after`."""
    totals: Counter[int] = Counter()
    for ruling in division.rulings:
        if ruling.spread and ruling.round <= len(division.published[:after]):
            totals[ruling.entrants[0]] += ruling.spread
    return totals


def running_records(card: Sequence[ScorecardLine]) -> list[WinLoss]:
    return list(accumulate(line.record for line in card))


def games_played(card: Sequence[ScorecardLine]) -> list[ScorecardLine]:
    """Return the lines that were really played, without byes, forfeits and games still to come."""
    return [line for line in card if line.kind == "game"]


@remembered
def _round_lines(round_: Round, cap: int | None, *usual: tuple[SitOutKind, int]) -> dict[int, ScorecardLine]:
    """Return each entrant's line, without penalties. `usual` has the event's spread for each kind of sit-out."""
    spreads = dict(usual)
    lines = {each.entrant: _sit_out_line(spreads, round_.number, each, cap) for each in round_.sit_outs}
    for match in round_.matches:
        for side, entrant in enumerate(match.entrants):
            lines[entrant] = _match_line(spreads, round_.number, match, side, cap)
    return lines


def _match_line(
    spreads: Mapping[SitOutKind, int], number: int, match: Match, side: int, cap: int | None
) -> ScorecardLine:
    """Return the line of the match's first entrant (`side` 0) or its second (1)."""
    entrant, opponent = match.entrants[side], match.entrants[1 - side]
    result = match.result
    if result is None:
        return ScorecardLine(number, "unplayed", WinLoss(), 0, opponent, match)
    if result.scores is None:
        lost = entrant in result.forfeited
        line = _sit_out_line(spreads, number, SitOut(entrant, "forfeit" if lost else "bye"), cap)
        return ScorecardLine(number, "forfeit" if lost else "walkover", line.record, line.margin, opponent, match)
    score, against = result.scores[side], result.scores[1 - side]
    record = _game_record(score - against, cap, result.winner == entrant if result.winner else None)
    return ScorecardLine(number, "game", record, score - against, opponent, match, score, against)


def _sit_out_line(spreads: Mapping[SitOutKind, int], number: int, sit_out: SitOut, cap: int | None) -> ScorecardLine:
    """A bye counts as a win, a forfeit as a loss, and an absence as neither."""
    if sit_out.pending:
        return ScorecardLine(number, "unplayed", WinLoss())
    margin = spreads[sit_out.kind] if sit_out.spread is None else sit_out.spread
    won = TWELFTHS if sit_out.kind == "bye" else 0
    lost = TWELFTHS if sit_out.kind == "forfeit" else 0
    return ScorecardLine(number, sit_out.kind, WinLoss(0, won, lost, TWELFTHS * _capped(margin, cap)), margin)


@lru_cache(maxsize=4096)
def _game_record(margin: int, cap: int | None, winner: bool | None) -> WinLoss:
    """A tie is half a win and half a loss. `winner` says whether the player won, where the margin does not show it."""
    if winner is None and margin != 0:
        winner = margin > 0
    won = {True: TWELFTHS, None: TWELFTHS // 2, False: 0}[winner]
    return WinLoss(1, won, TWELFTHS - won, TWELFTHS * _capped(margin, cap))


def _capped(margin: int, cap: int | None) -> int:
    return margin if cap is None else max(-cap, min(cap, margin))
