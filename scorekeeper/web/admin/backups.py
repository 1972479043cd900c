"""The director's pages for backups: download, automatic copies, restore and verify."""

from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, cast

from flask import Blueprint, current_app, flash, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug import Response
from wtforms import FileField, Form, StringField
from wtforms.validators import Length

from scorekeeper.store.backups import copies, making, notes, tickets, verifying
from scorekeeper.store.db import syncing
from scorekeeper.store.db.database import data_folder
from scorekeeper.store.db.folder import database_url
from scorekeeper.web.common.access import director_link, load_secrets, public, sign_in, uploads
from scorekeeper.web.common.edition import is_offered
from scorekeeper.web.common.forms import add_field_error, refusals_shown_on, render_form
from scorekeeper.web.common.heavy_work import UPLOADS, heavy_work, on_a_spare_thread
from scorekeeper.web.common.long_downloads import long_download
from scorekeeper.web.common.long_work import in_the_background
from scorekeeper.web.common.requests import is_from_a_browser
from scorekeeper.wording.backups import restored_sentence

blueprint = Blueprint("backups", __name__, url_prefix="/backups")

MAX_UPLOAD = 500_000_000
_MAX_IN_MEMORY = 20_000_000  # A download up to this size needs no room on a disk that may be full.
_FOLDER_HINT = f"On the computer that runs Scorekeeper, such as {copies.EXAMPLE_FOLDER}."
_NEW_LINK = Markup(
    "The director's link has changed, and the one from before no longer works. This device has the new one. "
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
    """Tell the director on every page if automatic copies have stopped, and what a restore has left to say."""
    if "link" not in g or g.link.role != "director":
        return {}
    return {
        "backup_trouble": copies.trouble(),
        "copies_need_folder": copies.needs_folder(),
        "take_restore_report": notes.take_restore_report,
        "plugged_in_disks": copies.plugged_in_disks,
    }


@blueprint.get("")
@blueprint.post("", endpoint="choose_folder")
def index() -> ResponseReturnValue:
    status = copies.status()
    form = CopyFolderForm(request.form, folder=status.folder)
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form), on_a_spare_thread():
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
@long_download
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
    if request.method != "POST":
        return _restore_form()
    name = request.form.get("kept")
    if not (file := making.open_kept_backup(name) if name else take_upload()):
        return _restore_form("Choose a backup file first.")
    ticket = tickets.new_ticket()
    if is_from_a_browser():
        in_the_background(lambda: tickets.restore(ticket, file), "The restore could not say how it ended")
    else:
        with heavy_work(UPLOADS):
            tickets.restore(ticket, file)
    state = tickets.look_up(ticket)
    if state and state.has_ended:
        return _after_restore(state)
    return redirect(url_for(".restore_progress", ticket=ticket), 303)


def take_upload() -> IO[bytes] | None:
    """Return the request's file, which then outlasts the request. It has no name, so a kill leaves nothing of it."""
    if not (upload := request.files.get("file")):
        return None
    file, upload.stream = upload.stream, BytesIO()
    return file


@blueprint.get("/restore/<ticket>")
@public
def restore_progress(ticket: str) -> ResponseReturnValue:
    if not (state := tickets.look_up(ticket)):
        return redirect(url_for(".restore"), 303)
    if state.has_ended:
        return _after_restore(state)
    return render_template("admin/backups/restoring.html", share=state.share)


def _restore_form(refusal: str = "") -> ResponseReturnValue:
    form = RestoreForm()
    if refusal:
        add_field_error(form, form.file, refusal)
    return render_form("admin/backups/restore.html", form=form, kept=making.kept_backups())


def _after_restore(state: tickets.RestoreState) -> ResponseReturnValue:
    if state.refusal:
        return _restore_form(state.refusal)
    _copier().note_change()
    load_secrets(current_app)  # A backup brings its own secrets, so whoever restores it needs a new cookie.
    sign_in(director_link())
    flash(restored_sentence(state.made_at))
    if is_offered("connect.index"):
        if state.about_links:
            flash(" ".join(state.about_links), "refusal")
        if state.has_new_key:
            flash(_NEW_LINK.format(link=url_for("home.index", key=director_link().key, _external=True)))
    return redirect(url_for("home.index"), 303)


@blueprint.get("/verify")
@long_download
def verify() -> ResponseReturnValue:
    return render_template("admin/backups/verify.html", verification=verifying.verify())
