"""The Gibson rule: who is out of whose reach."""

from collections.abc import Sequence
from itertools import islice

from scorekeeper.tournament.reports.prizes import contest_of, is_eligible
from scorekeeper.tournament.reports.standings import Standing
from scorekeeper.tournament.settings import Gibson, Prize


def _out_of_reach(leader: Standing, chaser: Standing, gibson: Gibson, rounds_left: int) -> bool:
    lead = leader.wins - chaser.wins
    return lead > rounds_left or (
        lead == rounds_left and leader.spread - chaser.spread >= gibson.threshold(rounds_left)
    )


def clinched(table: Sequence[Standing], gibson: Gibson, rounds_left: int) -> list[int]:
    """Those who are sure of one of the first places, whatever happens."""
    return [
        row.entrant.id
        for row in table[: gibson.places]
        if len(table) > gibson.places
        and sum(not _out_of_reach(row, rival, gibson, rounds_left) for rival in table if rival is not row)
        < gibson.places
    ]


def out_of_prizes(table: Sequence[Standing], gibson: Gibson, rounds_left: int, prizes: Sequence[Prize]) -> set[int]:
    """Those who can no longer reach a place that qualifies, or that has a prize overall or in their class."""
    by_rank = [Prize(place=gibson.places), *(prize for prize in prizes if prize.kind in ("place", "class"))]
    lowest = {contest_of(prize): prize for prize in sorted(by_rank, key=lambda prize: prize.place)}
    out = {row.entrant.id for row in table}
    for prize in lowest.values():
        rivals = [row for row in table if is_eligible(prize, row.entrant)]
        for index, row in enumerate(rivals):
            ahead = (each for each in rivals[:index] if _out_of_reach(each, row, gibson, rounds_left))
            if len(list(islice(ahead, prize.place))) < prize.place:
                out.discard(row.entrant.id)
    return out
