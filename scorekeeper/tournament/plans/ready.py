"""Ready plans, so that a director need not know the systems by name."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.core.phrases import counted
from scorekeeper.tournament.event import Division
from scorekeeper.tournament.fields import MAX_ROUNDS
from scorekeeper.tournament.pairing import systems
from scorekeeper.tournament.pairing.quads import QUADS_ROUNDS
from scorekeeper.tournament.pairing.round_robin import rounds_needed
from scorekeeper.tournament.pairing.team_round_robin import team_rounds_needed
from scorekeeper.tournament.phrases import how_often
from scorekeeper.tournament.plans.obstacles import plan_obstacle
from scorekeeper.tournament.plans.shape import stages_needed, team_sizes
from scorekeeper.tournament.settings import RoundPlan, new_plan

_FEWEST_FOR_A_CHAMPIONSHIP = 8  # Players. Fewer do better in a round robin.
_MOST_ROUNDS_AFTER_A_ROUND_ROBIN = 3
_WITH_GIBSON = " A leader who cannot be caught decides no other prize (the Gibson rule)."


@dataclass(frozen=True)
class ReadyPlan:
    name: str  # In the API.
    title: str
    description: str
    plan: tuple[RoundPlan, ...]
    gibson: bool = False  # It is meant to be played with the Gibson rule on.


def ready_plans(division: Division, rounds: int) -> list[ReadyPlan]:
    """Return the plans that suit a division before play, best first. Those that need other `rounds` come last.

    If there are teams, the plans that can keep team-mates apart come before those that cannot.
    """
    players = len(division.expected)
    if players < 2 or division.published:
        return []
    offered = [
        *_for_teams(division),
        *_round_robin(players, rounds),
        *_by_standings(players, rounds),
        _knockout(players),
    ]
    playable = [each for each in offered if len(each.plan) <= MAX_ROUNDS and not plan_obstacle(division, each.plan)]

    def drawbacks(ready: ReadyPlan) -> tuple[bool, bool]:
        team_mates_meet = plan_obstacle(division, ready.plan, keep_apart=True) is not None
        return len(ready.plan) != rounds or ready.name == "knockout", team_mates_meet

    return sorted(playable, key=drawbacks)


def _rounds_of(system: systems.PairingSystem, rounds: int) -> tuple[RoundPlan, ...]:
    return new_plan(system.name, rounds)


def _for_teams(division: Division) -> Iterator[ReadyPlan]:
    if rounds := team_rounds_needed(team_sizes(division.expected).values()):
        about = f"Everyone plays everyone from the other teams, and no team-mate. It takes {counted(rounds, 'round')}."
        yield ReadyPlan("teams", "Team against team", about, _rounds_of(systems.TEAM_ROUND_ROBIN, rounds))


def _round_robin(players: int, rounds: int) -> Iterator[ReadyPlan]:
    cycle = rounds_needed(players)
    cycles, spare = divmod(rounds, cycle)
    if cycle == rounds + 1:
        cycles, spare = 1, 0
    if cycles and spare <= _MOST_ROUNDS_AFTER_A_ROUND_ROBIN:
        about = f"A round robin: everyone meets everyone {how_often(cycles)}, in {counted(cycles * cycle, 'round')}."
        if spare:
            about += f" Then first plays second, third plays fourth and so on, for {counted(spare, 'round')}."
        plan = _rounds_of(systems.ROUND_ROBIN, cycles * cycle) + _rounds_of(systems.KING_OF_THE_HILL, spare)
        yield ReadyPlan("round-robin", "Everyone plays everyone", about, plan)


def _by_standings(players: int, rounds: int) -> Iterator[ReadyPlan]:
    if players >= _FEWEST_FOR_A_CHAMPIONSHIP and rounds >= QUADS_ROUNDS + 2:
        about = (
            "Three rounds in groups of four, with no waiting (quads). Then those who can win the same prize meet "
            "(Chew), and in the last round first plays second (king of the hill)."
        )
        yield ReadyPlan("championship", "A rated weekend", about + _WITH_GIBSON, _championship(rounds), gibson=True)
    if players >= _FEWEST_FOR_A_CHAMPIONSHIP and rounds >= QUADS_ROUNDS + 3:
        about = (
            "Quads, Chew and king of the hill. Then the top two play one game for the title, while the rest play on."
        )
        final = RoundPlan(systems.KNOCKOUT.name, repeats=None, cut=2, others=systems.KING_OF_THE_HILL.name)
        plan = (*_championship(rounds - 1), final)
        yield ReadyPlan("final", "A rated weekend with a final", about + _WITH_GIBSON, plan, gibson=True)
    # While nobody has met half of the field, a round without repeats can always be found.
    if 1 < rounds <= players // 2 + 1:
        about = "Those on equal wins meet, and no two twice (Swiss). In the last round first plays second in any case."
        plan = new_plan(systems.SWISS.name, rounds, king_of_the_hill_last=True)
        yield ReadyPlan("swiss", "Winners play winners", about, plan)
    about = "Everyone plays the nearest in the standings whom they have not met (the Australian draw). It never sticks."
    yield ReadyPlan("australian", "Play your neighbour", about, _rounds_of(systems.AUSTRALIAN, rounds))


def _championship(rounds: int) -> tuple[RoundPlan, ...]:
    middle = _rounds_of(systems.CHEW, rounds - QUADS_ROUNDS - 1)
    return _rounds_of(systems.QUADS, QUADS_ROUNDS) + middle + _rounds_of(systems.KING_OF_THE_HILL, 1)


def _knockout(players: int) -> ReadyPlan:
    rounds = stages_needed(players)
    about = f"Seeded by rating, and one loss puts a player out. It takes {counted(rounds, 'round')}."
    return ReadyPlan("knockout", "A knockout", about, _rounds_of(systems.KNOCKOUT, rounds))
