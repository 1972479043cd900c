"""The server, or its database, dies while turns arrive."""

import os
import random
import re
import signal
import threading
import time
import uuid
from contextlib import contextmanager
from http.client import HTTPException

import pytest

from tests.helpers.servers import Server
from tests.helpers.storage import eventually, run


class BusyTable(threading.Thread):
    """Enters numbered turns as fast as it can and, as a tablet does, sends each again until it is acknowledged."""

    def __init__(self, server):
        super().__init__(daemon=True)
        self.server = server
        self.game = server.new_game()
        self.acknowledged = []
        self.refusals = []
        self.done = threading.Event()

    def run(self):
        request_id = uuid.uuid4().hex
        while not self.done.is_set():
            action = {"type": "adjust", "seat": 0, "points": len(self.acknowledged) + 1}
            try:
                status, reply = self.server.send(self.game, action, request_id)
            except (OSError, HTTPException, ValueError):
                status, reply = None, None
            if status in (200, 201):
                self.game = reply
                request_id = uuid.uuid4().hex
                self.acknowledged.append(action["points"])
            else:
                if status:
                    self.refusals.append((status, reply["error"]))
                time.sleep(0.05)


@contextmanager
def playing(server):
    """Busy tables. At the end, each game holds every acknowledged turn once, and at most one more."""
    tables = [BusyTable(server) for _ in range(4)]
    for table in tables:
        table.start()
    try:
        yield tables
    finally:
        for table in tables:
            table.done.set()
    for table in tables:
        table.join()
        stored = [action["points"] for action in server.game(table.game)["actions"]]
        assert stored in (table.acknowledged, [*table.acknowledged, len(stored)])


def each_has_another_turn(tables):
    counts = [len(table.acknowledged) for table in tables]
    eventually(lambda: all(len(table.acknowledged) > count for table, count in zip(tables, counts, strict=True)))


def test_twenty_kills_during_writes_lose_no_acknowledged_entry(home):
    moments = random.Random(1)
    with Server(home.folder, home.url) as server, playing(server) as tables:
        for _ in range(20):
            each_has_another_turn(tables)
            time.sleep(moments.random() / 20)
            server.kill()
            server.start()
        each_has_another_turn(tables)
    assert [table.refusals for table in tables] == [[]] * 4
    assert run(home, "verify").exit_code == 0


@pytest.mark.parametrize("database", ["postgresql"])
def test_while_postgresql_is_down_nothing_is_called_saved_and_then_play_goes_on(home, cluster):
    with Server(home.folder, home.url, workers=2) as server:
        with playing(server) as tables:
            each_has_another_turn(tables)
            cluster.stop()
            try:
                eventually(lambda: all(len(table.refusals) > 1 for table in tables))
                status, reply = server.call(f"/api/games/{tables[0].game['id']}")
            finally:
                cluster.start()
            each_has_another_turn(tables)
        assert status == 503
        assert reply["error"]["message"].startswith("The database cannot be used just now")
        for status, error in (refusal for table in tables for refusal in table.refusals):
            assert (status, error["code"]) == (503, "storage")
            assert error["message"].startswith(("Not saved: the database", "Perhaps not saved: the database"))

        cluster.stop()
        cluster.start()
        for _ in range(10):
            server.new_game()  # Connections that died while idle are replaced unseen.
        assert "Traceback" not in server.output()
        assert cluster.password not in server.output()
    assert run(home, "verify").exit_code == 0


@pytest.mark.parametrize("database", ["postgresql"])
def test_workers_that_die_while_postgresql_is_down_are_replaced_and_play_goes_on(home, cluster):
    with Server(home.folder, home.url, workers=2) as server, playing(server) as tables:

        def workers_started():
            return re.findall(r"Booting worker with pid: (\d+)", server.output())

        eventually(lambda: len(workers_started()) == 2)
        each_has_another_turn(tables)
        cluster.stop()
        try:
            for pid in workers_started():
                os.kill(int(pid), signal.SIGKILL)
            eventually(lambda: len(workers_started()) == 4)
            status, _ = server.call(f"/api/games/{tables[0].game['id']}")
        finally:
            cluster.start()
        assert status == 503
        each_has_another_turn(tables)
    assert run(home, "verify").exit_code == 0
