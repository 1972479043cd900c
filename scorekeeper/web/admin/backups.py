"""The director's pages for backups: download, automatic copies, restore and verify."""

from tempfile import SpooledTemporaryFile
from typing import IO, cast

from flask import Blueprint, current_app, flash, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug import Response
from wtforms import FileField, Form, StringField
from wtforms.validators import Length

from scorekeeper.core.errors import FileError
from scorekeeper.store.backups import copies, making, notes, restoring, verifying
from scorekeeper.store.db import syncing
from scorekeeper.store.db.database import data_folder
from scorekeeper.store.db.folder import database_url
from scorekeeper.store.words.installing import install_built_in
from scorekeeper.web.common.access import director_link, load_secrets, sign_in, uploads
from scorekeeper.web.common.edition import is_offered
from scorekeeper.web.common.forms import add_field_error, refusals_shown_on, render_form
from scorekeeper.wording.dates import moment

blueprint = Blueprint("backups", __name__, url_prefix="/backups")

MAX_UPLOAD = 500_000_000
_MAX_IN_MEMORY = 20_000_000  # A download up to this size needs no room on a disk that may be full.
_FOLDER_HINT = f"On the computer that runs Scorekeeper, such as {copies.EXAMPLE_FOLDER}."
_NEW_LINK = Markup(
    "The director's link is now the backup's, and the old one no longer works. This device has the new one. "
    'Keep it to yourself: <a href="{link}">{link}</a>'
)


class CopyFolderForm(Form):
    folder = StringField("Folder", [Length(max=1000)], description=_FOLDER_HINT)


class RestoreForm(Form):
    file = FileField("Backup file", description="Its name ends in .skbackup.")


def _copier() -> copies.Copier:
    return cast(copies.Copier, current_app.extensions["copier"])


@blueprint.after_app_request
def _copy_after_a_change(response: Response) -> Response:
    may_have_stored = request.method == "POST" and response.status_code < 400
    # A process's first request counts too: the process before it may have died with a change not yet copied.
    if may_have_stored or not _copier().has_noted_a_change:
        _copier().note_change()
    return response


@blueprint.app_context_processor
def _backup_notices() -> dict[str, object]:
    """Tell the director on every page if automatic copies have stopped, or a restore has left them off."""
    if "link" not in g or g.link.role != "director":
        return {}
    return {
        "backup_trouble": copies.trouble(),
        "copies_need_folder": copies.needs_folder(),
        "plugged_in_disks": copies.plugged_in_disks,
    }


@blueprint.get("")
@blueprint.post("", endpoint="choose_folder")
def index() -> ResponseReturnValue:
    status = copies.status()
    form = CopyFolderForm(request.form, folder=status.folder)
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            _copier().choose_folder(form.folder.data or "")
            flash("The first copy is made. More will follow as results come in.")
            return redirect(url_for(".index"), 303)
    sqlite_folder = None if database_url() else data_folder()
    synced = syncing.synced_folder(sqlite_folder) if sqlite_folder else None
    return render_form("admin/backups/index.html", form=form, status=status, sqlite_folder=sqlite_folder, synced=synced)


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    copies.switch_off()
    flash("Automatic copies are off. Those already made are still there.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/download")
def download() -> ResponseReturnValue:
    file = SpooledTemporaryFile(_MAX_IN_MEMORY)  # noqa: SIM115  (the reply closes it)
    notes.write_best_effort("last", making.write_backup(file).made_at)
    size = file.tell()
    file.seek(0)
    response = send_file(file, "application/octet-stream", as_attachment=True, download_name=making.dated_name())
    response.content_length = size
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.route("/restore", methods=["GET", "POST"])
@uploads(MAX_UPLOAD)
def restore() -> ResponseReturnValue:
    """Restore an uploaded backup, or the one in the data folder that `kept` names."""
    form = RestoreForm()
    if request.method == "POST":
        try:
            if name := request.form.get("kept"):
                with making.open_kept_backup(name) as kept:
                    return _restore_and_sign_in(kept)
            if upload := request.files.get("file"):
                return _restore_and_sign_in(upload.stream)
            add_field_error(form, form.file, "Choose a backup file first.")
        except FileError as error:
            add_field_error(form, form.file, f"{error.message} Nothing was changed.")
        except restoring.KeyFileError as error:
            add_field_error(form, form.file, error.message)
    return render_form("admin/backups/restore.html", form=form, kept=making.kept_backups())


def _restore_and_sign_in(file: IO[bytes]) -> Response:
    """A backup brings its own secrets, so whoever restores it needs a new cookie."""
    restored = restoring.restore_running(file)
    install_built_in()  # The backup may be from a release with other built-in lists.
    load_secrets(current_app)
    sign_in(director_link())
    flash(f"Restored the backup of {moment(restored.made_at)}.")
    if restored.new_key and is_offered("connect.index"):
        flash(_NEW_LINK.format(link=url_for("home.index", key=restored.new_key, _external=True)))
    return redirect(url_for("home.index"), 303)


@blueprint.get("/verify")
def verify() -> ResponseReturnValue:
    return render_template("admin/backups/verify.html", verification=verifying.verify())
