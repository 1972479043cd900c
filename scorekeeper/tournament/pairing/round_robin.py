"""A round robin's schedule: one seat stays and the rest rotate."""

from collections.abc import Sequence

from scorekeeper.tournament.errors import NoPairingError
from scorekeeper.tournament.event import Division
from scorekeeper.tournament.pairing.pool import Draw, Pairs, Pool, best_matching
from scorekeeper.tournament.rounds import Round, Schedule

EMPTY = 0


def rounds_needed(players: int, cycles: int = 1) -> int:
    """How many rounds it takes for everyone to meet `cycles` times."""
    return cycles * (players - 1 + players % 2) if players > 1 else 0


def scheduled_pairs(schedule: Schedule) -> Pairs:
    """The pairs of one step, the starter first. Every second cycle reverses the starts."""
    seats, rotating = schedule.seats, len(schedule.seats) - 1
    cycle, step = divmod(schedule.step, rotating)
    pairs = []
    for away in range((rotating + 1) // 2):
        one, other = seats[(step + away) % rotating], seats[(step - away) % rotating if away else -1]
        pairs.append((one, other) if ((away or step) + cycle) % 2 else (other, one))
    return pairs


def next_schedule(division: Division, players: Sequence[int]) -> Schedule:
    """The step after the last one played, or the first of a new schedule for `players`, who come best first."""
    rounds = division.published
    fresh = Schedule((*reversed(players), *[EMPTY] * (len(players) % 2)), 0)
    known = [(each.number, each.schedule) for each in rounds if each.schedule] or _begun_on_paper(division, fresh)
    if not known:
        return fresh
    number, last = known[-1]
    seats, step = last.seats, last.step + 1
    # Steps that were paired by other means since then are not played twice.
    for round_ in rounds[number:]:
        step += _follows(round_, Schedule(seats, step))
    newcomers = [player for player in players if player not in seats]
    if newcomers and step % (len(seats) - 1) == 0:
        return fresh
    return Schedule(tuple(seat or (newcomers.pop(0) if newcomers else EMPTY) for seat in seats), step)


def _follows(round_: Round, schedule: Schedule) -> bool:
    return {frozenset(match.entrants) for match in round_.matches} <= set(map(frozenset, scheduled_pairs(schedule)))


def _begun_on_paper(division: Division, fresh: Schedule) -> list[tuple[int, Schedule]]:
    """A schedule whose first step is round 1, if that was planned as a round robin and paired by other means."""
    if not division.published or division.plan[0].system != "round-robin":
        return []
    first = division.published[0]
    pairs = [(each.entrant, EMPTY) for each in first.byes[:1]]
    pairs += [(one := each.starter or each.entrants[0], each.opponent(one)) for each in first.matches]
    if 2 * len(pairs) != len(fresh.seats):
        return []
    places = scheduled_pairs(Schedule(tuple(range(len(fresh.seats))), 0))
    if first.byes:
        pairs[0] = pairs[0][::-1]
    seated = {
        place: each for two, pair in zip(places, pairs, strict=True) for place, each in zip(two, pair, strict=True)
    }
    return [(1, Schedule(tuple(seated[place] for place in sorted(seated)), 0))]


def round_robin(pool: Pool) -> Draw:
    """The scheduled pairs. Whoever lacks their opponent has a bye, unless a latecomer without a seat needs a game."""
    if pool.schedule is None:
        raise ValueError("A round robin needs its schedule.")
    place = {player: index for index, player in enumerate(pool.players)}
    pairs = [pair for pair in scheduled_pairs(pool.schedule) if pair[0] in place and pair[1] in place]
    paired = {player for pair in pairs for player in pair}
    free = [player for player in pool.players if player not in paired]
    late = set(free) - set(pool.schedule.seats)
    edges = [
        (i, j, len({free[i], other} & late))
        for j, other in enumerate(free)
        for i in range(j)
        if {free[i], other} & late and other not in pool.barred[free[i]]
    ]
    for i, j in best_matching(len(free), edges):
        one, other = free[i], free[j]
        pairs.append((other, one) if pool.history.starter(one, other) == other else (one, other))
        paired |= {one, other}
    if late - paired:
        raise NoPairingError(
            "The round robin's schedule is full, and nobody is free to play a latecomer. Pair this round by another "
            "system, such as Swiss, or give the latecomer an absence."
        )
    pairs.sort(key=lambda pair: min(map(place.__getitem__, pair)))
    return Draw(pairs, [player for player in free if player not in paired], pool.schedule)
