"""Many clients, and many workers, at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers.servers import Server
from tests.helpers.storage import ADJUST, DATABASES, eventually, refusal, run, sql

CLIENTS = 20


def at_once(work):
    """Call `work` with each client's number, all at the same moment, and return the results in order."""
    start = threading.Barrier(CLIENTS)

    def client(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(client, range(CLIENTS)))


@pytest.mark.parametrize(("database", "workers"), [("sqlite", 0), ("postgresql", 3)])
def test_twenty_clients_racing_on_one_game_store_each_turn_once(home, workers):
    with Server(home.folder, home.url, workers=workers) as server:
        game = server.new_game()
        replies = at_once(lambda number: server.send(game, ADJUST | {"points": number + 1}))
        assert sorted(status for status, _ in replies) == [201] + [409] * (CLIENTS - 1)
        assert all("has changed" in reply["error"]["message"] for status, reply in replies if status == 409)
        game = server.game(game)
        assert game == next(reply for status, reply in replies if status == 201)

        replies = at_once(lambda _: server.send(game, ADJUST, "one request"))
        assert sorted(status for status, _ in replies) == [200] * (CLIENTS - 1) + [201]

        def insist(number):
            while (status := server.send(server.game(game), ADJUST | {"points": 100 + number})[0]) != 201:
                assert status == 409

        at_once(insist)
        assert sorted(each["points"] for each in server.game(game)["actions"][2:]) == list(range(100, 100 + CLIENTS))
    assert run(home, "verify").exit_code == 0


@pytest.mark.parametrize(("database", "workers"), [("sqlite", 0), ("postgresql", 3)])
def test_twenty_clients_racing_on_one_slip_store_one_result(home, workers):
    with Server(home.folder, home.url, workers=workers) as server:
        path = f"/api/events/{server.call('/api/events/sample', {})[1]['id']}"

        def tables():
            divisions = server.call(path)[1]["divisions"]
            return {match["table"]: match for each in divisions for match in each["rounds"][-1]["matches"]}

        table = next(number for number, match in tables().items() if number and not match.get("slip"))
        slip = {"table": table, "round": 3}
        replies = at_once(
            lambda n: server.call(f"{path}/results", slip | {"request_id": f"r{n}", "scores": [400 + n, 300]})
        )
        [winner] = [number for number, (status, _) in enumerate(replies) if status == 201]
        assert [reply["error"]["code"] for status, reply in replies if status != 201] == ["second-result"] * 19
        assert tables()[table]["slip"]["scores"] == [400 + winner, 300]
    assert run(home, "verify").exit_code == 0


@pytest.mark.parametrize("database", DATABASES)
def test_workers_that_start_together_on_nothing_agree_and_hold_off_a_restore(new_home, database, open_app, tmp_path):
    pytest.importorskip("gunicorn")
    home = new_home(database, started=False)
    # Each worker says when it has its app, and which secrets that has.
    (settings := tmp_path / "settings.py").write_text(
        "def post_worker_init(worker):\n"
        "    names = 'DIRECTOR_KEY', 'SECRET_KEY', 'SESSION_COOKIE_NAME'\n"
        "    worker.log.info('READY %s', ' '.join(worker.wsgi.config[name] for name in names))\n"
    )
    options = [f"--config={settings}", "--timeout=120"]
    with Server(home.folder, home.url, workers=4, preload=False, options=options, SCOREKEEPER_KEY="") as server:
        eventually(lambda: server.output().count("READY") == 4)
        [secrets] = {line.partition("READY ")[2] for line in server.output().splitlines() if "READY" in line}
        assert secrets.split()[0] == (home.folder / "director.key").read_text()
        assert server.output().count("Booting worker") == 4
        assert run(home, "backup", tmp_path / "out").exit_code == 0
        assert "Scorekeeper is running" in refusal(run(home, "restore", tmp_path / "out"))
    assert sql(open_app(home), "SELECT name, state FROM word_source ORDER BY name") == [
        ("built-in", "saved"),
        ("built-in", "saved"),
        ("built-in school", "saved"),
    ]
