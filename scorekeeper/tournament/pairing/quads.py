"""Quads: three rounds in closed groups of four, and one group of six if two players are over.

A group is a list of seats, best first. A schedule's seats are the groups one after another, any six last.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, permutations

from scorekeeper.tournament.pairing.pool import Draw, Pairs, Pool
from scorekeeper.tournament.pairing.seats import seated_draw, with_newcomers
from scorekeeper.tournament.rounds import EMPTY, History, Round, Schedule

QUADS_ROUNDS = 3
FEWEST_FOR_QUADS = 3

# The seats that meet in each round, by the size of the group.
_MEETINGS = {
    4: (((0, 3), (1, 2)), ((0, 2), (1, 3)), ((0, 1), (2, 3))),
    6: (((0, 1), (2, 3), (4, 5)), ((0, 2), (3, 4), (1, 5)), ((0, 3), (1, 4), (2, 5))),
}

Group = list[int]


def quads(pool: Pool) -> Draw | None:
    """Return the pairs that are due. Those who lack their opponent play each other, so one at most has a bye."""
    step = len(pool.run) % QUADS_ROUNDS
    played = pool.run[len(pool.run) - step :]
    seats = _seats_so_far(pool, played) if played else _new_seats(pool, pool.players)
    if seats is None:
        return None
    met = History(played).met
    due = [(one, other) for one, other in _scheduled_pairs(seats, step) if not met[one][other]]
    draw = seated_draw(pool, Schedule(seats, step), due, need_game=pool.players)
    # If they may not meet, the last tables are broken up, one by one, to give them opponents.
    while len(draw.byes) > 1 and due:
        due.pop()
        draw = seated_draw(pool, Schedule(seats, step), due, need_game=pool.players)
    return None if len(draw.byes) > 1 or any(pool.kept_apart(*pair) for pair in draw.pairs) else draw


def most_of_one_team(players: int) -> int:
    """Return how many team-mates quads can keep apart in a field: one in each group of four, and two in a six."""
    seats = range(players + players % 2)
    return sum(2 if len(group) == 6 else 1 for group in groups_of(seats))


def groups_of(seats: Sequence[int]) -> list[Group]:
    in_fours = len(seats) - 6 if len(seats) % 4 else len(seats)
    if in_fours < 0:
        return []
    fours = [list(seats[start : start + 4]) for start in range(0, in_fours, 4)]
    return [*fours, list(seats[in_fours:])] if len(seats) % 4 else fours


def _pairs_in(group: Sequence[int], step: int) -> Pairs:
    return [(group[one], group[other]) for one, other in _MEETINGS[len(group)][step]]


def _scheduled_pairs(seats: Sequence[int], step: int) -> Pairs:
    return [pair for group in groups_of(seats) for pair in _pairs_in(group, step)]


def _new_seats(pool: Pool, players: Sequence[int]) -> tuple[int, ...] | None:
    """Return the seats for players, best first, or None if team-mates cannot be kept apart."""
    groups = groups_of([*players, EMPTY] if len(players) % 2 else players)
    if not pool.by_rank:
        fours = [group for group in groups if len(group) == 4]
        groups[: len(fours)] = _snaked(list(chain(*fours)))
    if pool.keep_apart and not _part_team_mates(pool, groups, [*players, EMPTY]):
        return None
    return tuple(chain(*groups))


def _snaked(players: Sequence[int]) -> list[Group]:
    """Cut the players into four bands, and deal one of each to every group, turning back after each band."""
    size = len(players) // 4
    first, second, third, fourth = (players[band * size : (band + 1) * size] for band in range(4))
    return [list(group) for group in zip(first, reversed(second), third, reversed(fourth), strict=True)]


def _part_team_mates(pool: Pool, groups: list[Group], ranked: Sequence[int]) -> bool:
    """Swap players, as near in rank as will do, until no team-mates are due to meet. Return whether that worked."""
    rank = {player: index for index, player in enumerate(ranked)}
    places = [(group, seat) for group in groups for seat in range(len(group))]

    def clashes(group: Group) -> Pairs:
        return [pair for step in range(QUADS_ROUNDS) for pair in _pairs_in(group, step) if pool.kept_apart(*pair)]

    def move_away(player: int, group: Group) -> bool:
        seat = group.index(player)
        for other, other_seat in sorted(places, key=lambda place: abs(rank[place[0][place[1]]] - rank[player])):
            before = len(clashes(group) + clashes(other))
            group[seat], other[other_seat] = other[other_seat], group[seat]
            if len(clashes(group) + clashes(other)) < before:
                return True
            group[seat], other[other_seat] = other[other_seat], group[seat]
        return False

    while clashing := [(player, group) for group in groups for pair in clashes(group) for player in reversed(pair)]:
        if not any(move_away(player, group) for player, group in clashing):
            return False
    return True


def _seats_so_far(pool: Pool, played: Sequence[Round]) -> tuple[int, ...]:
    """Return the seats of quads that have begun. Rounds from paper or a file, or changed by hand, show their own."""
    last = played[-1]
    if last.schedule and last.system == "quads":
        seats = with_newcomers(last.schedule.seats, pool.by_rating)
        if len(played) > 1 or _follows(played, seats):
            return seats
    by_rating = _new_seats(pool, pool.by_rating)
    if by_rating and _follows(played, by_rating):
        return by_rating
    return with_newcomers(_seats_fitting(played), pool.by_rating)


def _follows(played: Sequence[Round], seats: Sequence[int]) -> bool:
    for step, round_ in enumerate(played):
        due = set(map(frozenset, _scheduled_pairs(seats, step)))
        if any(frozenset(match.entrants) not in due for match in round_.matches):
            return False
    return True


def _seats_fitting(played: Sequence[Round]) -> tuple[int, ...]:
    """Return seats under which these rounds were the first of quads. Those who fit no group get no seat."""
    rounds = [[*(each.entrants for each in round_.matches), *_bye_pairs(round_)] for round_ in played]
    circles = list(_circles(list(chain(*rounds))))
    if len(rounds) == 1:  # Any two pairs make a group: the top table goes with the bottom one, and so on inwards.
        six = [list(chain(*circles[-3:]))] if len(circles) % 2 else []
        circles = circles[: len(circles) - 3 * len(six)]
        circles = [circles[index] + circles[-1 - index] for index in range(len(circles) // 2)] + six
    met = [set(map(frozenset, pairs)) for pairs in rounds]

    def fits(group: Sequence[int]) -> bool:
        return all(frozenset(pair) in pairs for step, pairs in enumerate(met) for pair in _pairs_in(group, step))

    groups = [next(filter(fits, permutations(circle)), ()) for circle in circles if len(circle) in _MEETINGS]
    sixes = [group for group in groups if len(group) == 6]
    return tuple(chain(*(group for group in groups if len(group) == 4), *sixes[:1]))


def _bye_pairs(round_: Round) -> Pairs:
    return [(bye.entrant, EMPTY) for bye in round_.byes[:1]]


def _circles(pairs: Pairs) -> Iterator[list[int]]:
    """Yield each set of players who are linked by these pairs."""
    linked: dict[int, list[int]] = {}
    for one, other in pairs:
        circle = list(dict.fromkeys(linked.get(one, [one]) + linked.get(other, [other])))
        linked.update(dict.fromkeys(circle, circle))
    yield from (circle for player, circle in linked.items() if player == circle[0])
