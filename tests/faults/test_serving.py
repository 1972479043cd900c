"""`scorekeeper serve` and gunicorn as processes: what they refuse, where they listen, and what they log."""

import os
import socket
import subprocess
import sys

import pytest

from scorekeeper.store.db.folder import DATABASE_FILE
from scorekeeper.store.opening import close_store
from tests.helpers.postgresql import free_port
from tests.helpers.servers import KEY, SCOREKEEPER, Server, environment
from tests.helpers.storage import ADJUST, damage_table, database_bytes, every_row, later_release, refusal, run, sql

on_sqlite = pytest.mark.parametrize("database", ["sqlite"])


def refused(folder, url="", *, port=0, program=SCOREKEEPER):
    """Return the one line with which `serve` gives up."""
    command = [*program, "serve", "--no-browser", f"--port={port}"]
    done = subprocess.run(command, env=environment(folder, url), capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1), done.stderr
    return done.stderr


def test_a_port_in_use_is_refused_before_any_data_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in refused(tmp_path / "data", port=taken.getsockname()[1])
    assert not (tmp_path / "data").exists()


def test_a_data_folder_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "closed").mkdir(mode=0o500)
    closed = [] if os.access(tmp_path / "closed", os.W_OK) else [tmp_path / "closed"]  # Nothing is closed to root.
    for folder in (tmp_path / "file", tmp_path / "file" / "data", *closed):
        assert f"Cannot write to the data folder {folder}" in refused(folder)


@on_sqlite
def test_a_damaged_database_is_refused_untouched_log_and_all(home):
    with Server(home.folder) as server:
        server.new_game()
    damage_table(home.folder, 700)
    before = database_bytes(home.folder)
    assert before[f"{DATABASE_FILE}-wal"]
    assert "is damaged" in refused(home.folder)
    assert database_bytes(home.folder) == before


@on_sqlite
def test_a_newer_database_is_refused_untouched(app, home):
    sql(app, "UPDATE alembic_version SET version_num = '9999'")
    close_store(app)
    before = database_bytes(home.folder)
    assert "from a newer Scorekeeper" in refused(home.folder)
    assert database_bytes(home.folder) == before


def test_a_failing_migration_is_one_line_and_changes_nothing(app, api, home, tmp_path):
    api.new_game(ADJUST)
    before = every_row(app)
    migrations = later_release(tmp_path, "DELETE FROM entry", "SELECT nonsense")
    later = f"from scorekeeper.store.db import migrating as m; m.MIGRATIONS = m.Path({str(migrations)!r})"
    program = [sys.executable, "-c", f"{later}; from scorekeeper.cli import main; main()"]
    assert "could not be upgraded" in refused(home.folder, home.url, program=program)
    assert every_row(app) == before


def test_a_postgresql_that_is_not_there_is_one_line_under_either_server(tmp_path):
    pytest.importorskip("psycopg")
    url = f"postgres://ann:hunter2@127.0.0.1:{free_port()}/club"
    said = refused(tmp_path, url)
    assert "Cannot use the database 'club' on 127.0.0.1" in said
    assert "hunter2" not in said
    server = Server(tmp_path, url, workers=2)
    done = subprocess.run(server.command, env=server.environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr.strip()) == (1, f"Error: {said.strip()}")


@pytest.mark.parametrize(("options", "host"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
def test_only_lan_listens_beyond_loopback(home, monkeypatch, options, host):
    asked = []

    def refuse(address):
        asked.append(address)
        raise PermissionError

    monkeypatch.setattr(socket, "create_server", refuse)
    assert "cannot be opened" in refusal(run(home, "serve", *options))
    assert asked == [(host, 7225)]


def test_a_restart_loses_nothing_and_a_killed_server_holds_off_no_restore(home, tmp_path):
    with Server(home.folder, home.url, SCOREKEEPER_KEY="") as server:
        key = server.output().partition("?key=")[2].split()[0]
        game = server.call("/api/games", {"rules": "classic", "seats": [{"names": ["A"]}, {"names": ["B"]}]}, key)[1]
        cookie = {"Cookie": server.request(f"/?key={key}")[0].headers["Set-Cookie"].partition(";")[0]}
        assert server.stop() == 0
        server.start()
        assert server.call(f"/api/games/{game['id']}", key=key) == (200, game)
        assert server.request("/", headers=cookie)[0].status == 200
        assert run(home, "backup", tmp_path / "out").exit_code == run(home, "verify").exit_code == 0
        assert "Scorekeeper is running" in refusal(run(home, "restore", tmp_path / "out"))
        server.kill()
        assert run(home, "restore", tmp_path / "out").exit_code == 0


def test_gunicorn_behind_a_proxy_gives_public_links_and_logs_no_key(home):
    pytest.importorskip("gunicorn")
    options = ["--access-logfile=-"]
    with Server(
        home.folder, home.url, workers=2, options=options, SCOREKEEPER_PUBLIC_URL="https://club.test"
    ) as server:
        link = server.call("/api/links", {"role": "viewer"})[1]
        assert link["url"] == f"https://club.test/watch?key={link['key']}"
        reply, _ = server.request(f"/watch?key={link['key']}", headers={"Referer": f"https://club.test/?key={KEY}"})
        assert "; Secure" in reply.headers["Set-Cookie"]
        server.stop()
        assert "/watch?key=hidden" in server.output()
        assert link["key"] not in server.output()
        assert KEY not in server.output()
