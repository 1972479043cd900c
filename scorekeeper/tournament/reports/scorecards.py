"""Scorecards: what each round was for each player. Standings, ratings, prizes and files are all read from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from scorekeeper.core.ranking import TWELFTHS, WinLoss, game_record
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import SitOutKind
from scorekeeper.tournament.rounds import Match, SitOut
from scorekeeper.tournament.settings import Settings

# A walkover is the win over an opponent who forfeits. `unplayed` is paired and without a result yet.
ScorecardLineKind = Literal["game", "unplayed", "bye", "walkover", "forfeit", "absence"]


# Not frozen, because a large event's standings build thousands of these, and a frozen one takes four times as long.
@dataclass(slots=True)
class ScorecardLine:
    """One player's round. `margin` is the true one; `record` is what it adds to the standings, under the cap."""

    round: int
    kind: ScorecardLineKind
    record: WinLoss
    margin: int = 0
    opponent: int | None = None
    match: Match | None = None
    score: int = 0
    against: int = 0

    @property
    def started(self) -> bool | None:
        """Whether the player went first, or None if that is not known or there is no game."""
        if self.match is None or self.match.starter is None or self.match.forfeited:
            return None
        return self.match.starter != self.opponent


def division_scorecards(event: Event, division_id: int, after: int | None = None) -> dict[int, list[ScorecardLine]]:
    """Return each entrant's lines, for the published rounds up to `after`."""
    division = event.division(division_id)
    cards: dict[int, list[ScorecardLine]] = {entrant.id: [] for entrant in division.entrants}
    for round_, plan in zip(division.published[:after], division.plan, strict=False):
        for match in round_.matches:
            lines = _match_lines(event.settings, round_.number, match, plan.cap)
            for entrant, line in zip(match.entrants, lines, strict=True):
                cards[entrant].append(line)
        for each in round_.sit_outs:
            cards[each.entrant].append(_sit_out_line(event.settings, round_.number, each, plan.cap))
    return cards


def running_records(card: Sequence[ScorecardLine]) -> list[WinLoss]:
    """Return the player's total after each line of a card."""
    return list(accumulate(line.record for line in card))


def games_played(card: Sequence[ScorecardLine]) -> list[ScorecardLine]:
    """Return the lines that were really played, without byes, forfeits and games still to come."""
    return [line for line in card if line.kind == "game"]


def _match_lines(settings: Settings, number: int, match: Match, cap: int | None) -> Iterator[ScorecardLine]:
    """Yield a line for each of a match's entrants, in their order."""
    result = match.result
    for side, entrant in enumerate(match.entrants):
        opponent = match.entrants[1 - side]
        if result is None:
            yield ScorecardLine(number, "unplayed", WinLoss(), 0, opponent, match)
        elif result.scores:
            score = result.scores[side]
            against = result.scores[1 - side]
            record = game_record(_capped(score - against, cap), result.winner == entrant if result.winner else None)
            yield ScorecardLine(number, "game", record, score - against, opponent, match, score, against)
        elif entrant in result.forfeited:
            margin = settings.forfeit_spread
            yield ScorecardLine(number, "forfeit", _awarded("forfeit", margin, cap), margin, opponent, match)
        else:
            margin = settings.bye_spread
            yield ScorecardLine(number, "walkover", _awarded("bye", margin, cap), margin, opponent, match)


def _sit_out_line(settings: Settings, number: int, sit_out: SitOut, cap: int | None) -> ScorecardLine:
    if sit_out.pending:
        return ScorecardLine(number, "unplayed", WinLoss())
    margin = settings.spread_for(sit_out.kind) if sit_out.spread is None else sit_out.spread
    return ScorecardLine(number, sit_out.kind, _awarded(sit_out.kind, margin, cap), margin)


def _awarded(kind: SitOutKind, margin: int, cap: int | None) -> WinLoss:
    """Return what a round without a game counts as: a bye is a win, a forfeit a loss, and an absence neither."""
    return WinLoss(
        won=TWELFTHS if kind == "bye" else 0,
        lost=TWELFTHS if kind == "forfeit" else 0,
        margin=TWELFTHS * _capped(margin, cap),
    )


def _capped(margin: int, cap: int | None) -> int:
    return margin if cap is None else max(-cap, min(cap, margin))
