"""Making a backup and checking the data as slow work: their progress, their memory, and what a kill leaves."""

import os
import tracemalloc
from base64 import b64encode
from itertools import pairwise

import pytest

from scorekeeper.core import priority
from scorekeeper.core.progress import watched_by
from scorekeeper.game.game import GameDetails
from scorekeeper.store.backups.making import save_backup
from scorekeeper.store.backups.verifying import verify
from scorekeeper.store.desk.photos import set_photo
from scorekeeper.store.desk.starting import start_recount
from scorekeeper.store.games.loading import get_game
from scorekeeper.store.opening import close_store
from tests.helpers.storage import run, with_few_words

pytestmark = pytest.mark.usefixtures("store")


def test_a_backup_and_a_check_report_their_progress_and_stand_aside_each_time(api, tmp_path, monkeypatch):
    api.post("/api/events/sample")
    for work, longest_step in ((lambda: save_backup(tmp_path), 0.01), (verify, 0.5)):
        shares, pauses = [0.0], []
        monkeypatch.setattr(priority, "let_others_run", lambda pauses=pauses: pauses.append(1))
        with watched_by(shares.append):
            work()
        assert all(-1e-9 < after - before < longest_step for before, after in pairwise([*shares, 1]))
        assert len(pauses) == len(shares) - 1


def test_a_backup_holds_only_a_few_large_rows_in_memory(app, api, tmp_path):
    setup, photo = get_game(api.new_game()["id"]).game.setup, os.urandom(400_000)
    with_few_words(app)
    for number in range(30):
        set_photo(start_recount(setup, GameDetails(), str(number)), photo)
    tracemalloc.start()
    try:
        size = save_backup(tmp_path).stat().st_size
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 10 * len(b64encode(photo)) < size / 2


def test_the_part_that_a_killed_backup_left_goes_with_the_next_backup_or_start(app, home, open_app, tmp_path):
    close_store(with_few_words(app))
    ending = "skbackup.0123456789ab.part"
    left = [tmp_path / f".out.{ending}", home.folder / "backups" / f".before-restore-1.{ending}"]
    kept = [tmp_path / f".other.{ending}", home.folder / "backups" / f".being-written.{ending}"]
    for path in (*left, *kept):
        path.touch()
    for path in (*left, kept[0]):
        os.utime(path, (0, 0))
    assert run(home, "backup", tmp_path / "out.skbackup").exit_code == 0
    open_app(home)
    assert [path for path in (*left, *kept) if path.exists()] == kept
