"""Scorecards: what each round was for each player. Standings, ratings, prizes and files are all read from them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from scorekeeper.core.ranking import TWELFTHS, WinLoss, game_record, total_record
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import SitOutKind
from scorekeeper.tournament.rounds import Match, SitOut
from scorekeeper.tournament.settings import Settings

# A walkover is the win over an opponent who forfeits. `unplayed` is paired and without a result yet.
ScorecardLineKind = Literal["game", "unplayed", "bye", "walkover", "forfeit", "absence"]


class ScorecardLine(NamedTuple):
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
        """Whether the player went first; None if that is not known, or if there is no game."""
        if self.match is None or self.match.starter is None or self.match.forfeited:
            return None
        return self.match.starter != self.opponent


def division_scorecards(event: Event, division: int, after: int | None = None) -> dict[int, list[ScorecardLine]]:
    """Each entrant's lines, for the published rounds up to `after`."""
    group = event.division(division)
    cards: dict[int, list[ScorecardLine]] = {entrant.id: [] for entrant in group.entrants}
    for round_, plan in zip(group.published[:after], group.plan, strict=False):
        for match in round_.matches:
            lines = _match_lines(event.settings, round_.number, match, plan.cap)
            for entrant, line in zip(match.entrants, lines, strict=True):
                cards[entrant].append(line)
        for each in round_.sit_outs:
            cards[each.entrant].append(_sit_out_line(event.settings, round_.number, each, plan.cap))
    return cards


def running_records(card: Sequence[ScorecardLine]) -> list[WinLoss]:
    """The record after each line of a card."""
    return list(accumulate((line.record for line in card), lambda so_far, each: total_record([so_far, each])))


def games_played(card: Sequence[ScorecardLine]) -> list[ScorecardLine]:
    """The lines that were really played."""
    return [line for line in card if line.kind == "game"]


def _capped(margin: int, cap: int | None) -> int:
    return margin if cap is None else max(-cap, min(cap, margin))


def _awarded(kind: SitOutKind, margin: int) -> WinLoss:
    return WinLoss(0, TWELFTHS * (kind == "bye"), TWELFTHS * (kind == "forfeit"), TWELFTHS * margin)


def _sit_out_line(settings: Settings, number: int, sit_out: SitOut, cap: int | None) -> ScorecardLine:
    if sit_out.pending:
        return ScorecardLine(number, "unplayed", WinLoss())
    margin = settings.spread_for(sit_out.kind) if sit_out.spread is None else sit_out.spread
    return ScorecardLine(number, sit_out.kind, _awarded(sit_out.kind, _capped(margin, cap)), margin)


def _match_lines(settings: Settings, number: int, match: Match, cap: int | None) -> Iterator[ScorecardLine]:
    result = match.result
    for side in (0, 1):
        opponent = match.entrants[1 - side]
        if result is None:
            yield ScorecardLine(number, "unplayed", WinLoss(), 0, opponent, match)
        elif result.scores:
            score, against = result.scores[side], result.scores[1 - side]
            record = game_record(_capped(score - against, cap), result.winner != opponent if result.winner else None)
            yield ScorecardLine(number, "game", record, score - against, opponent, match, score, against)
        else:
            kind: SitOutKind = "forfeit" if match.entrants[side] in result.forfeited else "bye"
            margin = settings.spread_for(kind)
            record = _awarded(kind, _capped(margin, cap))
            yield ScorecardLine(number, "walkover" if kind == "bye" else kind, record, margin, opponent, match)
