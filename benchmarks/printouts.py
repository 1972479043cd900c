"""How long an event's printouts take: python benchmarks/printouts.py"""

import time
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from scorekeeper.sheets.tournament.printouts import PRINTOUTS, event_printout, is_printed_for
from scorekeeper.tournament.commands.setup import new_event
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.rounds import Match, MatchResult, Round
from scorekeeper.tournament.settings import RoundPlan


def finished_event(players: int, rounds: int) -> Event:
    """One division, paired at random."""
    chance, ids = Random(1), list(range(1, players + 1))
    entrants = tuple(Entrant(f"Player Number {id_}", chance.randint(600, 2100), id=id_, status="active") for id_ in ids)
    played = []
    for number in range(1, rounds + 1):
        chance.shuffle(ids)
        matches = []
        for table, pair in enumerate(zip(ids[::2], ids[1::2], strict=True), 1):
            result = MatchResult("typed", (chance.randint(280, 540), chance.randint(280, 540)))
            matches.append(Match(number * players + table, pair, table, pair[0], slip=result))
        played.append(Round(number, True, tuple(matches)))
    division = Division(players + 1, "A", (RoundPlan(),) * rounds, (), entrants, tuple(played))
    return replace(new_event({"name": "Spring Open"}), divisions=(division,))


def main() -> None:
    for players, rounds, target in ((60, 14, 2), (1_000, 30, 30)):
        event = finished_event(players, rounds)
        links = {each.match.id: f"http://192.168.1.20:8000/t/{each.match.id:032}" for each in event.fixtures()}
        for kind in PRINTOUTS:
            if not is_printed_for(kind, event, event.divisions[0]):
                continue
            start = time.perf_counter()
            event_printout(kind, event, slip_links=links, printed=datetime.now(UTC))
            print(f"{kind}, {players} players, {rounds} rounds: {time.perf_counter() - start:.2f} s (under {target} s)")


if __name__ == "__main__":
    main()
