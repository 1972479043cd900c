"""The director's pages for backups: download, automatic copies, restore and verify."""

from tempfile import SpooledTemporaryFile
from typing import IO, cast

from flask import Blueprint, current_app, flash, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import FileField, Form, StringField
from wtforms.validators import Length

from scorekeeper.core.errors import FileError
from scorekeeper.store.backups import copies, making, notes, restoring, verifying
from scorekeeper.web.common.access import director_link, load_secrets, sign_in, uploads
from scorekeeper.web.common.forms import add_field_error, refusals_shown_on, render_form
from scorekeeper.wording.dates import moment

blueprint = Blueprint("backups", __name__, url_prefix="/backups")

MAX_UPLOAD = 500_000_000
_MAX_IN_MEMORY = 20_000_000  # A download up to this size needs no room on a disk that may be full.
_FOLDER_HINT = "On the computer that runs Scorekeeper, such as E:\\ or /Volumes/STICK."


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
def _backup_trouble() -> dict[str, str]:
    """Warn the director on every page if automatic copies have stopped."""
    return {"backup_trouble": copies.trouble() if "link" in g and g.link.role == "director" else ""}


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
    return render_form("admin/backups/index.html", form=form, status=status, disks=copies.plugged_in_disks())


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    notes.write("folder", "")
    flash("Automatic copies are off. Those already made are still there.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/download")
def download() -> ResponseReturnValue:
    file = SpooledTemporaryFile(_MAX_IN_MEMORY, dir=current_app.instance_path)  # noqa: SIM115  (the reply closes it)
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
    return render_form("admin/backups/restore.html", form=form, kept=making.kept_backups())


def _restore_and_sign_in(file: IO[bytes]) -> Response:
    """A backup brings its own secrets, so whoever restores it needs a new cookie."""
    old_link = director_link()
    restored = restoring.restore_running(file)
    load_secrets(current_app)
    sign_in(director_link())
    message = f"Restored the backup of {moment(restored.made_at)}."
    if director_link() != old_link:
        message += " The director's link is now the one from that backup, and this device has it."
    flash(message)
    return redirect(url_for("home.index"), 303)


@blueprint.get("/verify")
def verify() -> ResponseReturnValue:
    return render_template("admin/backups/verify.html", verification=verifying.verify())
