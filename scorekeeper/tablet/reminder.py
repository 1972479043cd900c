"""Knowing when to remind people to save a backup: the tablet holds the only copy of whatever was entered since."""

from pathlib import Path

from flask import Flask, Response, g, has_request_context, request
from sqlalchemy import event

from scorekeeper.store.db.database import data_folder, db, now

# After one of these has worked, all that the device holds is in a backup.
_MAKES_A_BACKUP_WHOLE = ("backups.download", "backups.restore")


def init_app(app: Flask) -> None:
    with app.app_context():
        event.listen(db.engine, "commit", _note_commit)
    app.after_request(_keep_note)
    app.jinja_env.globals.update(not_backed_up_since=not_backed_up_since)


def not_backed_up_since() -> str | None:
    """Return the time of the first change that is in no backup, or None if there is no such change."""
    return _note().read_text("utf-8") if _note().exists() else None


def _note() -> Path:
    return data_folder() / "not-backed-up-since.txt"


def _note_commit(_connection: object) -> None:
    if has_request_context():
        g.has_stored = True


def _keep_note(response: Response) -> Response:
    if request.method == "POST" and response.status_code < 400:
        if request.endpoint in _MAKES_A_BACKUP_WHOLE:
            _note().unlink(missing_ok=True)
        elif g.get("has_stored") and not _note().exists():
            _note().write_text(now(), "utf-8")
    return response
