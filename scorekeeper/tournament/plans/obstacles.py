"""Why a plan cannot be played, with the way out."""

from collections.abc import Sequence

from scorekeeper.core.phrases import counted
from scorekeeper.tournament.event import Division, Entrant
from scorekeeper.tournament.pairing.quads import FEWEST_FOR_QUADS, QUADS_ROUNDS, most_of_one_team
from scorekeeper.tournament.pairing.systems import KNOCKOUT, QUADS, ROUND_ROBIN, SYSTEMS, TEAM_ROUND_ROBIN
from scorekeeper.tournament.phrases import listed
from scorekeeper.tournament.plans.shape import knockout_size, runs_of, stage_lengths, stages_needed, team_sizes
from scorekeeper.tournament.settings import RoundPlan


def plan_obstacle(division: Division, plan: Sequence[RoundPlan], *, keep_apart: bool = False) -> str | None:
    """Return why the rest of a plan cannot be played, or None. Until there are players, any number of them will do."""
    for run in runs_of(plan):
        if run[-1] >= division.next_round:
            # Once a run has begun, it copes with whoever comes and goes.
            field = division.expected if run[0] >= division.next_round else ()
            if obstacle := _rounds_obstacle(plan, run) or _planned_field_obstacle(plan, run[0], field):
                return obstacle
            if keep_apart and (obstacle := _apart_obstacle(plan[run[0] - 1].system, field)):
                return obstacle
    return None


def field_obstacle(system: str, plan: Sequence[RoundPlan], first: int, field: Sequence[Entrant]) -> str | None:
    """Return why these players cannot begin a system in the round `first`, or None."""
    if system == QUADS.name and len(field) < FEWEST_FOR_QUADS:
        return f"Quads need {FEWEST_FOR_QUADS} players or more. Add players, or choose a round robin."
    if system == TEAM_ROUND_ROBIN.name:
        return _teams_obstacle(field)
    if system == KNOCKOUT.name:
        size = knockout_size(plan, first, len(field))
        if size < 2:
            return "A knockout needs two players or more. Add players first."
        if stages_needed(size) > len(stage_lengths(plan, first)):
            return _knockout_length(plan, first, size)
    return None


def _apart_obstacle(system: str, field: Sequence[Entrant]) -> str | None:
    """Return why a system with a schedule cannot keep these players from their team-mates."""
    team, size = max(team_sizes(field).items(), key=lambda each: each[1], default=("", 0))
    if system == QUADS.name and size > (most := most_of_one_team(len(field))):
        why = f"Quads of {len(field)} can keep apart only {most} of one team, and {team} has {size}"
    elif system == ROUND_ROBIN.name and size > 1:
        why = "In a round robin everyone meets everyone, team-mates too"
    else:
        return None
    return f"{why}. Choose Swiss or a team round robin, or do not keep team-mates apart."


def _planned_field_obstacle(plan: Sequence[RoundPlan], first: int, field: Sequence[Entrant]) -> str | None:
    """Return what `field_obstacle` does, or that a knockout would be over with rounds to spare."""
    if not field:
        return None
    system = plan[first - 1].system
    obstacle = field_obstacle(system, plan, first, field)
    if system == KNOCKOUT.name and not obstacle:
        size = knockout_size(plan, first, len(field))
        if stages_needed(size) < len(stage_lengths(plan, first)):
            return _knockout_length(plan, first, size)
    return obstacle


def _rounds_obstacle(plan: Sequence[RoundPlan], run: range) -> str | None:
    """Return why a run cannot be played by any players."""
    first = plan[run[0] - 1]
    if first.system == QUADS.name and len(run) % QUADS_ROUNDS:
        planned = f"the plan has {len(run)}, from round {run[0]}"
        return f"Quads take three rounds at a time, and {planned}. Plan three, or pair the odd rounds by Swiss."
    if first.system != KNOCKOUT.name:
        return None
    if first.cut and (first.cut < 2 or first.cut.bit_count() > 1):
        return f"A knockout cannot be cut to {first.cut}. Choose 2, 4, 8, 16 or another power of two."
    lengths = stage_lengths(plan, run[0])
    if short := sum(lengths) - len(run):
        return (
            f"The knockout's last ties are of {lengths[-1]} games. Add {counted(short, 'round')}, or play fewer games."
        )
    if first.cut and stages_needed(first.cut) != len(lengths):
        return _knockout_length(plan, run[0], first.cut)
    for others in (SYSTEMS[name] for number in run if (name := plan[number - 1].others)):
        if others.by_schedule or others is KNOCKOUT:
            return f"'{others.label}' cannot pair those who are out of a knockout, who change each round. Choose Swiss."
    return None


def _knockout_length(plan: Sequence[RoundPlan], first: int, size: int) -> str:
    lengths = stage_lengths(plan, first)
    needed = stages_needed(size)
    rounds = sum(lengths[:needed]) + max(0, needed - len(lengths)) * lengths[-1]
    takes = f"A knockout of {size} takes {counted(rounds, 'round')}, and the plan gives it {sum(lengths)}."
    if needed > len(lengths):
        return f"{takes} Plan {rounds}, or cut the field to {1 << len(lengths)}."
    cut_is_too_wide = (plan[first - 1].cut or 0) > 1 << needed
    return f"{takes} Plan {rounds}, with a cut of {1 << needed}." if cut_is_too_wide else f"{takes} Plan {rounds}."


def _teams_obstacle(field: Sequence[Entrant]) -> str | None:
    way_out = "or choose Swiss and keep team-mates apart"
    if teamless := [entrant.name for entrant in field if not entrant.team]:
        return f"A team round robin needs everyone in a team. Give a team to {listed(teamless, 5)}, {way_out}."
    sizes = team_sizes(field)
    if len(sizes) < 2:
        return "A team round robin needs two teams or more. Enter another, or choose a round robin."
    smallest, largest = min(sizes, key=lambda team: sizes[team]), max(sizes, key=lambda team: sizes[team])
    if sizes[largest] - sizes[smallest] > 1:
        unequal = f"{largest} has {sizes[largest]} and {smallest} has {sizes[smallest]}"
        return f"In a team round robin the teams may differ by one player, but {unequal}. Even them out, {way_out}."
    return None
