"""The Gibson rule: who can no longer be caught, and who can no longer win a prize."""

from collections.abc import Sequence
from itertools import islice

from scorekeeper.tournament.reports.prizes import contest_of, is_eligible
from scorekeeper.tournament.reports.standings import Standing
from scorekeeper.tournament.settings import Gibson, Prize


def clinched(standings: Sequence[Standing], gibson: Gibson, rounds_left: int) -> list[int]:
    """Return the entrants who are sure of one of the places that qualify, whatever happens."""
    if len(standings) <= gibson.places:
        return []
    sure = []
    for row in standings[: gibson.places]:
        rivals = [each for each in standings if each is not row and not _out_of_reach(row, each, gibson, rounds_left)]
        if len(rivals) < gibson.places:
            sure.append(row.entrant.id)
    return sure


def out_of_prizes(standings: Sequence[Standing], gibson: Gibson, rounds_left: int, prizes: Sequence[Prize]) -> set[int]:
    """Return the entrants who can reach no place that qualifies, nor one with a prize overall or in their class."""
    by_rank = [Prize(place=gibson.places), *(prize for prize in prizes if prize.kind in ("place", "class"))]
    lowest_of_each_contest = {contest_of(prize): prize for prize in sorted(by_rank, key=lambda prize: prize.place)}
    out = {row.entrant.id for row in standings}
    for prize in lowest_of_each_contest.values():
        rivals = [row for row in standings if is_eligible(prize, row.entrant)]
        for index, row in enumerate(rivals):
            safely_ahead = (each for each in rivals[:index] if _out_of_reach(each, row, gibson, rounds_left))
            if len(list(islice(safely_ahead, prize.place))) < prize.place:
                out.discard(row.entrant.id)
    return out


def _out_of_reach(leader: Standing, chaser: Standing, gibson: Gibson, rounds_left: int) -> bool:
    lead = leader.wins - chaser.wins
    if lead == rounds_left:
        return leader.spread - chaser.spread >= gibson.threshold(rounds_left)
    return lead > rounds_left
