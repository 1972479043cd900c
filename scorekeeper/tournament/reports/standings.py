"""A division's standings after any round."""

import math
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from scorekeeper.core.ranking import TWELFTHS, Criterion, criterion_by, ranked, total_record
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.remembering import remembered
from scorekeeper.tournament.reports.bracket import KnockoutFinish, knockout_finishes, knockout_stages
from scorekeeper.tournament.reports.scorecards import ScorecardLine, Scorecards, division_scorecards, games_played
from scorekeeper.tournament.rounds import Basis


@dataclass(frozen=True)
class Standing:
    """One line of the standings."""

    rank: int
    entrant: Entrant
    number: int
    wins: float
    losses: float
    spread: int  # Under the caps.
    true_spread: int  # Without them.
    games: int
    total_points: int
    buchholz: float
    head_to_head: float | None  # None unless that tiebreak was used.
    decided_by: str | None  # `knockout`, `wins`, `losses` or the tiebreak that settled the place. None if shared.
    last: ScorecardLine | None
    next: ScorecardLine | None
    finish: KnockoutFinish | None = None  # How far the player has got in a knockout, which outranks any record.


def division_standings(
    event: Event, division_id: int, after: int | None = None, *, byes: bool = True
) -> list[Standing]:
    """Return the standings after a round, or as they are now. Without `byes`, only games really played count."""
    return list(_standings(event, division_id, len(event.division(division_id).published[:after]), byes))


@remembered
def _standings(event: Event, division_id: int, after: int, byes: bool) -> Sequence[Standing]:
    division = event.division(division_id)
    # The cards are read one round further, for each player's next opponent, and that round is then taken off them.
    cards = division_scorecards(event, division_id, after + 1)
    upcoming = {entrant: card.pop() for entrant, card in cards.items() if card and card[-1].round > after}
    played = {entrant: games_played(card) for entrant, card in cards.items()}
    counted = cards if byes else played
    records = {entrant: total_record(line.record for line in card) for entrant, card in counted.items()}
    points = {entrant: sum(line.score for line in card) for entrant, card in played.items()}
    buchholz = {id_: sum(records[line.opponent].won for line in played[id_] if line.opponent) for id_ in played}
    head_to_head: dict[int, float] = {}
    finishes = knockout_finishes(knockout_stages(division, cards, after))

    def wins_among(level: Sequence[int]) -> list[float]:
        head_to_head.update(_wins_between(level, played))
        return [head_to_head.get(entrant, 0) for entrant in level]

    criteria: list[Criterion[int]] = [
        criterion_by("knockout", lambda entrant: -finishes[entrant].place if entrant in finishes else -math.inf),
        criterion_by("wins", lambda entrant: records[entrant].won),
        criterion_by("losses", lambda entrant: -records[entrant].lost),
        criterion_by("spread", lambda entrant: records[entrant].margin),
        criterion_by("total-points", lambda entrant: points[entrant]),
        criterion_by("buchholz", lambda entrant: buchholz[entrant]),
        Criterion("head-to-head", wins_among),
    ]
    by_name = {criterion.name: criterion for criterion in criteria}
    # Players who share a rank are listed by rating, then by number.
    entrants = {entrant.id: entrant for entrant in sorted(division.entrants, key=lambda entrant: -entrant.rating)}
    order = [*(["knockout"] if finishes else []), "wins", "losses", *event.settings.order]
    rows = []
    for placed in ranked(entrants, [by_name[name] for name in order]):
        id_ = placed.item
        row = Standing(
            rank=placed.rank,
            entrant=entrants[id_],
            number=division.numbers[id_],
            wins=records[id_].wins,
            losses=records[id_].losses,
            spread=records[id_].margin // TWELFTHS,
            true_spread=sum(line.margin + line.penalty for line in counted[id_]),
            games=records[id_].games,
            total_points=points[id_],
            buchholz=buchholz[id_] / TWELFTHS,
            head_to_head=head_to_head.get(id_),
            decided_by=placed.decided_by,
            last=next((line for line in reversed(counted[id_]) if line.kind != "unplayed"), None),
            next=next((line for line in cards[id_] if line.kind == "unplayed"), upcoming.get(id_)),
            finish=finishes.get(id_),
        )
        rows.append(row)
    return rows


def _wins_between(level: Sequence[int], played: Scorecards) -> dict[int, float]:
    """Return each one's wins against the others, or nothing unless all of them have met equally often."""
    met = {entrant: Counter(line.opponent for line in played[entrant]) for entrant in level}
    meetings = (met[one][other] for one, other in combinations(level, 2))
    first = next(meetings, 0)
    if not first or any(count != first for count in meetings):
        return {}
    return {each: total_record(line.record for line in played[each] if line.opponent in met).wins for each in level}


@remembered
def standings_basis(division: Division, after: int) -> Basis:
    """Return a mark that changes when a result up to a round does. Rounds store it, so its make-up must stay."""
    facts: list[object] = []
    for round_, plan in zip(division.published[:after], division.plan, strict=False):
        ended = [(match, match.result) for match in round_.matches if match.result]
        results = [(match.entrants, result.scores, result.forfeited, match.winner) for match, result in ended]
        # A latecomer's missed rounds are left out, since they move nobody else.
        sit_outs = [(out.entrant, out.kind, out.spread) for out in round_.sit_outs if out.fixed or out.kind == "bye"]
        facts.append((plan.cap, sorted(results), sorted(sit_outs)))
    facts += [(each.id, each.entrants, each.spread) for each in division.rulings if each.spread and each.round <= after]
    return Basis(after, zlib.crc32(repr(facts).encode()))
