"""Choosing the database, and what is said when it cannot be had."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sqlalchemy.exc import IntegrityError

from scorekeeper.core.errors import DatabaseError
from scorekeeper.store.db.database import reading
from tests.helpers.clients import Api
from tests.helpers.postgresql import free_port
from tests.helpers.storage import refusal, run, sql


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg"])
def test_the_usual_addresses_work(new_home, scheme):
    home = new_home("postgresql")
    assert "built-in" in run(replace(home, url=home.url.replace("postgresql", scheme, 1)), "words", "list").stdout
    assert not list(home.folder.glob("*.sqlite3"))


@pytest.mark.parametrize(
    "url",
    ["hunter2", "mysql://ann:hunter2@127.0.0.1/x", "postgres://ann:x@hunter2@127.0.0.1/x", "postgres://a:hunter2"],
)
def test_a_malformed_address_is_not_repeated(new_home, url):
    said = refusal(run(replace(new_home("sqlite", started=False), url=url), "verify"))
    assert "must look like postgresql://" in said
    assert "hunter2" not in said


def test_a_server_that_cannot_be_used_is_one_line_without_the_password(new_home, cluster):
    home = new_home("postgresql", started=False)
    latin = cluster.url("latin")
    cluster.execute("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    for url, cause in {
        home.url.replace(f":{cluster.port}", f":{free_port()}"): "Connection refused",
        home.url.replace(cluster.password, "hunter2"): "password authentication failed",
        cluster.url("absent"): '"absent" does not exist',
        latin: "must use UTF8",
    }.items():
        said = refusal(run(replace(home, url=url), "words", "list"))
        assert cause in said
        assert cluster.password not in said
        assert "hunter2" not in said


def test_a_missing_driver_says_how_to_install_it(new_home, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    home = replace(new_home("sqlite", started=False), url=f"postgres://ann:hunter2@127.0.0.1:{free_port()}/x")
    assert "PostgreSQL needs psycopg" in refusal(run(home, "verify"))


def test_a_failing_database_raises_our_own_error_and_a_bug_of_ours_does_not(app):
    with pytest.raises(DatabaseError) as failure:
        sql(app, "SELECT * FROM no_such_table")
    assert "no_such_table" in failure.value.cause
    with pytest.raises(IntegrityError):
        sql(app, "INSERT INTO setting VALUES ('secret', 'a second one')")


def test_a_reader_keeps_its_snapshot_after_the_connection_has_written(app, api):
    api.new_game()
    with app.app_context(), reading() as connection:
        before = connection.exec_driver_sql("SELECT count(*) FROM game").scalar()
        api.new_game()
        assert connection.exec_driver_sql("SELECT count(*) FROM game").scalar() == before == 1


def test_writes_that_race_to_make_the_same_rows_make_them_once(app):
    body = {"rules": "classic", "seats": [{"names": ["Ann"]}, {"names": ["Ben"]}]}
    with ThreadPoolExecutor(10) as pool:
        replies = list(pool.map(lambda n: Api(app).post("/api/games", body | {"request_id": f"r{n % 2}"}), range(20)))
    assert {reply.status_code for reply in replies} == {201}
    assert sql(app, "SELECT (SELECT count(*) FROM game), (SELECT count(*) FROM player)") == [(2, 2)]
