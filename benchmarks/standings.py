"""How long standings take, and how long an event takes to store whole."""

import json
import random
import timeit
from collections.abc import Callable
from time import process_time

from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.commands.pairings import PaperPair, TypeRound
from scorekeeper.tournament.commands.results import CorrectResult
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import new_event
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.serialization import event_from_json, event_to_json_text

RUNS = 5


def played(players: int, rounds: int) -> Event:
    event = new_event({"name": "Benchmark", "tiebreaks": ["head-to-head", "buchholz", "total-points"]})
    event = apply_command(event, AddEntrants(tuple(RosterEntry(f"Player {number}") for number in range(players))))
    chance, ids = random.Random(1), [entrant.id for entrant in event.entrants]
    for number in range(1, rounds + 1):
        chance.shuffle(ids)
        pairs = tuple(
            PaperPair(two, scores=(chance.randint(300, 500), chance.randint(300, 500)))
            for two in zip(ids[::2], ids[1::2], strict=True)
        )
        event = apply_command(event, TypeRound(event.divisions[0].id, number, pairs))
    return event


def median(work: Callable[[], object]) -> float:
    """Processor time, with the garbage collector on as it is in use."""
    return sorted(timeit.repeat(work, "import gc; gc.enable()", timer=process_time, number=1, repeat=RUNS))[RUNS // 2]


def measure(players: int, rounds: int, target: str) -> None:
    event, size = played(players, rounds), f"{players} players after {rounds} rounds"
    stored = event_to_json_text(event)
    correction = CorrectResult(event.divisions[0].rounds[-1].matches[-1].id, (400, 300), reason="Recount")

    def load_change_and_save() -> str:
        return event_to_json_text(apply_command(event_from_json(json.loads(stored)), correction))

    copies = [event_from_json(json.loads(stored)) for _ in range(RUNS)]  # An event remembers its standings.
    standings = median(lambda: division_standings(copies.pop(), event.divisions[0].id))
    print(f"Standings, {size}: {standings:.3f} s ({target})")
    print(f"Load, change and save, {size}, {len(stored) // 1000} kB: {median(load_change_and_save):.3f} s (no target)")


if __name__ == "__main__":
    measure(1_000, 30, "under 0.5 s")
    measure(60, 16, "no target")
