"""What this computer knows to have been revoked, so that restoring an older backup brings none of it back.

The database knows its revoked links, but it may be damaged by the time of a restore, and a restore replaces it. So a
file in the data folder has a line for each revoked link, each replaced key, and each installation that was served here.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from scorekeeper.store.backups import notes
from scorekeeper.store.backups.archive import BackupHeader
from scorekeeper.store.db import folder, settings
from scorekeeper.store.db.database import data_folder, now
from scorekeeper.store.db.note_files import read_note
from scorekeeper.store.db.peeking import peek
from scorekeeper.store.schema.access import link, short_code


class KeptRevoked(NamedTuple):
    """What a backup would have let in again."""

    links: list[tuple[str, str]]  # The role and the label of each.
    director_key: bool
    is_known: bool  # False if the backup's data was never served here, so that nothing is known of it.


def note_revoked_link(link_id: str) -> None:
    _add([f"link {link_id}"])


def note_present_data() -> None:
    """Note what the database has revoked, and the director's last key if its file has been replaced or deleted."""
    _add(_from_database())
    if (last := notes.read("key")) and last != _digest(folder.read_key_file(data_folder())):
        _add([f"key {last}"])
    note_key_in_use()


def note_key_in_use() -> None:
    """Note the key that is in the director's file, without taking the one before it as revoked."""
    if (digest := _digest(folder.read_key_file(data_folder()))) != notes.read("key"):
        notes.write_best_effort("key", digest)


def keep_revoked(staged: Connection, header: BackupHeader) -> KeptRevoked:
    """Revoke, in a staged backup, each link that is known to have been revoked since."""
    note_present_data()
    in_database = _from_database()
    known = _lines() | in_database
    live = select(link.c.id, link.c.role, link.c.label).where(link.c.revoked_at.is_(None)).order_by(link.c.created_at)
    revoked = [row for row in staged.execute(live) if f"link {row.id}" in known]
    for row in revoked:
        staged.execute(update(link).where(link.c.id == row.id).values(revoked_at=now()))
        staged.execute(delete(short_code).where(short_code.c.link_id == row.id))
    installation = f"installation {settings.read_setting(staged, 'installation')}"
    is_other_key = header.director_key not in (None, folder.director_key(data_folder()))
    # An earlier release noted no key that was replaced, but the same data has a key that is newer than the backup.
    is_replaced = f"key {_digest(header.director_key)}" in known or (installation in in_database and _is_newer(header))
    return KeptRevoked([(row.role, row.label) for row in revoked], is_other_key and is_replaced, installation in known)


def _is_newer(header: BackupHeader) -> bool:
    """Return whether the director's key was written after a backup was made."""
    key_file = data_folder() / folder.KEY_FILE
    return key_file.exists() and key_file.stat().st_mtime > datetime.fromisoformat(header.made_at).timestamp()


def _from_database() -> set[str]:
    links = peek("SELECT id FROM link WHERE revoked_at IS NOT NULL")
    if links is None:
        return set()
    installations = peek("SELECT value FROM setting WHERE name = 'installation'") or []
    return {f"link {each}" for each in links} | {f"installation {each}" for each in installations}


def _digest(key: str | None) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest() if key else ""


def _path() -> Path:
    return notes.backups_folder() / "revoked.txt"


def _lines() -> set[str]:
    return set(read_note(_path()).splitlines())


def _add(lines: Iterable[str]) -> None:
    """Append the lines that are new, if the disk allows. Unlike rewriting the file, this loses no other process's."""
    if new := sorted(set(lines) - _lines()):
        with suppress(OSError):
            _path().parent.mkdir(exist_ok=True)
            with _path().open("a", encoding="utf-8", errors="replace") as file:
                file.write("".join(f"\n{line}" for line in new))  # A line that was cut short spoils no later one.
