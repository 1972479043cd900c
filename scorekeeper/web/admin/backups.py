"""The director's page for backups: download, automatic copies, restore and verify."""

from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from flask import Blueprint, Flask, current_app, flash, redirect, render_template, request, send_file, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import FileField, Form, StringField
from wtforms.validators import Length

from scorekeeper.core.errors import FileError
from scorekeeper.store.access.links import Link
from scorekeeper.store.backups import copies, making, notes, restoring, verifying
from scorekeeper.store.opening import on_close
from scorekeeper.web.common import identity
from scorekeeper.web.common.access import sign_in, uploads
from scorekeeper.web.common.forms import add_field_error, refusals_shown_on
from scorekeeper.wording.dates import moment

blueprint = Blueprint("backups", __name__, url_prefix="/backups")

MAX_UPLOAD = 500_000_000
# A download this small needs no room on a disk that may be full.
_IN_MEMORY = 20_000_000


class FolderForm(Form):
    folder = StringField(
        "Folder",
        [Length(max=1000)],
        description="On the computer that runs Scorekeeper, such as E:\\ or /Volumes/STICK.",
    )


class RestoreForm(Form):
    file = FileField("Backup file", description="Its name ends in .skbackup.")


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    assert isinstance(state.app, Flask)
    copier = state.app.extensions["copier"] = copies.Copier(state.app)
    on_close(state.app, copier.close)
    state.app.add_template_global(copies.status, "backup_status")
    state.app.after_request(partial(_copy_after_a_change, copier))


def _copy_after_a_change(copier: copies.Copier, response: Response) -> Response:
    """A process's first request counts too: the one before it may have died with a change not yet copied."""
    if not copier.told or (request.method == "POST" and response.status_code < 400):
        copier.changed()
    return response


def _copier() -> copies.Copier:
    copier: copies.Copier = current_app.extensions["copier"]
    return copier


@blueprint.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = FolderForm(request.form, folder=notes.read("folder"))
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            _copier().choose(form.folder.data or "")
            flash("The first copy is made. More will follow as results come in.")
            return redirect(url_for(".index"), 303)
    return render_template(
        "admin/backups/index.html", form=form, disks=copies.plugged_in()
    ), 422 if form.errors else 200


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    _copier().stop_copying()
    flash("Automatic copies are off. Those already made are still there.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/download")
def download() -> ResponseReturnValue:
    file = SpooledTemporaryFile(_IN_MEMORY, dir=current_app.instance_path)  # noqa: SIM115  (the reply closes it)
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
    form = RestoreForm()
    if request.method == "POST":
        try:
            if name := request.form.get("kept"):
                with restoring.open_kept(name) as kept:
                    return _restore(kept)
            if upload := request.files.get("file"):
                return _restore(upload.stream)
            add_field_error(form, form.file, "Choose a backup file first.")
        except FileError as error:
            add_field_error(form, form.file, f"{error} Nothing was changed.")
    html = render_template("admin/backups/restore.html", form=form, kept=restoring.kept_backups())
    return html, 422 if form.errors else 200


def _restore(file: IO[bytes]) -> Response:
    """The backup brings its own secrets, so whoever restored it needs a new cookie."""
    restored, old_key = restoring.restore_running(file), current_app.config["DIRECTOR_KEY"]
    identity.load(current_app)
    key = current_app.config["DIRECTOR_KEY"]
    sign_in(Link(None, key, "director"))
    news = " The director's link is now the one from that backup, and this device has it." if key != old_key else ""
    flash(f"Restored the backup of {moment(restored.made_at)}.{news}")
    return redirect(url_for("home.index"), 303)


@blueprint.get("/verify")
def verify() -> ResponseReturnValue:
    return render_template("admin/backups/verify.html", report=verifying.verify())
