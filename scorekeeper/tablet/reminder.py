"""Knowing when to remind people to save a backup: the tablet holds the only copy of whatever was entered since."""

from pathlib import Path

from flask import Flask, Response, g, has_request_context, request
from sqlalchemy import event

from scorekeeper.store.db.database import data_folder, db

# After one of these has worked, all that the device holds is in a backup.
_BACKUP_ROUTES = ("backups.download", "backups.restore")


def init_app(app: Flask) -> None:
    with app.app_context():
        event.listen(db.engine, "commit", _note_commit)
    app.after_request(_keep_note)
    app.jinja_env.globals.update(needs_backup=needs_backup)


def needs_backup() -> bool:
    """Return whether something has been stored that is in no backup."""
    return _note().exists()


def _note() -> Path:
    return data_folder() / "needs-backup"


def _note_commit(_connection: object) -> None:
    if has_request_context():
        g.has_stored = True


def _keep_note(response: Response) -> Response:
    if request.method == "POST" and response.status_code < 400:
        if request.form.get("kept"):  # The backup that was put back has never left the device.
            _note().touch()
        elif request.endpoint in _BACKUP_ROUTES:
            _note().unlink(missing_ok=True)
        elif g.get("has_stored"):
            _note().touch()
    return response
