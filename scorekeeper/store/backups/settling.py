"""Settling a restore, however it ended, so that the data and the director's key are both new or both as they were.

A restore writes down its plan before it changes anything, and puts the plan's id into the new data. It has happened if
the database has that id. If its process is killed, the next start settles it.
"""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flask import current_app

from scorekeeper.core.errors import DatabaseError
from scorekeeper.store.backups import notes, revocations
from scorekeeper.store.db import folder, settings
from scorekeeper.store.db.database import data_folder
from scorekeeper.store.db.note_files import read_note, write_note
from scorekeeper.store.db.peeking import peek

STAGED_FILE = "restoring.part"
_UNDONE = "A restore was stopped before it finished, so the data is as it was before. Restore again if you meant to."


class RestorePlan(NamedTuple):
    id: str
    made_at: str  # When the backup was made.
    old_key: str | None
    new_key: str
    aside: str  # The name of the folder that the old database's files move to, or "" if they do not move.
    report: str  # What to tell the director if it has happened, and nobody is left to say so.


def write_plan(plan: RestorePlan) -> None:
    write_note(data_folder() / folder.RESTORE_PLAN_FILE, json.dumps(plan._asdict()))


def _read_plan() -> RestorePlan | None:
    text = read_note(data_folder() / folder.RESTORE_PLAN_FILE)
    try:
        return RestorePlan(**json.loads(text))
    except (ValueError, TypeError):  # It is missing or damaged, and must not stand in the way of another restore.
        return None


def settle() -> bool:
    """Finish the restore that was under way, or else undo it. Return whether it has happened."""
    plan = _read_plan()
    has_happened = plan is not None and _settle_data_and_key(plan)
    with suppress(OSError):  # What is left is settled again by the next start.
        for path in data_folder().glob(f"{STAGED_FILE}*"):
            path.unlink()
        (data_folder() / folder.RESTORE_PLAN_FILE).unlink(missing_ok=True)
        folder.sync_folder(data_folder())
        if has_happened:
            with suppress(DatabaseError):
                settings.put("restore_id", None)
    return has_happened


def _settle_data_and_key(plan: RestorePlan) -> bool:
    if plan.aside and (data_folder() / STAGED_FILE).exists():
        _move_back(data_folder() / plan.aside)
    try:
        has_happened = peek("SELECT value FROM setting WHERE name = 'restore_id'") == [plan.id]
    except DatabaseError:  # PostgreSQL cannot be asked. The old key is the likelier, until the next start asks again.
        _put_key(plan.old_key)
        raise
    _put_key(plan.new_key if has_happened else plan.old_key)
    if has_happened:
        with suppress(OSError):  # The data is replaced by now, so nothing may report a failure.
            folder.mark_key_file_changed(data_folder())
        revocations.note_key_in_use()
        notes.write_best_effort("last", plan.made_at)
        if not notes.read("folder"):
            notes.write_best_effort("ask", plan.made_at)
    return has_happened


def _move_back(aside: Path) -> None:
    for path in aside.glob(f"{folder.DATABASE_FILE}*"):
        folder.move_file(path, data_folder() / path.name)
    folder.sync_folder(data_folder())
    shutil.rmtree(aside, ignore_errors=True)  # All that is left in it is a copy of the key.


def _put_key(key: str | None) -> None:
    if key is None:
        (data_folder() / folder.KEY_FILE).unlink(missing_ok=True)
    elif key != folder.read_key_file(data_folder()):
        folder.write_key_file(data_folder(), key)


def settle_if_killed() -> None:
    """Settle a restore whose process has died, and leave word for the director. One that is running is left alone."""
    if has_leftovers():
        with suppress(folder.LockHeldError), folder.holding_lock(data_folder(), "restore", wait=0, refusal=""):
            settle_leftovers()


def is_restoring() -> bool:
    """Return whether a server's worker is restoring."""
    with suppress(folder.LockHeldError), folder.holding_lock(data_folder(), "restore", wait=0, refusal=""):
        return False
    return True


def has_leftovers() -> bool:
    return any(data_folder().glob("restoring.*"))


def settle_leftovers() -> None:
    """Do as `settle_if_killed` does, for a caller that knows that no other restore is running."""
    if has_leftovers():
        plan = _read_plan()
        report = plan.report if settle() and plan else _UNDONE
        for place in (data_folder(), notes.backups_folder()):
            folder.remove_parts(place, unused_for=0)
        notes.write_best_effort("report", report)
        current_app.logger.warning(report)
