"""How long a round takes to pair: by Swiss, with networkx on the same graph beside it, and by each other system."""

import random
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import networkx

from scorekeeper.tournament.commands.base import with_division
from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.commands.pairings import PaperPair, StoreDraft, TypeRound
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import AddDivision, new_event
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round, pool_for
from scorekeeper.tournament.pairing.pool import best_matching
from scorekeeper.tournament.pairing.swiss import first_reach, weighted_edges
from scorekeeper.tournament.rounds import MatchResult
from scorekeeper.tournament.settings import RoundPlan, new_plan

ROUNDS = 12
TARGETS = {300: 0.5, 1_000: 2.0}
# A label, a plan and a number of teams. Three large teams are the hardest to keep apart.
OTHER_SYSTEMS = [
    ("Quads", new_plan("quads", 6), 0),
    ("Quads, six teams kept apart", new_plan("quads", 6), 6),
    ("Australian draw", new_plan("australian", 31), 0),
    ("Australian draw, three teams kept apart", new_plan("australian", 31), 3),
    ("Chew", new_plan("chew", 31), 0),
    ("Chew, three teams kept apart", new_plan("chew", 31), 3),
    ("Team round robin of ten teams", new_plan("team-round-robin", 31), 10),
    ("Knockout, the others by Swiss", (RoundPlan("knockout", others="swiss"),) * 9, 0),
]


def timed(work: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine do not add to."""
    start = time.process_time()
    work()
    return time.process_time() - start


def entered(players: int, plan: tuple[RoundPlan, ...] = (RoundPlan(),) * (ROUNDS + 1), teams: int = 0) -> Event:
    """With `teams`, neighbours in rating are team-mates, and are kept apart."""
    event = new_event({"name": "Benchmark", "dictionary": "Paper", "keep_apart": bool(teams)})
    entries = tuple(
        RosterEntry(f"Player {number}", 2_200 - number, team=f"Team {number * teams // players}" if teams else "")
        for number in range(players)
    )
    return apply_command(apply_command(event, AddDivision("A", plan)), AddEntrants(entries, present=True))


def played(event: Event, draft: StoreDraft, chance: random.Random) -> Event:
    pairs = tuple(
        PaperPair(each.entrants, each.entrants[0], scores=(chance.randint(300, 500), chance.randint(300, 500)))
        for each in draft.pairs
    )
    return apply_command(event, TypeRound(draft.division, draft.round, pairs))


def slowest_round(event: Event) -> float:
    """Play a whole plan with scores by chance, and return the longest that a round took to be drafted."""
    chance, times = random.Random(1), []
    division = event.divisions[0]
    for number in range(1, len(division.plan) + 1):
        start = time.process_time()
        event = apply_command(event, pair_next_round(event, division.id))
        times.append(time.process_time() - start)
        draft = event.divisions[0].rounds[-1]
        slips = (MatchResult("typed", (chance.randint(300, 500), chance.randint(300, 500))) for _ in draft.matches)
        matches = tuple(replace(match, slip=slip) for match, slip in zip(draft.matches, slips, strict=True))
        rounds = (*event.divisions[0].rounds[: number - 1], replace(draft, matches=matches, published=True))
        event = with_division(event, division, rounds=rounds)
    return max(times)


def measure_other_systems() -> None:
    for label, plan, teams in OTHER_SYSTEMS:
        seconds = slowest_round(entered(300, plan, teams))
        print(f"{label}, 300 players, slowest of {len(plan)} rounds: {seconds:.2f} s (under 1 s)")


def measure(players: int, target: float) -> None:
    event, chance, times = entered(players), random.Random(1), []
    division = event.divisions[0].id
    for _ in range(ROUNDS):
        start = time.process_time()
        draft = pair_next_round(event, division)
        times.append(time.process_time() - start)
        event = played(event, draft, chance)
    print(f"Swiss, {players} players, slowest of {ROUNDS} rounds: {max(times):.2f} s (under {target:g} s)")
    hill = timed(partial(pair_next_round, event, division, PairingRequest("koth")))
    print(f"King of the hill, {players} players: {hill:.2f} s (no target)")

    pool = pool_for(event, event.divisions[0], ROUNDS, 0)
    edges = weighted_edges(pool, pool.players, first_reach(players))
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    ours = timed(partial(best_matching, players, edges))
    theirs = timed(partial(networkx.max_weight_matching, graph, maxcardinality=True))
    print(f"Matching alone, {players} players, {len(edges)} edges: {ours:.2f} s (networkx: {theirs:.2f} s)")


if __name__ == "__main__":
    for size, seconds in TARGETS.items():
        measure(size, seconds)
    measure_other_systems()
