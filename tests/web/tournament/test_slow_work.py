"""What can take seconds in a large event is heavy work, and no slow part of it is done inside a write."""

import io

import pytest
from sqlalchemy import Engine, event

from scorekeeper.web.common import heavy_work
from scorekeeper.web.tournament.slow_work import PAIRINGS
from tests.helpers.tournaments import Open


@pytest.fixture
def full(monkeypatch):
    """Return a function that leaves a queue no place, so that its work is refused and all other work is not."""
    return lambda queue: monkeypatch.setattr(queue, "places", heavy_work.threading.BoundedSemaphore(0))


def test_pairing_has_its_own_queue(api, pages, full):
    spring = Open(api, unpaired=True)
    pages.open(f"{spring.page}/pairings")
    full(heavy_work.UPLOADS)
    full(heavy_work.DOWNLOADS)
    spring.draft()
    full(PAIRINGS)
    assert "busy with other pairings" in spring.post("pair", division=spring.division, revision=0).text
    assert "busy with other pairings" in pages.press("Pair round 1").text
    assert pages.open(f"{spring.page}/pairings").press("Publish round 1").status == 200


def test_lists_files_and_their_checks_are_heavy_work(api, full):
    spring = Open(api)
    full(heavy_work.UPLOADS)
    replies = [
        spring.post("roster", text="Eve"),
        api.post("/api/events/sample", {}),
        api.client.post("/api/events/import", data={"files": (io.BytesIO(b"Al 1;"), "a.t")}, headers=api.headers),
        api.client.post("/api/rating-lists/naspa", data={"file": (io.BytesIO(b"Al,1"), "a.csv")}, headers=api.headers),
        *(
            api.get(f"{start}/{page}/naspa")
            for start in (spring.url, spring.page)
            for page in ("rating", "rating-list")
        ),
    ]
    assert ["busy with other files" in reply.text for reply in replies] == [True] * 8
    assert spring.post("results", table=1, scores=[400, 300]).status_code == 201


def test_a_long_roster_is_linked_to_the_club_in_a_few_statements(api):
    spring, statements = Open(api, unpaired=True), []

    def count(_connection, _cursor, statement, *_):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", count)
    try:
        added = spring.ok("roster", text="Name\n" + "\n".join(f"Player {number}" for number in range(1_000)))
    finally:
        event.remove(Engine, "before_cursor_execute", count)
    assert len({each["player"] for each in added["divisions"][0]["entrants"]} - {None}) == 1_004
    assert len(statements) < 60
