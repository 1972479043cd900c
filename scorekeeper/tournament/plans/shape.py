"""How a plan's rounds belong together. A run is the rounds in a row that have one system."""

from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile

from scorekeeper.tournament.event import Division, Entrant
from scorekeeper.tournament.reports.teams import by_team
from scorekeeper.tournament.rounds import Round
from scorekeeper.tournament.settings import RoundPlan


def runs_of(plan: Sequence[RoundPlan]) -> list[range]:
    """Return the numbers of the rounds of each run."""
    by_system = groupby(range(1, len(plan) + 1), key=lambda number: plan[number - 1].system)
    return [range(numbers[0], numbers[-1] + 1) for numbers in (list(run) for _, run in by_system)]


def run_at(plan: Sequence[RoundPlan], number: int) -> range:
    return next(run for run in runs_of(plan) if number in run)


def rounds_before(division: Division, system: str) -> list[Round]:
    """Return the rounds in a row, up to the latest published, that were planned for a system or paired by it."""

    def belongs(round_: Round) -> bool:
        return system in (round_.system, division.plan[round_.number - 1].system)

    return list(takewhile(belongs, reversed(division.published)))[::-1]


def stage_lengths(plan: Sequence[RoundPlan], first: int) -> list[int]:
    """Return the games of each stage of a knockout that begins in a round. The last may not fit into its run."""
    lengths: list[int] = []
    while first + sum(lengths) in run_at(plan, first):
        lengths.append(plan[first + sum(lengths) - 1].games)
    return lengths


def stages_needed(players: int) -> int:
    return (players - 1).bit_length()


def knockout_size(plan: Sequence[RoundPlan], first: int, players: int) -> int:
    """Return how many begin a knockout. With no cut: everyone in round 1, and later as many as its rounds allow."""
    room = players if first == 1 else 1 << len(stage_lengths(plan, first))
    return min(players, plan[first - 1].cut or room)


def team_sizes(entrants: Iterable[Entrant]) -> dict[str, int]:
    return {team: len(members) for team, members in by_team(entrants).items()}
