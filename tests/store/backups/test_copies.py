"""Automatic copies to a chosen folder."""

import threading
from datetime import datetime, timedelta

import pytest

from scorekeeper.store.backups import copies, making
from scorekeeper.store.backups.reading_rows import read_rows
from scorekeeper.store.opening import close_store
from tests.helpers.clients import Api
from tests.helpers.storage import ADJUST, backup_of, eventually, lines_of, run, with_few_words


@pytest.fixture
def stick(app, tmp_path, monkeypatch):
    """A folder that has had its first copy, and gets no other until the app closes."""
    monkeypatch.setattr(copies, "DELAY_SECONDS", 600)
    (folder := tmp_path / "stick").mkdir()
    with with_few_words(app).app_context():
        app.extensions["copier"].choose_folder(f' "{folder}" ')
    return folder


def copies_in(folder):
    return sorted(folder.glob("*.skbackup"))


def test_a_change_is_copied_off_the_requests_thread_without_reading_the_words_again(app, api, stick, monkeypatch):
    read = []

    def noting(connection, table):
        read.append((threading.current_thread().name, table.name))
        return read_rows(connection, table)

    with monkeypatch.context() as patch:
        patch.setattr(making, "read_rows", noting)
        api.new_game(ADJUST)
        assert read == []
        close_store(app)
    assert {thread for thread, _ in read} == {"copier"}
    assert "word" not in {table for _, table in read}
    assert lines_of(copies_in(stick)[-1].read_bytes())[1:] == lines_of(backup_of(app))[1:]


def test_a_new_word_list_is_in_the_next_copy(app, api, home, stick, tmp_path):
    (tmp_path / "club.txt").write_text("ZZZQ\nQI\n")
    run(home, "words", "import", tmp_path / "club.txt")
    api.new_game()
    close_store(app)
    assert "ZZZQ" in str(lines_of(copies_in(stick)[-1].read_bytes()))


def test_several_workers_make_one_copy_between_them(app, home, stick, open_app):
    workers = [app, open_app(home), open_app(home)]
    games = [Api(worker).new_game(ADJUST) for worker in workers]
    for worker in workers:
        close_store(worker)
    _, second = copies_in(stick)
    assert all(game["id"] in str(lines_of(second.read_bytes())) for game in games)


def test_a_start_copies_what_a_killed_server_may_not_have(home, stick, open_app):
    Api(restarted := open_app(home)).get("/api/health")
    close_store(restarted)
    assert len(copies_in(stick)) == 2


def test_copies_go_on_by_themselves_after_an_unforeseen_fault(app, api, stick, monkeypatch):
    for name in ("DELAY_SECONDS", "RETRY_SECONDS", "GAP_SECONDS"):
        monkeypatch.setattr(copies, name, 0.01)
    with app.app_context():
        with monkeypatch.context() as patch:
            patch.setattr(copies, "_last_copy_began", lambda: 1 / 0)
            api.new_game()
            assert eventually(lambda: copies.status().trouble) == "The copy failed: division by zero."
        eventually(lambda: not copies.status().trouble)
    assert len(copies_in(stick)) == 2


def test_thinning_keeps_the_latest_and_one_for_each_hour_day_and_month():
    start = datetime(2025, 1, 1)  # noqa: DTZ001
    stamps = [f"{start + timedelta(minutes=20 * step):{making.STAMP}}" for step in range(3 * 24 * 500)]
    kept = sorted(set(stamps) - copies.surplus(stamps))
    assert kept[-10:] == stamps[-10:]
    assert {"2026-05-15-004000", "2026-05-02-234000", "2025-06-30-234000"} <= set(kept)
    assert {"2026-05-15-002000", "2026-05-01-234000", "2025-05-31-234000"}.isdisjoint(kept)
    assert len(kept) <= 60


def test_thinning_removes_only_this_installations_copies_and_never_the_newest(app, api, stick):
    [first] = copies_in(stick)
    prefix = "-".join(first.name.split("-")[:2])
    others = [stick / name for name in ("scorekeeper-0000-2020-01-01-000000.skbackup", f"{prefix}-mine.skbackup")]
    # The clock has been put back: by name, these are later than any copy made now.
    ours = [stick / f"{prefix}-2999-01-01-0000{second:02}.skbackup" for second in range(20)]
    for path in (*others, *ours, unfinished := stick / f".{prefix}-2020.part"):
        path.touch()
    api.new_game()
    close_store(app)
    assert all(path.exists() for path in (*others, *ours[10:]))
    assert not any(path.exists() for path in (unfinished, *ours[:10]))
    assert "Ann" in str(lines_of(max(copies_in(stick), key=lambda path: path.stat().st_size).read_bytes()))
