"""Heavy work runs one piece at a time, and neither it nor a crowd of pages uses up the threads that a turn needs."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from flask import Flask

from scorekeeper.laptop.server import Server
from scorekeeper.laptop.threads import THREADS_FOR_PAGES
from scorekeeper.web.common import errors, heavy_work
from scorekeeper.web.common.heavy_work import MAX_WAITING, WorkQueue
from tests.helpers.storage import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def bare_app():
    app = Flask(__name__)
    errors.init_app(app)
    return app


@contextmanager
def served(app):
    """Serve an app as a laptop does, and give a function that returns the status and the JSON of a path."""
    server = Server(socket.create_server(("127.0.0.1", 0)))
    server.app = app

    def run():
        server.run(lambda: None)
        server.stop_listening()
        server.finish()

    def get(path):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
            connection.request("GET", path)
            reply = connection.getresponse()
            return reply.status, json.load(reply)

    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield get
    finally:
        server.stop()
        thread.join()


def test_a_turn_is_answered_while_the_queue_is_full_and_only_the_request_past_it_is_refused(bare_app):
    may_finish, running = threading.Event(), []

    @bare_app.get("/api/heavy")
    def heavy():
        with heavy_work.heavy_work():
            running.append(1)
            may_finish.wait(60)
            at_once = len(running)
            running.pop()
        return {"at_once": at_once}

    bare_app.get("/api/turn")(lambda: {"stored": True})
    with served(bare_app) as get, ThreadPoolExecutor(MAX_WAITING + 2) as pool:
        asked = [pool.submit(get, "/api/heavy") for _ in range(MAX_WAITING + 2)]
        try:
            [refused] = eventually(lambda: [each for each in asked if each.done()])
            assert get("/api/turn") == (200, {"stored": True})
        finally:
            may_finish.set()
        status, reply = refused.result()
        assert (status, reply["error"]["code"]) == (503, "busy")
        assert [each.result() for each in asked if each is not refused] == [(200, {"at_once": 1})] * (MAX_WAITING + 1)


def test_work_that_fails_gives_up_its_place():
    for _ in range(MAX_WAITING + 2):
        with pytest.raises(ZeroDivisionError), heavy_work.heavy_work():
            divmod(1, 0)


def test_a_table_is_answered_while_every_thread_for_pages_is_stuck(bare_app):
    may_finish, stuck = threading.Event(), []

    @bare_app.get("/api/events/open")
    def slow_page():
        stuck.append(1)
        return {"finished": may_finish.wait(60)}

    bare_app.get("/api/games/one/screen")(lambda: {"seq": 1})
    with served(bare_app) as get, ThreadPoolExecutor(20) as pool:
        asked = [pool.submit(get, "/api/events/open") for _ in range(20)]
        try:
            eventually(lambda: len(stuck) == THREADS_FOR_PAGES)
            assert get("/api/games/one/screen") == (200, {"seq": 1})
            assert not any(each.done() for each in asked)
        finally:
            may_finish.set()
        assert [each.result() for each in asked] == [(200, {"finished": True})] * 20


def test_a_server_that_adds_no_threads_lends_only_so_many_to_all_the_queues_together(bare_app):
    may_finish = threading.Event()

    @bare_app.get("/api/heavy")
    def heavy():
        with heavy_work.heavy_work(WorkQueue("files")), heavy_work.heavy_work(WorkQueue("figures")):
            return {"finished": may_finish.wait(60)}

    with ThreadPoolExecutor(MAX_WAITING + 2) as pool:
        asked = [pool.submit(bare_app.test_client().get, "/api/heavy") for _ in range(MAX_WAITING + 2)]
        try:
            eventually(lambda: any(each.done() for each in asked))
        finally:
            may_finish.set()
    assert sorted(each.result().status_code for each in asked) == [200] * (MAX_WAITING + 1) + [503]
