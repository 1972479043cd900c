"""A round robin of teams. In each meeting of two teams, every member plays every opposing member in turn."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain
from statistics import mean

from scorekeeper.tournament.pairing import round_robin
from scorekeeper.tournament.pairing.pool import Draw, Pairs, Pool
from scorekeeper.tournament.pairing.seats import seated_draw, with_newcomers
from scorekeeper.tournament.rounds import EMPTY, Schedule


def team_rounds_needed(team_sizes: Collection[int]) -> int:
    """Return how many rounds it takes for everyone to meet everyone of the other teams once."""
    return round_robin.rounds_needed(len(team_sizes)) * max(team_sizes, default=0)


def team_round_robin(pool: Pool) -> Draw:
    """Return the scheduled pairs. Whoever lacks their opponent has a bye, unless a latecomer needs a game."""
    schedule = _next_schedule(pool)
    latecomers = set(pool.players) - set(schedule.seats)
    draw = seated_draw(replace(pool, keep_apart=True), schedule, _scheduled_pairs(schedule), latecomers)
    return replace(draw, first_starts=True)


def _teams(schedule: Schedule) -> list[Sequence[int]]:
    size = schedule.team_size
    return [schedule.seats[start : start + size] for start in range(0, len(schedule.seats), size)]


def _scheduled_pairs(schedule: Schedule) -> Pairs:
    """Return the pairs of one step, the starter first. The two teams of a meeting take turns to start."""
    teams = _teams(schedule)
    meeting, turn = divmod(schedule.step, schedule.team_size)
    pairs: Pairs = []
    for one, other in round_robin.scheduled_pairs(Schedule(tuple(range(len(teams))), meeting)):
        home, away = teams[one], (*teams[other][turn:], *teams[other][:turn])
        pairs += zip(away, home, strict=True) if turn % 2 else zip(home, away, strict=True)
    return pairs


def _next_schedule(pool: Pool) -> Schedule:
    """Return the step that is due. A latecomer takes a seat of their team that is empty, or that a leaver had."""
    last = next((each for each in reversed(pool.run) if each.schedule and each.schedule.team_size), None)
    if last is None or last.schedule is None:
        return _new_schedule(pool, step=len(pool.run))
    schedule = replace(last.schedule, step=last.schedule.step + pool.round_number - last.number)
    seats: list[int] = []
    for team in _teams(schedule):
        name = next((pool.teams.get(seat) for seat in team if seat), None)
        members = [each for each in pool.by_rating if name and pool.teams.get(each) == name]
        unseated = [each for each in members if each not in schedule.seats]
        taken = with_newcomers([seat if seat in pool.by_rating else EMPTY for seat in team], unseated)
        seats += [new or old for new, old in zip(taken, team, strict=True)]
    return replace(schedule, seats=tuple(seats))


def _new_schedule(pool: Pool, step: int) -> Schedule:
    """Seat the teams, the strongest last as in any round robin, and each team's members by rating."""
    members = defaultdict(list)
    for player in pool.by_rating:
        if player in pool.teams:
            members[pool.teams[player]].append(player)
    teams = sorted(members.values(), key=lambda team: -mean(map(pool.by_rating.index, team)))
    size = max(map(len, teams))
    if len(teams) % 2:
        teams.append([])
    return Schedule(tuple(chain(*(team + [EMPTY] * (size - len(team)) for team in teams))), step, size)
