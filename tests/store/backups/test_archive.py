"""What a backup holds, and which files a restore refuses."""

import gzip
import io
import json
import os

import pytest

from scorekeeper.core.errors import FileError, StorageError
from scorekeeper.core.progress import ignore_progress
from scorekeeper.store.backups import archive, making
from scorekeeper.store.backups.reading_rows import read_rows
from scorekeeper.store.db import migrating
from scorekeeper.store.db.database import metadata
from scorekeeper.store.opening import close_store
from tests.helpers.clients import KEY
from tests.helpers.games import FIVE_TURNS
from tests.helpers.storage import ADJUST, backup_from, backup_of, every_row, lines_of, refusal, run, with_few_words


@pytest.fixture
def backup(app, api):
    api.new_game(*FIVE_TURNS)
    return backup_of(with_few_words(app))


def rows_of(lines, table):
    return lines[next(at for at, line in enumerate(lines) if "table" in line and line["table"] == table) + 1]


def test_a_backup_names_its_format_its_schema_version_the_key_and_every_table(backup):
    header, *rest = lines_of(backup)
    assert (header["scorekeeper_backup"], header["revision"], header["key"]) == (
        1,
        migrating.schema_versions()[-1],
        KEY,
    )
    assert {line["table"] for line in rest if "table" in line} == metadata.tables.keys()


def test_a_backup_is_one_snapshot_though_turns_arrive_while_it_is_made(app, api, monkeypatch):
    games = [api.new_game(*FIVE_TURNS)]

    def after_another_turn(connection, table):
        games.append(api.record(games[-1], ADJUST))
        return read_rows(connection, table)

    monkeypatch.setattr(making, "read_rows", after_another_turn)
    lines = lines_of(backup_of(with_few_words(app)))
    assert games[-1]["seq"] > 10
    assert len(rows_of(lines, "entry")) == 5


def test_every_cut_and_every_changed_byte_is_refused_or_changes_nothing(backup):
    known = migrating.schema_versions()
    for length in range(len(backup)):
        with pytest.raises(FileError):
            archive.check(io.BytesIO(backup[:length]), known)
    for at in range(len(backup)):
        changed = backup[:at] + bytes([backup[at] ^ 0x10]) + backup[at + 1 :]
        try:
            archive.check(io.BytesIO(changed), known)
        except FileError:
            continue
        assert gzip.decompress(changed) == gzip.decompress(backup)


