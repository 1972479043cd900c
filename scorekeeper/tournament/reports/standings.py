"""A division's standings after any round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from scorekeeper.core.ranking import TWELFTHS, Criterion, criterion_by, ranked, total_record
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards, games_played


@dataclass(frozen=True)
class Standing:
    """One line of the standings. `spread` is under the caps, and `true_spread` without them.

    `decided_by` is `wins`, `losses` or the tiebreak that settled the place, and None for a shared one.
    `head_to_head` has a value only where that tiebreak was used. `last` and `next` are lines of the scorecard.
    """

    rank: int
    entrant: Entrant
    number: int
    wins: float
    losses: float
    spread: int
    true_spread: int
    games: int
    total_points: int
    buchholz: float
    head_to_head: float | None
    decided_by: str | None
    last: ScorecardLine | None
    next: ScorecardLine | None


def division_standings(event: Event, division: int, after: int | None = None, *, byes: bool = True) -> list[Standing]:
    """The standings after a round, or as they are now. Without `byes`, only games really played count.

    Players who share a rank are listed by rating, then by number.
    """
    group = event.division(division)
    after = len(group.published) if after is None else after
    whole = division_scorecards(event, division, after + 1)
    upcoming = {entrant: card.pop() for entrant, card in whole.items() if card and card[-1].round > after}
    played = {entrant: games_played(card) for entrant, card in whole.items()}
    cards = whole if byes else played
    records = {entrant: total_record(line.record for line in card) for entrant, card in cards.items()}
    points = {entrant: sum(line.score for line in card) for entrant, card in played.items()}
    buchholz = {
        entrant: sum(records[line.opponent].won for line in card if line.opponent) / TWELFTHS
        for entrant, card in played.items()
    }
    between: dict[int, float] = {}

    def head_to_head(level: Sequence[int]) -> list[float]:
        between.update(_wins_between(level, played))
        return [between.get(entrant, 0) for entrant in level]

    criteria: list[Criterion[int]] = [
        criterion_by("wins", lambda entrant: records[entrant].won),
        criterion_by("losses", lambda entrant: -records[entrant].lost),
        criterion_by("spread", lambda entrant: records[entrant].margin),
        criterion_by("total-points", points.__getitem__),
        criterion_by("buchholz", buchholz.__getitem__),
        Criterion("head-to-head", head_to_head),
    ]
    order = [each for name in ("wins", "losses", *event.settings.order) for each in criteria if each.name == name]
    entrants = {entrant.id: entrant for entrant in sorted(group.entrants, key=lambda entrant: -entrant.rating)}
    return [
        Standing(
            rank=placed.rank,
            entrant=entrants[id_],
            number=group.numbers[id_],
            wins=records[id_].wins,
            losses=records[id_].losses,
            spread=records[id_].margin // TWELFTHS,
            true_spread=sum(line.margin for line in cards[id_]),
            games=records[id_].games,
            total_points=points[id_],
            buchholz=buchholz[id_],
            head_to_head=between.get(id_),
            decided_by=placed.decided_by,
            last=next((line for line in reversed(cards[id_]) if line.kind != "unplayed"), None),
            next=next((line for line in whole[id_] if line.kind == "unplayed"), upcoming.get(id_)),
        )
        for placed in ranked(entrants, order)
        for id_ in [placed.item]
    ]


def _wins_between(level: Sequence[int], played: Mapping[int, list[ScorecardLine]]) -> dict[int, float]:
    """Each one's wins against the others, or nothing unless all of them have met equally often."""
    met = {entrant: Counter(line.opponent for line in played[entrant]) for entrant in level}
    meetings = (met[one][other] for one, other in combinations(level, 2))
    first = next(meetings, 0)
    if not first or any(count != first for count in meetings):
        return {}
    return {each: total_record(line.record for line in played[each] if line.opponent in met).wins for each in level}
