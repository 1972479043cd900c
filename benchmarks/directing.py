"""How long a director waits at the desk of a two-day event, and what its viewers cost the server."""

import os
import random
import tempfile
from collections.abc import Callable
from statistics import median
from time import perf_counter

from scorekeeper.store.access.links import Link, create_link
from scorekeeper.store.opening import close_store
from scorekeeper.store.tournament.changes import change_event, create_event, draft_round
from scorekeeper.tournament.commands.pairings import Publish
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import AddDivision
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.tournament.tables import unfinished_fixtures
from scorekeeper.web import create_app

ROUNDS = 16
DIRECTOR = Link(None, "", "director")


def in_its_last_round() -> tuple[str, Event]:
    """Sixty players in three divisions."""
    chance = random.Random(1)
    entries = tuple(RosterEntry(f"Player {n}", 2000 - 10 * n, division="ABC"[n // 20]) for n in range(60))
    divisions = [AddDivision(name, (RoundPlan(repeats=1),) * ROUNDS) for name in "ABC"]
    settings = {"name": "Benchmark", "dictionary": "Paper"}
    event_id, _ = create_event(settings, DIRECTOR, [*divisions, AddEntrants(entries, present=True)])
    for number in range(1, ROUNDS + 1):
        change_event(event_id, [draft_round(division) for division in (1, 2, 3)], DIRECTOR)
        event = change_event(event_id, [Publish(division, number) for division in (1, 2, 3)], DIRECTOR)[0].event
        scores = {
            each.match.id: (chance.randint(300, 500), chance.randint(300, 500)) for each in unfinished_fixtures(event)
        }
        if number < ROUNDS:
            change_event(event_id, [EnterResult(*slip) for slip in scores.items()], DIRECTOR)
    return event_id, event


def report(name: str, work: Callable[[int], object]) -> None:
    times = []
    for number in range(1, 31):
        start = perf_counter()
        work(number)
        times.append(perf_counter() - start)
    print(f"{name}, 60 players in round {ROUNDS}: {1000 * median(times):.0f} ms (no target)")


def measure(folder: str) -> None:
    app = create_app(folder)
    with app.app_context():
        event_id, event = in_its_last_round()
        keys = {"director": app.config["DIRECTOR_KEY"], "viewer": create_link("viewer").key}
    director, viewer = ({"Authorization": f"Bearer {key}"} for key in keys.values())
    client, page = app.test_client(), f"/events/{event_id}"
    first_round = [match.id for division in event.divisions for match in division.rounds[0].matches]

    def send(path: str, **form: object) -> None:
        reply = client.post(f"{page}/{path}", data={"revision": event.revision, **form}, headers=director)
        assert client.get(reply.headers["Location"], headers=director).status_code == 200

    report("A typed slip and its echo", lambda n: send("results", do="slip", table=n, first=400, second=350))
    report(
        "Correcting round 1, with the ranks moved and the pages to print again",
        lambda n: send(f"matches/{first_round[n - 1]}", do="correct", first=300, second=550, reason="Recount"),
    )
    report("The viewers' page, once it is built", lambda _: client.get(f"{page}/watch", headers=viewer))
    unchanged = viewer | {"If-None-Match": client.get(f"{page}/watch", headers=viewer).headers["ETag"]}
    report("A viewer's poll when nothing has changed", lambda _: client.get(f"{page}/watch", headers=unchanged))
    close_store(app)


if __name__ == "__main__":
    os.environ.pop("SCOREKEEPER_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as scratch:
        measure(scratch)
