"""How long a Swiss round takes to pair, with networkx on the same graph beside it."""

import random
import time
from collections.abc import Callable
from functools import partial

import networkx

from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.commands.pairings import PaperPair, StoreDraft, TypeRound
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import AddDivision, new_event
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round, pool_for
from scorekeeper.tournament.pairing.pool import best_matching
from scorekeeper.tournament.pairing.swiss import first_reach, weighted_edges
from scorekeeper.tournament.settings import RoundPlan

ROUNDS = 12
TARGETS = {300: 0.5, 1_000: 2.0}


def timed(work: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine do not add to."""
    start = time.process_time()
    work()
    return time.process_time() - start


def entered(players: int) -> Event:
    event = apply_command(new_event({"name": "Benchmark"}), AddDivision("A", (RoundPlan(),) * (ROUNDS + 1)))
    entries = tuple(RosterEntry(f"Player {number}", 2_200 - number) for number in range(players))
    return apply_command(event, AddEntrants(entries, present=True))


def played(event: Event, draft: StoreDraft, chance: random.Random) -> Event:
    pairs = tuple(
        PaperPair(each.entrants, each.entrants[0], scores=(chance.randint(300, 500), chance.randint(300, 500)))
        for each in draft.pairs
    )
    return apply_command(event, TypeRound(draft.division, draft.round, pairs))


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
