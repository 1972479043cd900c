"""Choosing the data folder, and writing files there safely on each system."""

import os
import stat
import sys
from types import SimpleNamespace

import platformdirs
import pytest

from scorekeeper.core.errors import StorageError
from scorekeeper.store.db import folder
from scorekeeper.store.db.database import reading, sqlite_engine
from tests.helpers.windows import held_open, unwritable


@pytest.fixture
def instance(tmp_path, monkeypatch):
    """The empty `instance` of a checkout, whose user has named no data folder."""
    monkeypatch.delenv("SCOREKEEPER_DATA")
    monkeypatch.setattr(folder, "CHECKOUT", tmp_path)
    (tmp_path / "instance").mkdir()
    return tmp_path / "instance"


def test_a_new_checkout_and_an_installed_copy_use_the_users_own_folder(instance, monkeypatch):
    (instance / ".gitkeep").touch()
    assert folder.choose_folder() == platformdirs.user_data_path("scorekeeper", appauthor=False)
    monkeypatch.setattr(folder, "CHECKOUT", None)
    assert folder.choose_folder() == folder.users_folder()


def test_a_checkout_keeps_to_the_database_that_it_has_unless_told_otherwise(instance, tmp_path, monkeypatch):
    (instance / folder.DATABASE_FILE).touch()
    assert folder.choose_folder() == instance
    monkeypatch.setenv("SCOREKEEPER_DATA", str(tmp_path / "set"))
    assert (folder.choose_folder(), folder.choose_folder(tmp_path / "given")) == (tmp_path / "set", tmp_path / "given")


def test_a_checkout_whose_database_is_elsewhere_keeps_to_the_key_that_it_has(instance, monkeypatch):
    (instance / folder.KEY_FILE).touch()
    assert folder.choose_folder() == folder.users_folder()
    monkeypatch.setenv("SCOREKEEPER_DATABASE_URL", "postgresql:///scorekeeper")
    assert folder.choose_folder() == instance


def test_the_tests_own_folder_is_not_the_users(tmp_path_factory):
    assert folder.choose_folder().is_relative_to(tmp_path_factory.getbasetemp())


def test_a_folder_that_windows_will_not_write_is_refused_at_once(tmp_path):
    with unwritable(tmp_path):
        with pytest.raises(StorageError, match="Cannot write to the data folder"):
            folder.ensure_writable(tmp_path)
        with pytest.raises(PermissionError):
            folder.write_key_file(tmp_path, folder.new_key())


def test_writing_leaves_only_the_file_and_only_its_owner_can_read_that(tmp_path):
    folder.ensure_writable(tmp_path)
    folder.write_key_file(tmp_path, "one\ntwo")
    [written] = tmp_path.iterdir()
    assert written.read_bytes() == b"one\ntwo"
    assert os.name == "nt" or stat.S_IMODE(written.stat().st_mode) == 0o600


def test_a_file_that_is_open_for_a_moment_is_waited_for_and_one_that_stays_open_is_left_whole(tmp_path):
    with held_open(tmp_path / folder.KEY_FILE, refusals=2):
        folder.write_key_file(tmp_path, "first")
    with held_open(tmp_path / folder.KEY_FILE), pytest.raises(PermissionError):
        folder.write_key_file(tmp_path, "second")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first"]


@pytest.mark.parametrize(("disk_allows_it", "calls"), [(True, [51, 51]), (False, ["fsync", "fsync"])])
def test_on_macos_a_file_and_its_name_go_past_the_disks_cache(tmp_path, monkeypatch, disk_allows_it, calls):
    made = []

    def control(_handle, command):
        if not disk_allows_it:
            raise OSError("Operation not supported")
        made.append(command)

    monkeypatch.setattr(folder, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC=51))
    monkeypatch.setattr(os, "fsync", lambda _handle: made.append("fsync"))
    folder.write_key_file(tmp_path, folder.new_key())
    assert made == calls[: 1 if os.name == "nt" else 2]  # Windows cannot open a folder to sync it.


@pytest.mark.parametrize("database", ["sqlite"])
def test_every_commit_goes_past_the_disks_cache(store, tmp_path):
    with reading() as live, sqlite_engine(tmp_path / "staged").connect() as staged:
        for connection in (live, staged):
            settings = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("synchronous", "fullfsync")]
            assert settings == [2, 1]
