"""Who wins which prize."""

from collections.abc import Sequence

from scorekeeper.core.names import name_key
from scorekeeper.tournament.event import Division, Entrant
from scorekeeper.tournament.reports.scorecards import ScorecardLine
from scorekeeper.tournament.rounds import HighWord
from scorekeeper.tournament.settings import Prize


def contest_of(prize: Prize) -> tuple[object, ...]:
    """What the prizes for the several places of one contest have in common."""
    return prize.kind, name_key(prize.prize_class), prize.below


def is_eligible(prize: Prize, entrant: Entrant) -> bool:
    in_class = not prize.prize_class or name_key(prize.prize_class) == name_key(entrant.prize_class)
    return in_class and (prize.below is None or entrant.rating < prize.below)


def division_high_words(division: Division) -> list[HighWord]:
    """Every high word on record, best first."""
    found = [high for round_ in division.published for match in round_.matches for high in match.high_words]
    return sorted([*found, *filter(None, [division.high_word])], key=lambda high: -high.points)


def count_bingos(entrant: int, card: Sequence[ScorecardLine]) -> int:
    matches = [line.match for line in card if line.match]
    return sum(match.bingos[match.entrants.index(entrant)] for match in matches if match.bingos)
