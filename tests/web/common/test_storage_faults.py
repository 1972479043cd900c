"""What a request is told when storage fails at an awkward moment."""

import errno

import pytest
from sqlalchemy import event

from scorekeeper.store.db.database import db
from scorekeeper.store.games import entries
from tests.helpers.storage import ADJUST


@pytest.mark.parametrize("database", ["postgresql"])
def test_a_connection_lost_at_the_commit_is_called_neither_saved_nor_unsaved(app, api, cluster):
    def cut_off(connection):
        backend = connection.connection.driver_connection.info.backend_pid
        cluster.execute(f"SELECT pg_terminate_backend({backend}, 10000)")

    game = api.new_game()
    with app.app_context():
        event.listen(db.engine, "commit", cut_off, once=True)
    reply = api.send(game, ADJUST, "turn")
    assert reply.status_code == 503
    assert reply.json["error"]["message"].startswith("Perhaps not saved")
    assert api.game(game) == game
    assert api.send(game, ADJUST, "turn").status_code == 201


def test_only_a_fault_of_the_disk_is_blamed_on_it(api, monkeypatch):
    game, faults = api.new_game(), [FileNotFoundError(errno.ENOENT, "Ours"), OSError(errno.ENOSPC, "No space")]

    def fail(*_, **options):
        raise faults.pop()

    monkeypatch.setattr(entries, "append_entry", fail)
    assert api.send(game, ADJUST).json["error"]["message"].startswith("Not saved: the server's disk is full")
    with pytest.raises(FileNotFoundError):
        api.send(game, ADJUST)


def test_text_that_a_database_cannot_hold_is_no_server_error(api):
    for path in ("/games?player=%00", "/games?word=%00", "/word-lists/imports/99999999999999999999"):
        assert api.get(path).status_code < 500
