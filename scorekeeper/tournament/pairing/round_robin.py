"""A round robin, paired by a schedule in which one seat stays and the rest rotate."""

from dataclasses import replace
from itertools import chain

from scorekeeper.tournament.pairing.pool import Draw, NoPairingError, Pairs, Pool
from scorekeeper.tournament.pairing.seats import seated_draw, with_newcomers
from scorekeeper.tournament.rounds import EMPTY, Round, Schedule


def rounds_needed(players: int) -> int:
    """Return how many rounds it takes for everyone to meet once."""
    if players < 2:
        return 0
    return players if players % 2 else players - 1


def round_robin(pool: Pool) -> Draw | None:
    """Return the scheduled pairs. Whoever lacks their opponent has a bye, unless a latecomer needs a game."""
    schedule = _next_schedule(pool)
    latecomers = set(pool.players) - set(schedule.seats)
    # The tables go by rating and not by the standings, so that a schedule which was printed at the start holds.
    rank = {player: index for index, player in enumerate(pool.by_rating)}
    due = sorted(scheduled_pairs(schedule), key=lambda pair: min(rank.get(seat, len(rank)) for seat in pair))
    draw = seated_draw(pool, schedule, due, latecomers)
    if latecomers.intersection(draw.byes):
        raise NoPairingError(
            "The round robin's schedule is full, and nobody is free to play a latecomer. Pair this round by another "
            "system, such as Swiss, or give the latecomer an absence."
        )
    return None if any(pool.kept_apart(*pair) for pair in draw.pairs) else replace(draw, first_starts=True)


def scheduled_pairs(schedule: Schedule) -> Pairs:
    """Return the pairs of one step, the starter first. Every second cycle reverses the starts."""
    *rotating, staying = schedule.seats
    cycle, step = divmod(schedule.step, len(rotating))
    pairs = [(rotating[step], staying) if step % 2 else (staying, rotating[step])]
    for distance in range(1, len(schedule.seats) // 2):
        ahead = rotating[(step + distance) % len(rotating)]
        behind = rotating[(step - distance) % len(rotating)]
        pairs.append((ahead, behind) if distance % 2 else (behind, ahead))
    return [(second, first) for first, second in pairs] if cycle % 2 else pairs


def _next_schedule(pool: Pool) -> Schedule:
    """Return the step after the last one played, or the first step of a new schedule."""
    empty_seats = [EMPTY] if len(pool.by_rating) % 2 else []
    fresh = Schedule((*reversed(pool.by_rating), *empty_seats), 0)
    rounds = pool.history.rounds
    scheduled = {
        each.number: each.schedule for each in rounds if each.schedule and each.system in (None, "round-robin")
    }
    number = max(scheduled, default=1)
    played = scheduled.get(number)
    if played is None and rounds and pool.began_by_schedule:
        played = _schedule_beginning_with(rounds[0], len(fresh.seats))
    if played is None:
        return fresh
    step = played.step + 1
    # Steps that were paired by other means since then are not played twice.
    for round_ in rounds[number:]:
        due = set(map(frozenset, scheduled_pairs(Schedule(played.seats, step))))
        if all(frozenset(match.entrants) in due for match in round_.matches):
            step += 1
    newcomers = [player for player in pool.by_rating if player not in played.seats]
    if newcomers and step % rounds_needed(len(played.seats)) == 0:
        return fresh
    return Schedule(with_newcomers(played.seats, newcomers), step)


def _schedule_beginning_with(round_: Round, size: int) -> Schedule | None:
    """Return a schedule of `size` seats whose first step is a round that was paired by other means, if one fits."""
    pairs = [(EMPTY, round_.byes[0].entrant)] if round_.byes else []
    for match in round_.matches:
        starter = match.starter or match.entrants[0]
        pairs.append((starter, match.opponent(starter)))
    if 2 * len(pairs) != size:
        return None
    seat_pairs = scheduled_pairs(Schedule(tuple(range(size)), 0))
    seated = dict(zip(chain(*seat_pairs), chain(*pairs), strict=True))
    return Schedule(tuple(seated[seat] for seat in range(size)), 0)
