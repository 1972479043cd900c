"""Word imports beside other work: short writes, one at a time, and no file kept for nothing."""

import io
import itertools
import string
import threading

import pytest
from sqlalchemy import event

from scorekeeper.core.errors import BusyError, NotFoundError
from scorekeeper.store.db.bulk import insert_rows
from scorekeeper.store.db.database import db
from scorekeeper.store.words import imports, lists, tidying
from scorekeeper.store.words.uploads import keep_upload, kept_uploads
from tests.helpers.storage import eventually

pytestmark = pytest.mark.usefixtures("store")

WORDS = list(map("".join, itertools.product(string.ascii_uppercase, repeat=3)))[:5_000]


def uploaded(content):
    source_id = imports.begin_import("Club", "words.txt", "english")
    keep_upload(source_id, io.BytesIO(content))
    return source_id


def imported(content):
    imports.import_upload(source_id := uploaded(content))
    return source_id


def test_no_write_changes_more_than_a_thousand_words_or_looks_up_the_clubs_own(monkeypatch):
    writes, statements = [], []

    def note(_connection, cursor, statement, *_):
        statements.append((statement.split()[0], "word.spelling" in statement, max(cursor.rowcount, 0)))

    def insert_and_note(connection, table, columns, rows):
        insert_rows(connection, table, columns, rows)
        if connection.dialect.name == "postgresql":  # SQLAlchemy does not see a COPY.
            statements.append(("INSERT", False, len(rows)))

    monkeypatch.setattr("scorekeeper.store.words.sources.insert_rows", insert_and_note)
    event.listen(db.engine, "after_cursor_execute", note)
    event.listen(db.engine, "begin", lambda _: statements.clear())
    event.listen(db.engine, "commit", lambda _: writes.append(statements.copy()))
    imports.save_import(imported("\n".join(WORDS).encode()))
    lists.set_own_words("Club", ["HORN"], WORDS)
    assert lists.find_list("Club").size == 1
    lists.remove_list("Club")
    tidying.tidy_word_lists()
    for kind in ("INSERT", "DELETE"):
        changed = [sum(rows for verb, _, rows in write if verb == kind) for write in writes]
        assert (max(changed), changed.count(1_000)) == (1_000, 5)
    assert not any(verb == "SELECT" and of_words for write in writes for verb, of_words, _ in write)


def test_imports_are_read_one_at_a_time(app, monkeypatch):
    may_go_on, read_list, reading = threading.Event(), imports.read_list, []

    def held(data, *arguments, **choices):
        reading.append(data)
        may_go_on.wait(60)
        return read_list(data, *arguments, **choices)

    def run(source_id):
        with app.app_context():
            imports.import_upload(source_id)

    monkeypatch.setattr(imports, "read_list", held)
    ids = [uploaded(b"horn\n"), uploaded(b"farm\n")]
    threads = [threading.Thread(target=run, args=[source_id]) for source_id in ids]
    for thread in threads:
        thread.start()
    eventually(lambda: reading)
    tidying.clear_stopped_imports()
    at_once = len(reading)
    may_go_on.set()
    for thread in threads:
        thread.join()
    assert (at_once, [imports.get_import(each).state for each in ids]) == (1, ["ready", "ready"])


def test_a_sixth_import_under_way_is_refused():
    for _ in range(5):
        uploaded(b"horn\n")
    with pytest.raises(BusyError, match="5 word lists are being read"):
        uploaded(b"horn\n")


def test_a_file_is_kept_only_while_its_page_asks_a_question():
    imported(b"horn\n")
    imported(b"%PDF-1.7")
    asking = imported(b"London\ncat\ndog\n")
    tidying.clear_stopped_imports()
    assert kept_uploads() == {asking}


def test_only_the_latest_ten_unsaved_imports_are_kept():
    oldest, *others = [imported(b"London\ncat\ndog\n") for _ in range(11)]
    tidying.tidy_word_lists()
    assert kept_uploads() == set(others)
    with pytest.raises(NotFoundError):
        imports.get_import(oldest)
