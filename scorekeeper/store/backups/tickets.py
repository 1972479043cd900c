"""How far a restore that was begun on a page has got. It is a file, which every worker can read as the data changes.

A ticket is a random text that only the director who began the restore has. It outlasts their cookie, whose secret the
restore replaces.
"""

import hashlib
import json
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from scorekeeper.core.errors import FileError, ScorekeeperError
from scorekeeper.core.progress import watched_by
from scorekeeper.store.backups import notes, restoring, settling
from scorekeeper.store.db.database import db
from scorekeeper.store.db.faults import faults_in_one_line
from scorekeeper.store.db.note_files import read_note, write_note

LIFE_SECONDS = 600  # A ticket signs its holder in, so it ends this long after its restore did.
QUIET_SECONDS = 10  # A restore that says nothing for this long, and holds no lock, was killed.
_REPORT_SECONDS = 0.5


class RestoreState(NamedTuple):
    """A restore is under way until it has a `refusal`, or the time at which its backup was made."""

    share: float = 0
    refusal: str = ""
    made_at: str = ""
    has_new_key: bool = False
    about_links: tuple[str, ...] = ()

    @property
    def has_ended(self) -> bool:
        return bool(self.refusal or self.made_at)


def new_ticket() -> str:
    _discard_old_tickets()
    ticket = secrets.token_urlsafe(18)
    with faults_in_one_line(db.engine):
        _write(ticket, RestoreState())
    return ticket


def restore(ticket: str, file: IO[bytes]) -> None:
    """Restore a backup into the running server, close it, and keep the ticket's state up to date."""
    reported_at = time.monotonic()

    def report(share: float) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at > _REPORT_SECONDS:
            with suppress(OSError):
                _write(ticket, RestoreState(share))
            reported_at = time.monotonic()

    try:
        with file, watched_by(report):
            restored = restoring.restore_running(file)
    except ScorekeeperError as error:
        advice = " Nothing was changed." if isinstance(error, FileError) else ""
        _write(ticket, RestoreState(refusal=error.message + advice))
    else:
        _write(ticket, RestoreState(1, "", restored.made_at, bool(restored.new_key), tuple(restored.about_links)))


def look_up(ticket: str) -> RestoreState | None:
    """Return a restore's state, or None if the ticket is unknown or the restore was killed. An end is given once."""
    path = _path(ticket)
    try:
        state, age = RestoreState(*json.loads(read_note(path))), time.time() - path.stat().st_mtime
    except (ValueError, TypeError, OSError):
        return None
    if not state.has_ended and (age < QUIET_SECONDS or settling.is_restoring()):
        return state
    path.unlink(missing_ok=True)
    settling.settle_if_killed()
    return state if state.has_ended and age < LIFE_SECONDS else None


def _discard_old_tickets() -> None:
    for path in notes.backups_folder().glob("ticket-*.json"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > LIFE_SECONDS:
                path.unlink()


def _path(ticket: str) -> Path:
    return notes.backups_folder() / f"ticket-{hashlib.sha256(ticket.encode(errors='replace')).hexdigest()}.json"


def _write(ticket: str, state: RestoreState) -> None:
    write_note(_path(ticket), json.dumps(state))