def spoiled(backup):
    """Files that must be refused, each with part of what is said of it."""
    header, *body, _ = lines_of(backup)

    def changed(table, change):
        copy = lines_of(backup)[:-1]
        change(rows_of(copy, table))
        return backup_from(copy)

    yield b"", "not a Scorekeeper backup"
    yield b"SQLite format 3\0" + bytes(5000), "not a Scorekeeper backup"
    yield gzip.compress(b"AA\nAB\n"), "not a Scorekeeper backup"
    yield gzip.compress(b"[" * 100_000), "not a Scorekeeper backup"
    yield backup[: len(backup) // 2], "damaged or incomplete"
    yield backup[: backup.rindex(b"\x1f\x8b\x08")], "a part is missing"
    yield backup + b"more", "damaged or incomplete"
    yield backup_from([header | {"scorekeeper_backup": 2}, *body]), "from a newer Scorekeeper"
    yield backup_from([header | {"revision": "9999"}, *body]), "from a newer Scorekeeper"
    yield backup_from([header | {"made_at": "Tuesday"}, *body]), "header is wrong"
    yield backup_from([header]), "is missing"
    yield backup_from([header, *body, {"table": "x; DROP TABLE game", "columns": []}]), "does not fit"
    yield backup_from([header, *body, 7]), "neither a table nor its rows"
    yield changed("entry", lambda rows: rows.append(rows[0])), "UNIQUE"
    yield changed("entry", lambda rows: rows[0].pop()), "damaged or incomplete"
    yield changed("entry", lambda rows: rows[0].__setitem__(1, 2**70)), "damaged or incomplete"
    yield changed("entry", lambda rows: rows[0].__setitem__(4, "{")), "'entry.action' holds a value of the wrong kind"
    yield changed("player", list.pop), "a row of 'seat' refers to one that 'player' lacks"
    yield changed("setting", list.pop), "lacks the secret"


def test_a_bad_file_is_refused_in_one_line_with_the_data_untouched(app, home, backup, tmp_path):
    before, files = every_row(app), set(home.folder.rglob("*"))
    close_store(app)
    for content, said in spoiled(backup):
        (tmp_path / "bad").write_bytes(content)
        assert said in refusal(run(home, "restore", tmp_path / "bad"))
    assert "No such file" in refusal(run(home, "restore", tmp_path / "absent"))
    assert "not a file" in refusal(run(home, "restore", tmp_path))
    assert set(home.folder.rglob("*")) <= files
    assert every_row(app) == before


def test_a_file_that_unpacks_to_gigabytes_is_refused_before_anything_is_made(backup, new_home, database, tmp_path):
    start = backup[: backup.rindex(b"\x1f\x8b\x08")]
    (tmp_path / "bomb").write_bytes(start + gzip.compress(b"[[0]]\n" * 2_000_000) * 400)
    there = new_home(database, started=False)
    assert "unpacks to more than 1,000 MB" in refusal(run(there, "restore", tmp_path / "bomb"))
    assert not there.folder.exists()


def test_no_backup_is_made_that_a_restore_would_refuse(app, backup, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(archive, "MAX_LINE", 100)
        with pytest.raises(StorageError, match="cannot hold"):
            backup_of(app)
    monkeypatch.setattr(archive, "MAX_UNPACKED", 100)
    monkeypatch.setattr(archive, "MAX_RATIO", 1)
    with pytest.raises(StorageError, match="too large"):
        backup_of(app)


def test_large_rows_are_spread_over_lines():
    rows = [[number, "x" * 400_000] for number in range(7)]
    _, *lines = lines_of(archive.pack_table("big", ["id", "text"], [rows]).data)
    assert max(map(len, lines)) == 2
    assert [row for line in lines for row in line] == rows


def test_a_long_row_that_is_full_of_quotes_and_brackets_is_read_back():
    rows = [[1, json.dumps([["a\\", '"', []]] * 100_000), None]]
    packed = archive.pack_table("big", ["id", "text", "more"], [rows]).data
    _, batch = archive.row_batches(io.BytesIO(gzip.compress(b"header\n") + packed), ignore_progress)
    assert batch.rows == rows


def test_a_backup_that_fails_leaves_the_earlier_file_whole(home, backup, tmp_path, monkeypatch):
    out = tmp_path / "stick" / "out"
    out.parent.mkdir()
    out.write_bytes(backup)

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left on device" in refusal(run(home, "backup", out))
    assert {path: path.read_bytes() for path in out.parent.iterdir()} == {out: backup}


def test_a_backup_goes_into_a_folder_but_makes_none_and_never_replaces_the_data(home, backup, tmp_path):
    assert run(home, "backup", tmp_path).exit_code == 0
    assert len(list(tmp_path.glob("scorekeeper-*.skbackup"))) == 1
    assert "No such file or directory" in refusal(run(home, "backup", tmp_path / "gone" / "out"))
    for name in ("scorekeeper.sqlite3", "scorekeeper.sqlite3-wal", "director.key"):
        assert "cannot take the place" in refusal(run(home, "backup", home.folder / name))


def test_where_there_is_no_data_none_is_made(new_home, database, tmp_path):
    empty = new_home(database, started=False)
    for command in (["backup", tmp_path / "out"], ["verify"]):
        assert "There is no Scorekeeper data" in refusal(run(empty, *command))
    assert list(tmp_path.iterdir()) == []
